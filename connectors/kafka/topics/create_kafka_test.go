//go:build kafka

package topics_test

import (
	"testing"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestEnsure_KeepsSafeSettingsWithAStoppedBrokerAndUnsafeDefaults(t *testing.T) {
	t.Parallel()
	cluster, err := kafka.Start(t.Context(), kafka.Config{Dir: t.TempDir(), Brokers: 3, Properties: map[string]string{
		topics.UncleanElection: "true", "default.replication.factor": "1", "offsets.topic.replication.factor": "1",
	}})
	testutil.RequireNoError(t, err)
	t.Cleanup(cluster.Stop)
	client := testutil.NewKafkaClient(t, cluster.Addrs()[:2])
	cluster.Kill(2)
	testutil.WaitUntil(t, "both live brokers to stop listing the killed one", func() bool {
		for _, seed := range client.SeedBrokers() {
			metadata, err := kmsg.NewPtrMetadataRequest().RequestWith(t.Context(), seed)
			if err != nil || len(metadata.Brokers) != 2 {
				return false
			}
		}
		return true
	})

	_, err = topics.Ensure(t.Context(), client, topics.Spec{}, "events")
	testutil.RequireNoError(t, err)
	differences, err := topics.Compare(t.Context(), client, topics.Spec{}, "events")
	if err != nil || len(differences) > 0 {
		t.Errorf("Compare = %+v, %v; expected no differences", differences, err)
	}
	var topic topics.Description
	testutil.WaitUntil(t, "the topic's settings", func() bool {
		described, err := topics.Describe(t.Context(), client, "events")
		topic = described.Topics["events"]
		return err == nil && len(topic.Configs) > 0
	})
	if topic.Replicas != 3 || topic.Configs["min.insync.replicas"] != "2" || topic.Configs[topics.UncleanElection] != "false" {
		t.Errorf("topic = %+v, expected 3 replicas, 2 in sync and no unclean election", topic)
	}
}
