package ops_test

import (
	"context"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// recordCompletedRepairs stores what a release that rebuilt every processor left in ops.actions.
func (c counterFixture) recordCompletedRepairs() {
	c.execSQL(`insert into ops.actions (id, actor, name, request, finished_at) values
		(gen_random_uuid(), 'test', 'rebuild', '{"processor": "counter"}', now()), (gen_random_uuid(), 'test', 'recover', '{}', now())`)
}

func TestRebuild_RejectsProcessorThatDoesNotConverge(t *testing.T) {
	c := newCounterFixture(t)
	_, err := c.runner.Applier.Apply(t.Context(), c.newWearRecords(3, "work"), processors.Options{})
	testutil.RequireNoError(t, err)

	emptySnapshot := func(context.Context, processors.Pipeline, []string, func([]schemas.Event) error) ([]schemas.Event, error) {
		return nil, nil
	}
	_, runnerErr := c.runner.Rebuilder.Rebuild(t.Context(), []string{"work0"}, emptySnapshot, false)
	for _, err := range []error{runnerErr, runAction(c.Ops.Repair.Rebuild("counter", repair.RebuildRequest{})).err} {
		if err == nil || !strings.Contains(err.Error(), "counter does not declare Converges") {
			t.Errorf("unexpected error: %v", err)
		}
	}
	c.expectCounts(3, 0)
}

func TestVerify_RepairsDoNotExcuseProcessorThatDoesNotConverge(t *testing.T) {
	c := newCounterFixture(t)
	c.Run("api")
	user := c.User("ada")
	coat := user.AddItem("Navy coat", "coat")
	stopRelay := c.Run("relay")
	user.LogWear("office", 2, coat)
	c.waitUntilConsumed()
	stopRelay()
	runAction(c.Ops.Groups.ResetOffsets(t.Context(), "counter", groups.ResetRequest{To: "end"})).requireResult(t)
	user.LogWear("office", 1, coat)
	c.execSQL(`delete from outbox.pending`)

	c.recordCompletedRepairs()
	c.expectMissingRanges("unprocessed counter 1", "unpublished 1")
}

func TestLostRange_AdvisesRepublishForProcessorThatDoesNotConverge(t *testing.T) {
	c := newCounterFixture(t)
	c.Run("api", "relay")
	user := c.User("ada")
	coat := user.AddItem("Navy coat", "coat")
	user.LogWear("office", 2, coat)
	stopCounter := testutil.RunInBackground(t, c.runner.Run)
	c.waitUntilConsumed("counter")
	stopCounter()
	user.LogWear("office", 1, coat)
	c.waitUntilConsumed()
	record := testutil.ReadRecords(t, c.Config.KafkaBrokers, c.getTopicName(schemas.WearsTopic))[1]
	c.deleteRecordsBefore(ops.Offset{Topic: record.Topic, Partition: record.Partition, Offset: record.Offset + 1})
	testutil.RunInBackground(t, c.runner.Run)

	report := c.waitForStatus("the lost range", func(report status.SystemStatus) bool { return len(report.Processors[0].LostRanges) > 0 })
	missing := c.expectMissingRanges("expired_unread counter 1").MissingRanges[0]
	if advice := toJSON(report.Problems); strings.Contains(advice, "rebuild") || !strings.Contains(advice, missing.Repair) {
		t.Fatalf("status advises %s, and verify %q", advice, missing.Repair)
	}
	runAction(c.Ops.Repair.Republish(t.Context(), repair.RepublishRequest{From: "start", Topic: record.Topic})).requireResult(t)
	c.waitUntilConsumed("counter")
	c.expectCounts(2, 0)
}
