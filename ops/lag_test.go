package ops_test

import (
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/schemas"
)

// sumOffsets returns the totals that `offsets show` prints for a group.
func (w fixture) sumOffsets(group string) (lag, end int64) {
	w.t.Helper()
	offsets, err := w.Ops.Groups.ReadOffsets(w.t.Context(), group)
	testutil.RequireNoError(w.t, err)
	for _, item := range offsets.Items {
		lag, end = lag+item.Lag, end+item.End
	}
	return lag, end
}

func TestLag_ReachesZeroAfterCommittedAndAbortedTransactions(t *testing.T) {
	c := newCounterFixture(t)
	testutil.RunInBackground(t, c.runner.Run)
	for i, outcome := range []kgo.TransactionEndTry{kgo.TryCommit, kgo.TryAbort} {
		testutil.ProduceTransaction(t, c.Config.KafkaBrokers, outcome, c.newWearRecords(1, "work")...)
		expectedOffsets := int64(2 * (i + 1)) // a record and a marker each
		c.waitForStatus("the position to pass the marker", func(report status.SystemStatus) bool {
			return report.Processors[0].Consumed == expectedOffsets && *report.Processors[0].Lag == 0
		})
		c.expectCounts(1, 0)
	}
}

func TestOffsets_ExcludeMarkersAndAbortedRecordsForAnyGroup(t *testing.T) {
	c := newCounterFixture(t)
	brokers, group := c.Config.KafkaBrokers, c.Config.TopicPrefix+"-theirs"
	testutil.ProduceTransaction(t, brokers, kgo.TryCommit, c.newWearRecords(1, "work")...)
	consumer := testutil.NewKafkaClient(t, brokers, kgo.ConsumerGroup(group), kgo.ConsumeTopics(c.getTopicName(schemas.WearsTopic)))
	testutil.RequireNoError(t, consumer.CommitRecords(t.Context(), consumer.PollFetches(t.Context()).Records()...))
	consumer.Close()

	for i, step := range []struct {
		outcome     kgo.TransactionEndTry
		expectedLag int64
	}{{kgo.TryAbort, 0}, {kgo.TryCommit, 1}} {
		testutil.ProduceTransaction(t, brokers, step.outcome, c.newWearRecords(1, "work")...)
		testutil.WaitUntil(t, "the lag to count only committed records", func() bool {
			lag, end := c.sumOffsets(group)
			return end == int64(2*(i+2)) && lag == step.expectedLag
		})
	}
}

func TestExpiredGroupOffsets_FallBackToTheStoredPosition(t *testing.T) {
	c := newCounterFixture(t)
	// The group skips 10 records, so reading from the start again would show in the count.
	c.produceRecords(c.newWearRecords(10, "work")...)
	runAction(c.Ops.Groups.ResetOffsets(t.Context(), "counter", groups.ResetRequest{To: "end"})).requireResult(t)
	stop := testutil.RunInBackground(t, c.runner.Run)
	c.produceRecords(c.newWearRecords(20, "work")...)
	c.waitUntilConsumed("counter")
	stop()
	testutil.WaitUntil(t, "Kafka to delete the group, as it does when its offsets expire", func() bool {
		_, err := kadm.NewClient(c.kafka).DeleteGroup(t.Context(), c.runner.Group())
		return err == nil
	})

	c.produceRecords(c.newWearRecords(1, "work")...) // to one partition, so the other stays idle
	report := c.waitForStatus("Kafka", func(status.SystemStatus) bool { return true })
	if lag, _ := c.sumOffsets("counter"); lag != 1 || *report.Processors[0].Lag != 1 {
		t.Errorf("lag = %d in offsets and %d in status, expected 1", lag, *report.Processors[0].Lag)
	}
	if verification := runAction(c.Ops.Verifier.Verify(), nil).requireResult(t); verification.MissingRangeCount > 0 {
		t.Errorf("verify found holes: %s", toJSON(verification))
	}
	testutil.RunInBackground(t, c.runner.Run)
	c.waitUntilConsumed("counter")
	c.expectCounts(21, 0)
	testutil.WaitUntil(t, "the group to have every offset again", func() bool {
		offsets, _ := kadm.NewClient(c.kafka).FetchOffsets(t.Context(), c.runner.Group())
		var total int64
		offsets.Each(func(offset kadm.OffsetResponse) { total += offset.At })
		return total == 31
	})
}
