package ops_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestPause_WaitsForInFlightBatchAndBlocksCommits(t *testing.T) {
	c := newCounterFixture(t)
	testutil.RunInBackground(t, c.runner.Run)
	c.produceRecords(c.newWearRecords(1, "work")...)
	c.waitUntilConsumed("counter")

	isWaitingOn := func(event string) func() bool {
		return func() bool {
			return testutil.QueryValue[bool](t, c.Pool, `select exists (select from pg_stat_activity where datname = current_database() and wait_event = $1)`, event)
		}
	}
	lock := testutil.BeginTransaction(t, c.Pool, `lock table counted`)
	c.produceRecords(c.newWearRecords(1, "work")...)
	testutil.WaitUntil(t, "a batch to be in flight", isWaitingOn("relation"))
	paused := make(chan error, 1)
	go func() { paused <- runAction(c.Ops.Groups.Pause("counter")).err }()
	testutil.WaitUntil(t, "the pause to wait for it", func() bool { return len(paused) > 0 || isWaitingOn("advisory")() })
	testutil.RequireNoError(t, lock.Rollback(t.Context()))
	testutil.RequireNoError(t, <-paused)

	applied := c.GetCountedTotal()
	c.produceRecords(c.newWearRecords(10, "work")...)
	c.waitForStatus("the members to leave", func(report status.SystemStatus) bool { return *report.Processors[0].Members == 0 })
	c.expectCounts(applied, 0)
	runAction(c.Ops.Repair.Replay(t.Context(), "counter", repair.ReplayRequest{From: "start", UserID: "work3"})).expectJSON(t, `{"applied":1,"skipped":0,"dead":0,"cut":[]}`)

	runAction(c.Ops.Groups.Resume("counter", groups.ResumeRequest{})).requireResult(t)
	c.waitUntilConsumed("counter")
	c.expectCounts(12, 0)
}

func TestResume_DeadLettersConsecutiveFailures(t *testing.T) {
	c := newCounterFixture(t)
	c.produceRecords(append(c.newWearRecords(40, "poison"), c.newWearRecords(5, "work")...)...)
	testutil.RunInBackground(t, c.runner.Run)
	c.waitForProcessorError("fails for many users")
	runAction(c.Ops.Groups.Resume("counter", groups.ResumeRequest{DeadLetterFailures: true})).requireResult(t)
	c.waitUntilConsumed("counter")
	c.expectCounts(5, 40)
}

func TestResetOffsets_MovesRunningProcessor(t *testing.T) {
	c := newCounterFixture(t)
	reset := func(request groups.ResetRequest) string {
		return fmt.Sprint(runAction(c.Ops.Groups.ResetOffsets(t.Context(), "counter", request)).requireResult(t).CountMovedOffsets())
	}
	c.produceRecords(c.newWearRecords(30, "work")...)
	if actual := reset(groups.ResetRequest{To: "end", DryRun: true}) + ", " + reset(groups.ResetRequest{To: "end"}); actual != "30 0, 30 0" {
		t.Fatalf("skipped and repeated %s", actual)
	}
	testutil.RunInBackground(t, c.runner.Run)
	c.produceRecords(c.newWearRecords(5, "work")...)
	c.waitUntilConsumed("counter")
	c.expectCounts(5, 0)

	if actual := reset(groups.ResetRequest{To: "start"}); actual != "0 35" {
		t.Fatalf("skipped and repeated %s", actual)
	}
	c.waitUntilConsumed("counter")
	c.expectCounts(35, 0)
}

func TestResetOffsets_RequiresExternalGroupToBeEmpty(t *testing.T) {
	c := newCounterFixture(t)
	group := c.Config.TopicPrefix + "-theirs"
	if _, err := c.Ops.Groups.ReadOffsets(t.Context(), group); err == nil {
		t.Error("a group that does not exist has offsets")
	}
	c.produceRecords(c.newWearRecords(1, "work")...)
	consumer := testutil.NewKafkaClient(t, c.Config.KafkaBrokers, kgo.ConsumerGroup(group), kgo.ConsumeTopics(c.getTopicName(schemas.WearsTopic)))
	testutil.RequireNoError(t, consumer.CommitRecords(t.Context(), consumer.PollFetches(t.Context()).Records()...))
	if err := runAction(c.Ops.Groups.ResetOffsets(t.Context(), group, groups.ResetRequest{To: "start"})).err; !strings.Contains(fmt.Sprint(err), "stop its consumers") {
		t.Fatalf("got %v", err)
	}
	consumer.Close()
	runAction(c.Ops.Groups.ResetOffsets(t.Context(), group, groups.ResetRequest{To: "1h"})).requireResult(t)
	offsets, err := c.Ops.Groups.ReadOffsets(t.Context(), group)
	testutil.RequireNoError(t, err)
	if *offsets.Items[0].Offset+*offsets.Items[1].Offset != 0 || offsets.Items[0].Lag+offsets.Items[1].Lag != 1 {
		t.Errorf("got %s", toJSON(offsets))
	}
}
