package status

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/ops"
)

// kafkaState is what Kafka reports about the system's topics and consumer groups.
type kafkaState struct {
	retainedRanges   []ops.OffsetRange
	committedOffsets kadm.FetchOffsetsResponses
	groups           kadm.DescribedGroups
}

func (r *Reporter) fetchKafkaState(ctx context.Context) (state kafkaState, err error) {
	client, err := r.Kafka()
	if err != nil {
		return state, err
	}
	ctx, cancel := context.WithTimeout(ctx, ops.KafkaProbeTimeout)
	defer cancel()
	var groups []string
	for _, runner := range r.Runners {
		groups = append(groups, runner.Group())
	}
	admin := kadm.NewClient(client)
	topicIDs, err := topics.FetchIDs(ctx, client, r.Topics()...)
	if err != nil {
		return state, err
	}
	if len(topicIDs) > 0 { // an empty list would request every topic
		state.retainedRanges, err = r.ListRetainedRanges(ctx, slices.Collect(maps.Keys(topicIDs))...)
		if err != nil {
			return state, err
		}
	}
	state.groups, err = admin.DescribeGroups(ctx, groups...)
	if err != nil {
		return state, err
	}
	state.committedOffsets = admin.FetchManyOffsets(ctx, groups...)
	for _, group := range groups {
		for _, err := range []error{state.groups[group].Err, state.committedOffsets[group].Err} {
			if err != nil && !errors.Is(err, kerr.GroupIDNotFound) { // a group does not exist until its processor first runs
				return state, err
			}
		}
	}
	return state, nil
}

// addKafkaState fills in the topics, and each processor's lag and member count.
func (r *Reporter) addKafkaState(ctx context.Context, status *SystemStatus, kafka kafkaState) error {
	rangesByTopic := map[string][]ops.OffsetRange{}
	for _, retained := range kafka.retainedRanges {
		rangesByTopic[retained.Topic] = append(rangesByTopic[retained.Topic], retained)
	}
	status.Topics = column.Extract(r.Topics(), func(name *string) TopicStatus {
		topic := TopicStatus{Name: *name, Partitions: len(rangesByTopic[*name])}
		for _, retained := range rangesByTopic[*name] {
			topic.Retained += retained.To - retained.From
			topic.Produced += retained.To
		}
		return topic
	})
	for i, runner := range r.Runners {
		p := &status.Processors[i]
		p.inputTopics, p.deadLetterTopic, p.processor = runner.Topics(), runner.DeadLetterTopic(), runner.Processor()
		offsets, err := runner.Offsets.FillExpired(ctx, kafka.committedOffsets[runner.Group()].Fetched)
		if err != nil {
			return err
		}
		var lag int64
		for _, topic := range p.inputTopics {
			for _, retained := range rangesByTopic[topic] {
				committed, _ := offsets.Lookup(topic, retained.Partition)
				lag += max(0, retained.To-max(committed.At, retained.From))
			}
		}
		p.Lag, p.Members = &lag, new(len(kafka.groups[runner.Group()].Members))
	}
	return nil
}
