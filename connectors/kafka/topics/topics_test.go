package topics_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl/plain"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

func startCluster(t *testing.T, brokers int) *kgo.Client {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(brokers))
	testutil.RequireNoError(t, err)
	t.Cleanup(cluster.Close)
	return testutil.NewKafkaClient(t, cluster.ListenAddrs())
}

func TestEnsure_DefaultsDependOnBrokerCount(t *testing.T) {
	t.Parallel()
	for brokers, expected := range map[int]struct {
		replicas int
		inSync   string
	}{1: {1, "1"}, 2: {2, "1"}, 3: {3, "2"}, 5: {3, "2"}} {
		client := startCluster(t, brokers)
		_, err := topics.Ensure(t.Context(), client, topics.Spec{}, "events")
		testutil.RequireNoError(t, err)

		details, err := kadm.NewClient(client).ListTopics(t.Context(), "events")
		testutil.RequireNoError(t, err)
		if partitions := details["events"].Partitions; len(partitions) != 12 || partitions.NumReplicas() != expected.replicas {
			t.Errorf("%d brokers have %d partitions of %d replicas", brokers, len(partitions), partitions.NumReplicas())
		}
		described, err := kadm.NewClient(client).DescribeTopicConfigs(t.Context(), "events")
		testutil.RequireNoError(t, err)
		for key, value := range map[string]string{"min.insync.replicas": expected.inSync, "retention.ms": "2592000000", "cleanup.policy": "delete", topics.UncleanElection: "false"} {
			if !slices.ContainsFunc(described[0].Configs, func(c kadm.Config) bool { return c.Key == key && c.MaybeValue() == value }) {
				t.Errorf("on %d brokers, %s is not %s", brokers, key, value)
			}
		}
	}
}

func TestEnsure_RejectsMoreReplicasThanBrokers(t *testing.T) {
	t.Parallel()
	_, err := topics.Ensure(t.Context(), startCluster(t, 2), topics.Spec{Replicas: 3}, "events")
	if err == nil || !strings.Contains(err.Error(), "3 replicas need as many brokers, and the cluster has 2") {
		t.Errorf("error = %v, expected one that names the replica and broker counts", err)
	}
}

func TestEnsure_MinimalSpecMatchesAndAcceptsLargestEvent(t *testing.T) {
	t.Parallel()
	brokers, name := testutil.GetKafkaCluster(t)
	client := testutil.NewKafkaClient(t, brokers, kgo.ProducerBatchCompression(kgo.NoCompression()))
	spec := topics.Spec{Partitions: 1, Retention: topics.MinRetention, BatchBytes: topics.MinBatchBytes}
	_, err := topics.Ensure(t.Context(), client, spec, name)
	testutil.RequireNoError(t, err)
	if differences, err := topics.Compare(t.Context(), client, spec, name); err != nil || len(differences) > 0 {
		t.Errorf("Compare = %+v, %v", differences, err)
	}
	largest := &kgo.Record{Topic: name, Value: make([]byte, outbox.MaxValueBytes), Headers: []kgo.RecordHeader{{Key: "others", Value: make([]byte, 16<<10)}}}
	testutil.RequireNoError(t, client.ProduceSync(t.Context(), largest).FirstErr())
}

func TestCheckLosses_FailsOnlyForSettingsThatLoseEvents(t *testing.T) {
	t.Parallel()
	client := startCluster(t, 3)
	for i, tt := range []struct {
		setting, value string
		losesEvents    bool
	}{
		{"cleanup.policy", "compact", true},
		{"cleanup.policy", "compact,delete", true},
		{"max.message.bytes", "100000", true},
		{"max.message.bytes", "500000", false},
		{"retention.ms", "60000", true},
		{"retention.ms", "86400000", false},
		{"retention.ms", "-1", false},
		{"retention.bytes", "1000000000", false},
		{"min.insync.replicas", "1", false},
	} {
		name := strings.Repeat("t", i+1)
		_, err := kadm.NewClient(client).CreateTopic(t.Context(), 4, 2, map[string]*string{tt.setting: &tt.value}, name)
		testutil.RequireNoError(t, err)
		differences, err := topics.Compare(t.Context(), client, topics.Spec{}, name)
		testutil.RequireNoError(t, err)
		for setting, found := range map[string]string{tt.setting: tt.value, "partitions": "4", "replicas": "2"} {
			if !slices.ContainsFunc(differences, func(d topics.Difference) bool { return d.Setting == setting && d.Found == found }) {
				t.Errorf("%s=%s is not among %+v", setting, found, differences)
			}
		}
		if err := topics.CheckLosses(differences); (err != nil) != tt.losesEvents {
			t.Errorf("%s=%s: error = %v", tt.setting, tt.value, err)
		}
	}
}

func TestCompare_AccountWithoutDescribeConfigs(t *testing.T) {
	t.Parallel()
	writeACL := kfake.ACL{Resource: kmsg.ACLResourceTypeTopic, Name: "events", Pattern: kmsg.ACLResourcePatternTypeLiteral, Operation: kmsg.ACLOperationWrite, Allow: true}
	cluster, err := kfake.NewCluster(kfake.SeedTopics(12, "events"), kfake.EnableSASL(), kfake.EnableACLs(), kfake.User("PLAIN", "guru", "secret", writeACL))
	testutil.RequireNoError(t, err)
	t.Cleanup(cluster.Close)
	client := testutil.NewKafkaClient(t, cluster.ListenAddrs(), kgo.SASL(plain.Auth{User: "guru", Pass: "secret"}.AsMechanism()))
	_, err = topics.Ensure(t.Context(), client, topics.Spec{}, "events")
	testutil.RequireNoError(t, err)
	differences, err := topics.Compare(t.Context(), client, topics.Spec{}, "events")
	if err != nil || !slices.Equal(differences, []topics.Difference{{Topic: "events", Setting: "DescribeConfigs", Found: "denied", Expected: "allowed"}}) {
		t.Errorf("Compare = %+v, %v", differences, err)
	}
}
