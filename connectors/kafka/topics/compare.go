package topics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/backoff"
)

// Lower bounds of topic settings: events must outlast a subscriber's restart, and a batch must fit the largest with its headers.
const (
	MinRetention  = time.Hour
	MinBatchBytes = 320 << 10
)

// Difference is a topic setting whose value is not the one that [Ensure] would have set.
type Difference struct {
	Topic    string `json:"topic"`
	Setting  string `json:"setting"`
	Found    string `json:"found"`
	Expected string `json:"wanted"`
	// Loss explains how the setting would lose events. It is empty if the setting is safe.
	Loss string `json:"loss,omitempty"`
}

// Compare lists the settings in which the named topics differ from spec.
func Compare(ctx context.Context, client *kgo.Client, spec Spec, names ...string) (differences []Difference, err error) {
	cluster, err := waitForTopics(ctx, client, names)
	if err != nil {
		return nil, err
	}
	spec = spec.withDefaults(cluster.BrokerCount)
	expected := spec.buildConfigs()
	expected["partitions"], expected["replicas"] = fmt.Sprint(spec.Partitions), fmt.Sprint(spec.Replicas)
	for _, name := range names {
		topic := cluster.Topics[name]
		found := map[string]string{"partitions": strconv.Itoa(topic.Partitions), "replicas": strconv.Itoa(topic.Replicas)}
		maps.Copy(found, topic.Configs)
		if errors.Is(topic.ConfigsErr, kerr.TopicAuthorizationFailed) {
			differences = append(differences, Difference{Topic: name, Setting: "DescribeConfigs", Found: "denied", Expected: "allowed"})
		} else if topic.ConfigsErr != nil {
			return nil, fmt.Errorf("describe the topic %s: %w", name, topic.ConfigsErr)
		}
		for _, setting := range slices.Sorted(maps.Keys(expected)) {
			if value, shown := found[setting]; shown && value != expected[setting] {
				differences = append(differences, Difference{name, setting, value, expected[setting], ExplainLoss(setting, value)})
			}
		}
	}
	return differences, nil
}

// CheckLosses returns an error that names each difference which would lose events, or nil.
func CheckLosses(differences []Difference) (err error) {
	for _, d := range differences {
		if d.Loss != "" {
			err = errors.Join(err, fmt.Errorf("the topic %s has %s=%s, so %s: set it to %s", d.Topic, d.Setting, d.Found, d.Loss, d.Expected))
		}
	}
	return err
}

// ExplainLoss describes how a topic setting is certain to lose events, or returns "".
func ExplainLoss(setting, value string) string {
	number, _ := strconv.ParseInt(value, 10, 64)
	switch {
	case setting == "cleanup.policy" && strings.Contains(value, "compact"):
		return "Kafka would keep only each user's last event"
	case setting == "max.message.bytes" && number < MinBatchBytes:
		return "the largest events could never be published"
	case setting == "retention.ms" && number >= 0 && number < MinRetention.Milliseconds():
		return "a subscriber that stopped for less than an hour would miss events"
	}
	return ""
}

// waitForTopics describes the topics once their metadata has propagated to the responding brokers.
func waitForTopics(ctx context.Context, client *kgo.Client, names []string) (Cluster, error) {
	for retryBackoff := (backoff.Backoff{Min: 10 * time.Millisecond, Max: time.Second}); ; {
		cluster, err := Describe(ctx, client, names...)
		if err != nil {
			return cluster, err
		}
		for name, topic := range cluster.Topics {
			if topic.Err != nil || kerr.IsRetriable(topic.ConfigsErr) {
				err = fmt.Errorf("describe the topic %s: %w", name, cmp.Or(topic.Err, topic.ConfigsErr))
			}
		}
		if !kerr.IsRetriable(err) || retryBackoff.Wait(ctx) != nil {
			return cluster, err
		}
	}
}
