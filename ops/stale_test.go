package ops_test

import (
	"net/http"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/schemas"
)

func expectStaleProcessors(t *testing.T, user *apptest.User, expected string) {
	t.Helper()
	if actual := user.Try(http.MethodGet, "/history", nil, nil).Header.Get("Stale-Processors"); actual != expected {
		t.Fatalf("Stale-Processors is %q, expected %q", actual, expected)
	}
}

func TestStaleProcessors_ReportsDeadLetterAfterOutboxIsPruned(t *testing.T) {
	w := newFixture(t, "api", "relay", "history")
	w.execSQL(`alter table history.wears add constraint fault check (false)`)
	user := w.User("ada")
	user.LogWear("office", 1, user.AddItem("Navy coat", "coat"))
	w.waitUntilConsumed("history")
	w.execSQL(`update outbox.events set created_at = '2001-01-01'`)
	_, err := w.NewPruner().PruneOnce(t.Context())
	testutil.RequireNoError(t, err)
	if rowCount := testutil.QueryValue[int](t, w.Pool, `select count(*) from outbox.events`); rowCount != 0 {
		t.Fatalf("%d outbox rows were not pruned", rowCount)
	}
	expectStaleProcessors(t, user, "history")

	w.execSQL(`alter table history.wears drop constraint fault`)
	runAction(w.Ops.Repair.Redrive(t.Context(), "history", allDeadLetters)).requireResult(t)
	expectStaleProcessors(t, user, "")
}

func TestStaleProcessors_RebuildCoversUnreadEvents(t *testing.T) {
	t.Parallel()
	for name, loseRecord := range map[string]func(fixture){
		"offset skip": func(w fixture) {
			runAction(w.Ops.Groups.ResetOffsets(w.t.Context(), "history", groups.ResetRequest{To: "end"})).requireResult(w.t)
		},
		"lost range": func(w fixture) {
			record := testutil.ReadRecords(w.t, w.Config.KafkaBrokers, w.getTopicName(schemas.WearsTopic))[0]
			w.deleteRecordsBefore(ops.Offset{Topic: record.Topic, Partition: record.Partition, Offset: record.Offset + 1})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newFixture(t, "api", "relay")
			user := w.User("ada")
			coat := user.AddItem("Navy coat", "coat")
			user.LogWear("office", 2, coat)
			w.waitUntilConsumed()
			loseRecord(w)
			stopHistory := w.Run("history")
			w.waitUntilConsumed("history")
			runAction(w.Ops.Repair.Rebuild("history", repair.RebuildRequest{})).requireResult(t)
			expectStaleProcessors(t, user, "")

			stopHistory()
			user.LogWear("office", 1, coat)
			runAction(w.Ops.Repair.Rebuild("history", repair.RebuildRequest{DryRun: true})).requireResult(t)
			expectStaleProcessors(t, user, "history")
		})
	}
}
