package ops_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/verify"
	"github.com/outfitguru/outfitguru/schemas"
)

// expectMissingRanges runs a verification, and compares each missing range's kind, processor and event count.
func (f fixture) expectMissingRanges(expected ...string) verify.Verification {
	f.t.Helper()
	result, err := f.Ops.Verifier.Verify().Run(f.t.Context(), "test", nil)
	testutil.RequireNoError(f.t, err)
	var actual []string
	for _, missing := range result.MissingRanges {
		actual = append(actual, strings.Join(strings.Fields(fmt.Sprint(missing.Kind, " ", missing.Processor, " ", missing.Events)), " "))
	}
	if !slices.Equal(actual, expected) {
		f.t.Fatalf("expected the missing ranges %q in %s", expected, toJSON(result))
	}
	return result
}

func getProcessingCounts(result verify.Verification, name string) verify.ProcessingCounts {
	return result.Processors[slices.Index(app.ProcessorNames(), name)]
}

func TestVerify_LiveSystemHasNoMissingEvents(t *testing.T) {
	f := newFixture(t, app.RoleAll)
	stop := testutil.RunInBackground(t, func(ctx context.Context) {
		for ctx.Err() == nil {
			if result, err := f.Ops.Verifier.Verify().Run(ctx, "test", nil); ctx.Err() == nil && (err != nil || result.MissingRangeCount > 0) {
				t.Errorf("%s, %v", toJSON(result), err)
			}
		}
	})
	for _, id := range []string{"ada", "bo"} {
		f.User(id).SubmitNegativeShoeFeedback()
	}
	f.User("bo").Do(http.MethodDelete, "", nil, nil)
	f.produceRecords(&kgo.Record{Topic: f.getTopicName(schemas.WearsTopic), Value: []byte("not Avro")})
	f.waitUntilConsumed(app.ProcessorNames()...)
	stop()

	result := f.expectMissingRanges()
	if rows := testutil.QueryValue[int64](t, f.Pool, `select count(*) from outbox.events`); result.Events != rows || result.InKafka != rows || getProcessingCounts(result, "history").Applied != 6 {
		t.Errorf("of %d rows: %s", rows, toJSON(result))
	}
}

func TestVerify_DistinguishesUnpublishedFromPending(t *testing.T) {
	f := newFixture(t, app.RoleAPI)
	lost := f.addItem("ada")
	f.addItem("ada")
	f.execSQL(`delete from outbox.pending`)
	f.addItem("ada")
	result := f.expectMissingRanges("unpublished 2")
	if *result.MissingRanges[0].First != lost || result.InFlight != 1 || result.Lost != 2 {
		t.Errorf("verification = %s", toJSON(result))
	}

	f.runRepairCommand(result.MissingRanges[0].Repair)
	if result = f.expectMissingRanges(); result.InFlight != 3 {
		t.Errorf("with copies pending: %s", toJSON(result))
	}
	f.Run(app.RoleRelay)
	f.waitUntilConsumed()
	if result = f.expectMissingRanges(); result.Events != 3 || result.InKafka != 3 || getProcessingCounts(result, "analytics").InFlight != 3 {
		t.Errorf("once repaired: %s", toJSON(result))
	}
}

func TestVerify_OvertakenPendingRow(t *testing.T) {
	f := newFixture(t, app.RoleAPI)
	f.addItem("ada")
	f.execSQL(`delete from outbox.pending`)
	f.addItem("ada")
	stop := f.Run(app.RoleRelay)
	f.waitUntilConsumed()
	stop()
	f.execSQL(`insert into outbox.pending values (1)`)
	f.addItem("ada")
	f.expectMissingRanges()

	f.execSQL(`update outbox.events set created_at = created_at - interval '5 minutes'`)
	missing := f.expectMissingRanges("overtaken 1").MissingRanges[0]
	f.execSQL(`update outbox.pending set refusal = 'too large' where id = 1`)
	f.expectMissingRanges()
	f.execSQL(`update outbox.pending set refusal = null`)
	f.runRepairCommand(missing.Repair)
	f.expectMissingRanges()
}

func TestVerify_AlteredAndUndecodableRecords(t *testing.T) {
	f := newFixture(t, app.RoleAPI)
	f.addItem("ada")
	f.addItem("ada")
	f.execSQL(`update outbox.events set value = value || 'x' where id = 2`)
	f.Run(app.RoleRelay)
	f.waitUntilConsumed()
	f.execSQL(`update outbox.events set value = overlay(value placing 'Grey' from position('Navy' in value)) where id = 1`)
	f.expectMissingRanges("altered 1", "undecodable 1")
}

