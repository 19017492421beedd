package broker_test

import (
	"errors"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

const topic, group = "events", "readers"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func startBroker(t *testing.T, config broker.Config) *broker.Broker {
	started := must(broker.Start(config))
	t.Cleanup(started.Close)
	return started
}

func newClient(t *testing.T, addr string, options ...kgo.Opt) *kgo.Client {
	client := must(kgo.NewClient(append(options, kgo.SeedBrokers(addr))...))
	t.Cleanup(client.Close)
	return client
}

func TestBroker_DataSurvivesCloseAndSIGKILL(t *testing.T) {
	t.Parallel()
	spawn := testutil.PrepareChildProcess(t, func(dir string) string { return startBroker(t, broker.Config{Dir: dir}).Addr() })
	ctx, dir := t.Context(), filepath.Join(t.TempDir(), "broker")
	startInProcess := func(dir string) (string, func()) {
		started := startBroker(t, broker.Config{Dir: dir})
		return started.Addr(), started.Close
	}

	// Each run produces one record and commits its offset. The order covers every pair of consecutive kills and clean closes.
	var clusterID string
	var topicID kadm.TopicID
	for runIndex, launch := range []func(string) (string, func()){spawn, spawn, startInProcess, startInProcess, spawn, startInProcess} {
		addr, stop := launch(dir)
		client := newClient(t, addr, kgo.ConsumeTopics(topic))
		admin := kadm.NewClient(client)
		if runIndex == 0 {
			topicID = must(admin.CreateTopic(ctx, 1, 1, nil, topic)).ID
			clusterID = must(admin.Metadata(ctx)).Cluster
		} else if committed, _ := must(admin.FetchOffsets(ctx, group)).Lookup(topic, 0); committed.At != int64(runIndex) {
			t.Fatalf("run %d: the group is at offset %d", runIndex, committed.At)
		}
		if metadata := must(admin.Metadata(ctx)); metadata.Cluster != clusterID || metadata.Topics[topic].ID != topicID {
			t.Fatalf("run %d: the cluster or topic id changed", runIndex)
		}

		client.ForceMetadataRefresh()
		added := must(client.ProduceSync(ctx, &kgo.Record{Topic: topic, Value: []byte(strconv.Itoa(runIndex))}).First())
		if added.Offset != int64(runIndex) {
			t.Fatalf("run %d: its record got offset %d", runIndex, added.Offset)
		}
		for offset := range runIndex + 1 {
			if actual := client.PollRecords(ctx, 1).Records()[0]; string(actual.Value) != strconv.Itoa(offset) {
				t.Fatalf("run %d: record %d is %q", runIndex, offset, actual.Value)
			}
		}
		if err := admin.CommitAllOffsets(ctx, group, kadm.OffsetsFromRecords(*added)); err != nil {
			t.Fatal(err)
		}
		client.Close()
		stop()
	}
}

func TestStart_GeneratesUniqueClusterID(t *testing.T) {
	t.Parallel()
	clusterID := func() string {
		return must(kadm.NewClient(newClient(t, startBroker(t, broker.Config{}).Addr())).Metadata(t.Context())).Cluster
	}
	if first, second := clusterID(), clusterID(); first == second {
		t.Errorf("two brokers share the cluster id %q", first)
	}
}

func TestStart_RejectsDirectoryOrPortInUse(t *testing.T) {
	t.Parallel()
	config := broker.Config{Dir: t.TempDir(), Port: testutil.FreePort(t)}
	if actual := startBroker(t, config).Addr(); actual != host.LoopbackAddress(config.Port) {
		t.Errorf("listening on %s, expected loopback port %d", actual, config.Port)
	}
	if _, err := broker.Start(broker.Config{Dir: config.Dir}); !errors.Is(err, host.ErrLocked) {
		t.Errorf("a second broker in the same directory: got %v", err)
	}
	if _, err := broker.Start(broker.Config{Port: config.Port}); err == nil {
		t.Error("a second broker started on the same port")
	}
}
