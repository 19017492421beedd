package app

import (
	"github.com/outfitguru/outfitguru/ops/doctor"
)

// newDoctorConfig lists the roles' requirements for each service.
func (a *App) newDoctorConfig() doctor.Config {
	config := doctor.Config{
		Pool: a.Pool, Debezium: a.Config.Publisher == "debezium", Replicas: int(a.Config.TopicReplicas),
		Requirements: a.newRequirements(), Registry: a.Registry,
	}
	for _, topic := range a.Catalog.Topics() {
		config.Topics = append(config.Topics, doctor.Topic{Name: topic.WithPrefix(a.Config.TopicPrefix), Kind: doctor.EventTopic})
	}
	for _, runner := range a.Runners {
		config.Topics = append(config.Topics, doctor.Topic{Name: runner.DeadLetterTopic(), Kind: doctor.DeadLetterTopic, Processor: runner.Processor().Name})
		config.Groups = append(config.Groups, runner.Group())
	}
	config.Topics = append(config.Topics, doctor.Topic{Name: a.Revocations.Topic, Kind: doctor.RevocationTopic})
	return config
}