func TestVerify_UnprocessedEvents(t *testing.T) {
	f := newFixture(t, app.RoleAPI, app.RoleRelay, "analytics")
	ids := []schemas.ID{f.addItem("ada"), f.addItem("ada"), f.addItem("ada"), f.addItem("ada")}
	f.waitUntilConsumed("analytics")
	deleteProcessedEvents := func() { f.execSQL(`delete from processing.processed_events where event_id = any($1)`, ids[1:3]) }
	deleteProcessedEvents()
	f.runRepairCommand(f.expectMissingRanges("unprocessed analytics 2").MissingRanges[0].Repair)
	f.expectMissingRanges()

	deleteProcessedEvents()
	for _, unrelatedCommand := range []string{"rebuild analytics --dry-run", "rebuild analytics --user bo", "rebuild history"} {
		f.runRepairCommand("outfitguru " + unrelatedCommand)
		f.expectMissingRanges("unprocessed analytics 2")
	}
	f.runRepairCommand("outfitguru rebuild analytics --user ada")
	if result := f.expectMissingRanges(); getProcessingCounts(result, "analytics").Repaired != 2 {
		t.Errorf("after a rebuild: %s", toJSON(result))
	}
}

func TestVerify_ReportsOnlyUnreadExpiredRecords(t *testing.T) {
	f := newFixture(t, app.RoleAPI, app.RoleRelay)
	stop := f.Run(app.ProcessorNames()...)
	f.addItem("ada")
	f.waitUntilConsumed(app.ProcessorNames()...)
	stop()
	second := f.addItem("ada")
	f.waitUntilConsumed()
	offset := *f.getTrace(second.String()).Events[0].PublishedAt
	f.deleteRecordsBefore(offset)
	if result := f.expectMissingRanges(); result.Expired != 1 {
		t.Errorf("verification = %s", toJSON(result))
	}

	offset.Offset++
	f.deleteRecordsBefore(offset)
	f.expectMissingRanges("expired_unread analytics 1", "expired_unread gaps 1")
	f.Run(app.ProcessorNames()...)
	testutil.WaitUntil(t, "the processors to record the lost ranges", func() bool {
		return testutil.QueryValue[int](t, f.Pool, `select count(*) from processing.lost_ranges`) == 2
	})
	for _, missing := range f.expectMissingRanges("expired_unread analytics 1", "expired_unread gaps 1").MissingRanges {
		f.runRepairCommand(missing.Repair)
	}
	f.expectMissingRanges()
}

func TestVerify_RecoveryCoversUnpublishedEvents(t *testing.T) {
	f := newFixture(t, app.RoleAPI)
	f.addItem("ada")
	f.execSQL(`delete from outbox.pending`)
	for _, unrelatedCommand := range []string{"recover --dry-run", "rebuild analytics"} {
		f.runRepairCommand("outfitguru " + unrelatedCommand)
		f.expectMissingRanges("unpublished 1")
	}
	f.runRepairCommand("outfitguru recover")
	if result := f.expectMissingRanges(); result.Repaired != 1 {
		t.Errorf("verification = %s", toJSON(result))
	}
}

// runRepairCommand runs the repair that a command line describes.
func (f fixture) runRepairCommand(command string) {
	f.t.Helper()
	args, ctx := strings.Fields(command), f.t.Context()
	getFlag := func(name string) string {
		if i := slices.Index(args, "--"+name); i >= 0 {
			return args[i+1]
		}
		return ""
	}
	switch dryRun := slices.Contains(args, "--dry-run"); args[1] {
	case "republish":
		testutil.RequireNoError(f.t, runPrepared(f.Ops.Repair.Republish(ctx, repair.RepublishRequest{From: getFlag("from"), Topic: getFlag("topic")})))
	case "replay":
		testutil.RequireNoError(f.t, runPrepared(f.Ops.Repair.Replay(ctx, args[2], repair.ReplayRequest{From: getFlag("from"), To: getFlag("to")})))
	case "rebuild":
		testutil.RequireNoError(f.t, runPrepared(f.Ops.Repair.Rebuild(args[2], repair.RebuildRequest{UserID: getFlag("user"), DryRun: dryRun})))
	case "recover":
		testutil.RequireNoError(f.t, runPrepared(f.Ops.Recovery.Recover(recovery.RecoverRequest{DryRun: dryRun}), nil))
	default:
		f.t.Fatalf("%q is not a repair", command)
	}
}

func runPrepared[Result any](action action.Action[Result], err error) error {
	if err == nil {
		_, err = action.Run(context.Background(), "test", nil)
	}
	return err
}
