package topics

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// createTopic never derives the replica count from the live brokers alone, since a topic keeps its count after an outage.
//
// It asks for the full count first, which a KRaft controller grants if that many brokers are registered, running or not.
// Other controllers count only live brokers, so after a refusal it goes no lower than the cluster's estimated size.
func createTopic(ctx context.Context, client *kgo.Client, spec Spec, name string) error {
	err := requestTopic(ctx, client, spec.withDefaults(DefaultReplicas), name)
	if !errors.Is(err, kerr.InvalidReplicationFactor) {
		return err
	}
	metadata, err := fetchMetadata(ctx, client, kmsg.NewPtrMetadataRequest(), nil)
	if err != nil {
		return err
	}
	minimum := spec.withDefaults(max(countBrokers(metadata), fetchConfiguredReplicas(ctx, client, metadata.Brokers)))
	for spec = spec.withDefaults(DefaultReplicas); spec.Replicas > minimum.Replicas; {
		spec.Replicas--
		err := requestTopic(ctx, client, spec, name)
		if !errors.Is(err, kerr.InvalidReplicationFactor) {
			return err
		}
	}
	return fmt.Errorf("%d replicas need as many brokers, and the cluster has %d running: start the others, or set --topic-replicas",
		minimum.Replicas, len(metadata.Brokers))
}

// requestTopic omits [UncleanElection] if the cluster rejects it, as hosted ones may. The doctor reports the value in effect.
func requestTopic(ctx context.Context, client *kgo.Client, spec Spec, name string) error {
	configs := map[string]*string{}
	for setting, value := range spec.buildConfigs() {
		configs[setting] = &value
	}
	admin := kadm.NewClient(client)
	_, err := admin.CreateTopic(ctx, spec.Partitions, spec.Replicas, configs, name)
	if errors.Is(err, kerr.InvalidConfig) || errors.Is(err, kerr.PolicyViolation) || errors.Is(err, kerr.InvalidRequest) {
		delete(configs, UncleanElection)
		_, err = admin.CreateTopic(ctx, spec.Partitions, spec.Replicas, configs, name)
	}
	if errors.Is(err, kerr.TopicAlreadyExists) {
		return nil
	}
	return err
}

// countBrokers counts the brokers that are live or hold a replica of a listed topic.
func countBrokers(metadata *kmsg.MetadataResponse) int {
	ids := map[int32]bool{}
	for _, broker := range metadata.Brokers {
		ids[broker.NodeID] = true
	}
	for _, topic := range metadata.Topics {
		for _, partition := range topic.Partitions {
			for _, id := range partition.Replicas {
				ids[id] = true
			}
		}
	}
	return len(ids)
}

// fetchConfiguredReplicas returns the highest replication factor that an operator has set on the first broker.
// It returns 0 if there is none, or the account may not read it. Built-in defaults do not indicate the cluster's size.
func fetchConfiguredReplicas(ctx context.Context, client *kgo.Client, brokers []kmsg.MetadataResponseBroker) (replicas int) {
	if len(brokers) == 0 {
		return 0
	}
	resources, _ := kadm.NewClient(client).DescribeBrokerConfigs(ctx, brokers[0].NodeID)
	for _, resource := range resources {
		for _, config := range resource.Configs {
			isFactor := config.Key == "default.replication.factor" || config.Key == "offsets.topic.replication.factor"
			if isFactor && config.Source != kmsg.ConfigSourceDefaultConfig {
				factor, _ := strconv.Atoi(config.MaybeValue())
				replicas = max(replicas, factor)
			}
		}
	}
	return replicas
}
