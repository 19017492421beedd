// Package topics creates Kafka topics with safe settings, and compares existing topics with those settings.
package topics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/schemas"
)

// Forever is the retention of a topic whose records never expire.
const Forever = -time.Millisecond

// DefaultReplicas is the replication factor on a cluster that has that many brokers.
const DefaultReplicas = 3

// UncleanElection is the topic setting that lets a replica which lacks acknowledged records become the leader.
const UncleanElection = "unclean.leader.election.enable"

// The max.message.bytes of each kind of topic. A dead letter is a record with added headers, so its limit is higher.
const (
	EventBatchBytes      = 1 << 20
	DeadLetterBatchBytes = 2 << 20
)

// Spec holds the settings of a new topic. Zero values take the defaults.
type Spec struct {
	// Partitions is 12 by default.
	Partitions int32
	// Replicas is [DefaultReplicas] by default, or the number of brokers, running or not, if that is lower. All but one must be in sync.
	Replicas int16
	// Retention is 30 days by default.
	Retention time.Duration
	// BatchBytes is [EventBatchBytes] by default.
	BatchBytes int
}

func (s Spec) withDefaults(brokerCount int) Spec {
	return Spec{cmp.Or(s.Partitions, 12), cmp.Or(s.Replicas, int16(min(DefaultReplicas, brokerCount))), cmp.Or(s.Retention, 30*24*time.Hour), cmp.Or(s.BatchBytes, EventBatchBytes)}
}

func (s Spec) buildConfigs() map[string]string {
	return map[string]string{
		"cleanup.policy":      "delete",
		"retention.ms":        fmt.Sprint(s.Retention.Milliseconds()),
		"retention.bytes":     "-1",
		"min.insync.replicas": fmt.Sprint(max(1, s.Replicas-1)),
		"max.message.bytes":   fmt.Sprint(s.BatchBytes),
		UncleanElection:       "false", // Amazon MSK's default is true
	}
}

// Ensure creates those of the topics that do not exist, and returns the id of each.
func Ensure(ctx context.Context, client *kgo.Client, spec Spec, names ...string) (map[string]schemas.ID, error) {
	retryBackoff := backoff.Backoff{Min: 10 * time.Millisecond, Max: time.Second}
	for {
		ids, err := FetchIDs(ctx, client, names...)
		if err != nil || len(ids) == len(names) {
			return ids, err
		}
		for _, name := range names {
			if _, exists := ids[name]; !exists {
				if err := createTopic(ctx, client, spec, name); err != nil {
					return nil, fmt.Errorf("create the topic %s: %w", name, err)
				}
			}
		}
		// A new topic's metadata reaches the brokers shortly after the controller has created it.
		if err := retryBackoff.Wait(ctx); err != nil {
			return nil, err
		}
	}
}

// FetchIDs returns Kafka's id for each of the topics that exists. It always queries a broker, whereas kadm may use a cache.
func FetchIDs(ctx context.Context, client *kgo.Client, names ...string) (map[string]schemas.ID, error) {
	response, err := fetchMetadata(ctx, client, kmsg.NewPtrMetadataRequest(), names)
	if err != nil {
		return nil, err
	}
	ids := map[string]schemas.ID{}
	for _, topic := range response.Topics {
		switch err := kerr.ErrorForCode(topic.ErrorCode); {
		case err == nil:
			ids[*topic.Topic] = topic.TopicID
		case !errors.Is(err, kerr.UnknownTopicOrPartition):
			return nil, fmt.Errorf("describe the topic %s: %w", *topic.Topic, err)
		}
	}
	return ids, nil
}

// fetchMetadata sends request for the named topics, or for every topic if names is empty.
func fetchMetadata(ctx context.Context, client *kgo.Client, request *kmsg.MetadataRequest, names []string) (*kmsg.MetadataResponse, error) {
	for _, name := range names {
		request.Topics = append(request.Topics, kmsg.MetadataRequestTopic{Topic: &name})
	}
	response, err := requestHedged(ctx, client, *request)
	if err != nil {
		// If any of these is wrong, the broker may close the connection without an error code.
		return nil, fmt.Errorf("reach Kafka (check its address, the TLS settings and the credentials): %w", err)
	}
	return response, nil
}
