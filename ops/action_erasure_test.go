package ops_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/repair"
)

func (w fixture) expectNoActionToContain(text string) {
	w.t.Helper()
	if all := testutil.QueryValue[string](w.t, w.Pool, `select jsonb_agg(a)::text from ops.actions a`); strings.Contains(all, text) {
		w.t.Errorf("the actions still hold %s: %s", text, all)
	}
}

func TestErasure_RemovesOnlyTheUserIDFromActions(t *testing.T) {
	w := newFixture(t, "api")
	const erasedUserID = `removed "ü"`
	for _, id := range []string{erasedUserID, "remaining"} {
		user := w.User(id)
		user.LogWear("office", 1, user.AddItem("Navy coat", "coat"))
	}
	runAction(w.Ops.Repair.Rebuild("history", repair.RebuildRequest{DryRun: true})).requireResult(t)
	runAction(w.Ops.Repair.Backfill(repair.BackfillRequest{UserID: erasedUserID})).requireResult(t)
	w.execSQL(`alter table history.wears add constraint fault check (user_id = 'remaining')`)
	if failed := runAction(w.Ops.Repair.Rebuild("history", repair.RebuildRequest{})); failed.err == nil {
		t.Fatal("the rebuild should fail for one user")
	}

	w.User(erasedUserID).Do(http.MethodDelete, "", nil, nil)
	w.expectNoActionToContain("removed")
	records, _, err := w.Ops.Actions.List(t.Context(), "", 10)
	testutil.RequireNoError(t, err)
	if len(records) != 3 || records[0].State != "failed" || records[1].Actor == "" || string(records[1].Request) != `{"userId": "(erased)"}` ||
		string(records[2].Result) != `{"users": 2, "changed": 2, "changedUsers": ["remaining"]}` {
		t.Errorf("got %s", toJSON(records))
	}
}

func TestActionResult_OmitsConcurrentlyErasedUser(t *testing.T) {
	w := newFixture(t, "api")
	user := w.User("removed")
	user.LogWear("office", 1, user.AddItem("Navy coat", "coat"))
	w.execSQL(`insert into processing.lost_ranges (consumer, topic, partition, first_offset, end_offset) values ('history', 'any', 0, 0, 1)`)

	// A rebuild ends by deleting its lost ranges, so this lock blocks it after it has added the user to its result.
	finished := make(chan error, 1)
	testutil.RequireNoError(t, postgres.Transact(t.Context(), w.Pool, func(tx *postgres.Tx) error {
		tx.Queue(`select from processing.lost_ranges for update`)
		testutil.RequireNoError(t, tx.Flush(t.Context()))
		go func() { finished <- runAction(w.Ops.Repair.Rebuild("history", repair.RebuildRequest{})).err }()
		testutil.WaitUntil(t, "the user to be rebuilt", func() bool { return testutil.QueryValue[bool](t, w.Pool, `select exists (select from history.wears)`) })
		user.Do(http.MethodDelete, "", nil, nil)
		return nil
	}))
	testutil.RequireNoError(t, <-finished)
	w.expectNoActionToContain("removed")
	if changed := testutil.QueryValue[string](t, w.Pool, `select result ->> 'changed' from ops.actions`); changed != "1" {
		t.Errorf("the rebuild changed %s users", changed)
	}
}
