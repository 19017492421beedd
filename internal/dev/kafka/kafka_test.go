//go:build kafka

package kafka_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startCluster(t *testing.T, config kafka.Config) *kafka.Cluster {
	t.Helper()
	cluster, err := kafka.Start(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cluster.Stop)
	return cluster
}

func newClient(t *testing.T, addrs []string, options ...kgo.Opt) *kgo.Client {
	client := must(kgo.NewClient(append(options, kgo.SeedBrokers(addrs...), kgo.DefaultProduceTopic("events"))...))
	t.Cleanup(client.Close)
	return client
}

func produceValue(t *testing.T, client *kgo.Client, value string) {
	must(client.ProduceSync(t.Context(), kgo.StringRecord(value)).First())
}

// expectValues reads the topic from its start, as a group.
func expectValues(t *testing.T, cluster *kafka.Cluster, values ...string) {
	t.Helper()
	client := newClient(t, cluster.Addrs(), kgo.ConsumeTopics("events"), kgo.ConsumerGroup("readers"))
	defer client.Close()
	for _, expected := range values {
		if actual := client.PollRecords(t.Context(), 1).Records(); len(actual) != 1 || string(actual[0].Value) != expected {
			t.Fatalf("read %v, expected %q", actual, expected)
		}
	}
}

func TestStart_RecordsSurviveKilledLauncher(t *testing.T) {
	t.Parallel()
	spawn := testutil.PrepareChildProcess(t, func(dir string) string { return startCluster(t, kafka.Config{Dir: dir}).Addrs()[0] })
	dir := filepath.Join(t.TempDir(), "my data")
	addr, kill := spawn(dir)
	create := kafka.NewToolCommand(t.Context(), "org.apache.kafka.tools.TopicCommand", "--bootstrap-server", addr, "--create", "--topic", "events")
	if output, err := create.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	produceValue(t, newClient(t, []string{addr}), "kept")
	kill()

	if _, err := kafka.Start(t.Context(), kafka.Config{Dir: dir, Brokers: 3}); err == nil || !strings.Contains(err.Error(), "Brokers is 3") {
		t.Errorf("with another number of brokers: got %v", err)
	}
	expectValues(t, startCluster(t, kafka.Config{Dir: dir}), "kept")
}

func TestCluster_ToleratesOneFailedBrokerOfThree(t *testing.T) {
	t.Parallel()
	cluster := startCluster(t, kafka.Config{Dir: t.TempDir(), Brokers: 3})
	client := newClient(t, cluster.Addrs())
	must(kadm.NewClient(client).CreateTopic(t.Context(), 1, -1, nil, "events"))
	produceValue(t, client, "before")
	leader := int(must(kadm.NewClient(client).ListTopics(t.Context(), "events"))["events"].Partitions[0].Leader)

	cluster.Kill(leader)
	produceValue(t, client, "during")
	if err := cluster.Restart(t.Context(), leader); err != nil {
		t.Fatal(err)
	}
	produceValue(t, newClient(t, cluster.Addrs()[leader:leader+1]), "after")
	expectValues(t, cluster, "before", "during", "after")
}

func TestStart_ErrorNamesInvalidProperty(t *testing.T) {
	t.Parallel()
	_, err := kafka.Start(t.Context(), kafka.Config{Dir: t.TempDir(), Properties: map[string]string{"num.partitions": "many"}})
	if err == nil || !strings.Contains(err.Error(), "num.partitions") {
		t.Errorf("got %v", err)
	}
}
