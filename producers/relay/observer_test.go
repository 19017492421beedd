package relay_test

import (
	"slices"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/relay"
)

// produceRows publishes rows as Debezium would.
func (f fixture) produceRows(rows ...outbox.Row) {
	testutil.RequireNoError(f, testutil.NewKafkaClient(f, f.brokers).ProduceSync(f.Context(), column.Extract(rows, relay.NewRecord)...).FirstErr())
}

func TestObserver_ConfirmsRecordsAndSendsNothing(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 2})
	observerConfig := relay.Config{ObservedTopics: []string{f.topic}}
	rows := f.newRows("a", "old", "live", "unwatched", "never")
	rows[0].CreatedAt = rows[0].CreatedAt.Add(-24 * time.Hour)
	f.commitRows(rows)
	f.produceRows(rows[0])
	stop := f.startRelay(observerConfig)
	f.waitForPendingCount(3)
	f.produceRows(rows[1])
	f.waitForPendingCount(2)

	stop()
	f.produceRows(rows[2])
	f.startRelay(observerConfig)
	f.waitForPendingCount(1)
	f.assertDelivered("a", "old", "live", "unwatched")
	if id := testutil.QueryValue[int](t, f.pool, `select id from outbox.pending`); id != 4 {
		t.Errorf("row %d is pending", id)
	}
}

func TestObserver_ConfirmsRecordAheadOfCommit(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 1})
	early, marker := f.newRows("a", "early"), f.newRows("b", "marker")
	f.commitRows(marker)
	f.produceRows(slices.Concat(early, marker)...)
	f.startRelay(relay.Config{ObservedTopics: []string{f.topic}})
	f.waitForPendingCount(0)
	f.commitRows(early)
	f.waitForPendingCount(0)
}

func TestObserver_ConsumesAddedPartitions(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 1})
	rows := f.newRows("a", "before", "after")
	f.commitRows(rows)
	client := testutil.NewKafkaClient(t, f.brokers, kgo.RecordPartitioner(kgo.ManualPartitioner()))
	testutil.RequireNoError(t, client.ProduceSync(t.Context(), relay.NewRecord(&rows[0])).FirstErr())
	f.startRelay(relay.Config{ObservedTopics: []string{f.topic}})
	f.waitForPendingCount(1)

	_, err := kadm.NewClient(client).CreatePartitions(t.Context(), 1, f.topic)
	testutil.RequireNoError(t, err)
	record := relay.NewRecord(&rows[1])
	record.Partition = 1
	testutil.WaitUntil(t, "the new partition", func() bool {
		client.ForceMetadataRefresh() // an unknown partition does not cause one
		return client.ProduceSync(t.Context(), record).FirstErr() == nil
	})
	f.waitForPendingCount(0)
}
