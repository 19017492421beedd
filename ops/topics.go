package ops

import (
	"context"
	"strings"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// EventTopics returns the full names of the event topics.
func (s *System) EventTopics() []string {
	return s.Catalog.TopicNames(s.Prefix)
}

// Topics returns the full names of the event topics, followed by the dead-letter topics.
func (s *System) Topics() []string {
	return append(s.EventTopics(), column.Extract(s.Runners, func(runner **processors.Runner) string { return (*runner).DeadLetterTopic() })...)
}

// FindTopic returns the full name of one of [System.Topics], given its name with or without the prefix.
func (s *System) FindTopic(name string) (string, error) {
	for _, topic := range s.Topics() {
		if topic == name || topic == schemas.Topic(name).WithPrefix(s.Prefix) {
			return topic, nil
		}
	}
	return "", apierror.NotFound("there is no topic %q: choose from %s", name, strings.Join(s.Topics(), ", "))
}

// ReadTopicIDs returns Kafka's id for each event topic that exists.
func (s *System) ReadTopicIDs(ctx context.Context) (map[string]schemas.ID, error) {
	client, err := s.Kafka()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, KafkaTimeout)
	defer cancel()
	return topics.FetchIDs(ctx, client, s.EventTopics()...)
}
