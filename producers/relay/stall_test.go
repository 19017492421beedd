package relay_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/relay"
)

// stallFixture has three partitions on two brokers: 0 and 1 on broker 0, and 2 on broker 1.
type stallFixture struct {
	fixture
	cluster *kfake.Cluster
	userIDs []string
}

func newStallFixture(t *testing.T) stallFixture {
	f := newFixture(t, topics.Spec{Partitions: 1})
	cluster, err := kfake.NewCluster(kfake.NumBrokers(2), kfake.SeedTopics(3, f.topic))
	testutil.RequireNoError(t, err)
	t.Cleanup(cluster.Close)
	f.brokers = cluster.ListenAddrs()
	for partition := range int32(3) {
		testutil.RequireNoError(t, cluster.MoveTopicPartition(f.topic, partition, partition/2))
	}
	return stallFixture{f, cluster, newNumberStrings(12)}
}

// blockRequests leaves the matching requests unanswered until resume is called.
func (f stallFixture) blockRequests(matches func(kmsg.Request) bool) (resume func()) {
	resumed := make(chan struct{})
	f.cluster.Control(func(request kmsg.Request) (kmsg.Response, error, bool) {
		if matches(request) {
			f.cluster.SleepControl(func() { <-resumed })
		}
		return nil, nil, false
	})
	resume = sync.OnceFunc(func() { close(resumed) })
	f.Cleanup(resume)
	return resume
}

func writesToPartitionZero(request kmsg.Request) bool {
	produce, isProduce := request.(*kmsg.ProduceRequest)
	return isProduce && slices.ContainsFunc(produce.Topics[0].Partitions, func(p kmsg.ProduceRequestTopicPartition) bool { return p.Partition == 0 })
}

// commitForAll commits the values for every user, and returns how many of those rows belong to partition.
func (f stallFixture) commitForAll(partition int, values ...string) (rowCount int) {
	var rows []outbox.Row
	for _, userID := range f.userIDs {
		rows = append(rows, f.newRows(userID, values...)...)
		if kgo.StickyKeyPartitioner(nil).ForTopic(f.topic).Partition(&kgo.Record{Key: []byte(userID)}, 3) == partition {
			rowCount += len(values)
		}
	}
	f.commitRows(rows)
	return rowCount
}

func (f stallFixture) expectOnlyStalledRows(rowCount int) {
	f.Helper()
	testutil.WaitUntil(f, "only the stalled partition's rows to be pending, each with its reason", func() bool {
		return testutil.QueryValue[bool](f, f.pool, `select count(*) = $1 and count(refusal) = $1 from outbox.pending`, rowCount)
	})
}

func TestStalledPartition_OthersOnItsBrokerKeepFlowing(t *testing.T) {
	f := newStallFixture(t)
	resume := f.blockRequests(writesToPartitionZero)
	r := f.startIsolatedRelay()
	values := newNumberStrings(600)
	stalledCount := f.commitForAll(0, values[:10]...)
	f.expectOnlyStalledRows(stalledCount)

	bufferedBefore := r.buffered.Load()
	laterCount := f.commitForAll(0, values[10:]...)
	f.expectOnlyStalledRows(stalledCount + laterCount)
	if buffered, total := int(r.buffered.Load()-bufferedBefore), len(f.userIDs)*len(values[10:]); buffered >= total {
		t.Errorf("the producers took %d of %d rows, though %d belong to the stalled partition", buffered, total, laterCount)
	}
	if reason := testutil.QueryValue[string](t, f.pool, `select refusal from outbox.pending order by id desc limit 1`); !strings.Contains(reason, "partition 0 of "+f.topic) {
		t.Errorf("the reason is %q", reason)
	}

	resume()
	f.waitForPendingCount(0)
	for _, userID := range f.userIDs {
		f.assertDelivered(userID, values...)
	}
}

func TestUnresponsiveBroker_StallsNeitherOtherPartitionsNorChecks(t *testing.T) {
	f := newStallFixture(t)
	checkClient := testutil.NewKafkaClient(t, f.brokers)
	f.startRelay(relay.Config{Checks: newChecks(func(ctx context.Context) error {
		_, err := topics.FetchIDs(ctx, checkClient, f.topic)
		return err
	})})
	values := newNumberStrings(4)
	f.commitForAll(2, values[0])
	f.waitForPendingCount(0)

	resume := f.blockRequests(func(kmsg.Request) bool { return f.cluster.CurrentNode() == 1 })
	stalledCount := 0
	for _, value := range values[1:] {
		stalledCount += f.commitForAll(2, value)
		f.expectOnlyStalledRows(stalledCount)
	}
	for range 4 { // enough for the client to choose each broker
		ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second) // below the client's own request timeout
		_, err := topics.FetchIDs(ctx, checkClient, f.topic)
		cancel()
		testutil.RequireNoError(t, err)
	}
	resume()
	f.waitForPendingCount(0)
	for _, userID := range f.userIDs {
		f.assertDelivered(userID, values...)
	}
}

// clientCounter counts the Kafka clients that are open.
type clientCounter struct{ atomic.Int64 }

func (c *clientCounter) OnNewClient(*kgo.Client)    { c.Add(1) }
func (c *clientCounter) OnClientClosed(*kgo.Client) { c.Add(-1) }

func TestStalledPartition_RetriesStopWhenCheckFails(t *testing.T) {
	f := newStallFixture(t)
	resume := f.blockRequests(writesToPartitionZero)
	var isCheckFailing atomic.Bool
	var openClients clientCounter
	f.startRelay(relay.Config{Kafka: []kgo.Opt{kgo.SeedBrokers(f.brokers...), kgo.WithHooks(&openClients)}, Checks: newChecks(func(context.Context) error {
		if isCheckFailing.Load() {
			return errors.New("diverged")
		}
		return nil
	})})
	f.expectOnlyStalledRows(f.commitForAll(0, "1"))
	isCheckFailing.Store(true)
	testutil.WaitUntil(t, "every producer to be closed", func() bool { return openClients.Load() == 0 })

	isCheckFailing.Store(false)
	resume()
	f.waitForPendingCount(0)
	for _, userID := range f.userIDs {
		f.assertDelivered(userID, "1")
	}
}
