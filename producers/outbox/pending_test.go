package outbox_test

import (
	"slices"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

func TestReadPending_AppliesRangesAndLimits(t *testing.T) {
	f := newFixture(t)
	f.appendRows(newRows("ann", "bob", "ann", "bob", "ann", "bob"))
	testutil.RequireNoError(t, outbox.DeletePending(t.Context(), f.pool, []int64{3}))
	for name, test := range map[string]struct {
		modify          func(*outbox.PendingQuery)
		expectedIDs     []int64
		expectedHasMore bool
	}{
		"all rows":      {func(*outbox.PendingQuery) {}, []int64{1, 2, 4, 5, 6}, false},
		"two ranges":    {func(q *outbox.PendingQuery) { q.FirstIDs, q.LastIDs = []int64{2, 6}, []int64{3, 9} }, []int64{2, 6}, false},
		"excluded user": {func(q *outbox.PendingQuery) { q.ExcludedUserIDs = []string{"bob"} }, []int64{1, 5}, false},
		"row limit":     {func(q *outbox.PendingQuery) { q.MaxRowCount = 3 }, []int64{1, 2, 4}, true},
		"byte limit":    {func(q *outbox.PendingQuery) { q.MaxBytes = 11 }, []int64{1, 2}, true},
		"oversized row": {func(q *outbox.PendingQuery) { q.MaxBytes = 1 }, []int64{1}, true},
	} {
		query := outbox.PendingQuery{FirstIDs: []int64{1}, LastIDs: []int64{9}, MaxRowCount: 100, MaxBytes: 1000}
		test.modify(&query)
		page, err := outbox.ReadPending(t.Context(), f.pool, query)
		ids := column.Extract(page.Rows, func(row *outbox.Row) int64 { return row.ID })
		if err != nil || !slices.Equal(ids, test.expectedIDs) || page.HasMore != test.expectedHasMore || page.LastID != 6 {
			t.Errorf("%s: ids = %v, HasMore = %t, LastID = %d, error = %v; expected %v, %t and 6", name, ids, page.HasMore, page.LastID, err, test.expectedIDs, test.expectedHasMore)
		}
	}
}

func TestAllocateXID_IsAboveOpenAppend(t *testing.T) {
	f := newFixture(t)
	testutil.RequireNoError(t, postgres.Transact(t.Context(), f.pool, func(tx *postgres.Tx) error {
		tx.Queue(`set local idle_in_transaction_session_timeout = 0`)
		outbox.Append(tx, newRows("ann"))
		var appendXID uint64
		tx.Queue(`select pg_current_xact_id_if_assigned()`).QueryRow(postgres.ScanInto(&appendXID))
		testutil.RequireNoError(t, tx.Flush(t.Context()))
		fenceXID, err := outbox.AllocateXID(t.Context(), f.pool)
		testutil.RequireNoError(t, err)
		page, err := outbox.ReadPending(t.Context(), f.pool, outbox.PendingQuery{FirstIDs: []int64{1}, LastIDs: []int64{9}, MaxRowCount: 9, MaxBytes: 1000})
		if len(page.Rows) > 0 || page.OldestRunningXID > appendXID || appendXID >= fenceXID {
			t.Errorf("%d rows, and oldest, append and fence XIDs %d, %d and %d; expected no row and ascending XIDs", len(page.Rows), page.OldestRunningXID, appendXID, fenceXID)
		}
		return err
	}))
	f.assertPendingIDs(1)
}

func TestDeletePendingByRecord_KeepsCopiesNewerThanRecord(t *testing.T) {
	f := newFixture(t)
	rows := newRows("ann", "bob")
	f.appendRows(rows)
	f.commitStatements(func(db postgres.Pipeline) { outbox.Resend(db, []int64{1}, new(int64)) })
	for _, step := range []struct {
		recordAge          time.Duration
		expectedConfirmed  bool
		expectedPendingIDs []int64
	}{{time.Hour, true, []int64{2, 3}}, {time.Hour, false, []int64{2, 3}}, {-time.Hour, true, []int64{2}}} {
		confirmedIDs, err := outbox.DeletePendingByRecord(t.Context(), f.pool, [][16]byte{rows[0].EventID}, []time.Time{time.Now().UTC().Add(-step.recordAge)})
		if err != nil || confirmedIDs[rows[0].EventID] != step.expectedConfirmed {
			t.Errorf("confirmed ids = %v, %v; expected the event's to be %t", confirmedIDs, err, step.expectedConfirmed)
		}
		f.assertPendingIDs(step.expectedPendingIDs...)
	}
}

func TestMarkStalled_KeepsBrokerRejection(t *testing.T) {
	f := newFixture(t)
	f.appendRows(newRows("ann", "bob", "cy", "di"))
	for _, expectedIsNew := range []bool{true, false} {
		if isNew, err := outbox.MarkRejected(t.Context(), f.pool, 1, "too large"); err != nil || isNew != expectedIsNew {
			t.Errorf("MarkRejected = %t, %v; expected %t", isNew, err, expectedIsNew)
		}
	}
	testutil.RequireNoError(t, outbox.MarkStalled(t.Context(), f.pool, map[string][]int64{"partition 0": {1, 2}, "partition 1": {3}}))
	actual := testutil.QueryValue[[]string](t, f.pool, `select array(select coalesce(refusal, '') from outbox.pending order by id)`)
	if expected := []string{"too large", "partition 0", "partition 1", ""}; !slices.Equal(actual, expected) {
		t.Errorf("reasons = %q, expected %q", actual, expected)
	}
}

func TestLease_HasOneHolderUntilReleased(t *testing.T) {
	f := newFixture(t)
	assertAcquire := func(holderID string, expectedIsAcquired bool, expectedError string) {
		t.Helper()
		isAcquired, err := outbox.AcquireLease(t.Context(), f.pool, holderID, time.Hour)
		relayError := testutil.QueryValue[string](t, f.pool, `select trouble from outbox.relay`)
		if err != nil || isAcquired != expectedIsAcquired || relayError != expectedError {
			t.Errorf("AcquireLease(%s) = %t, %v with relay error %q; expected %t with %q", holderID, isAcquired, err, relayError, expectedIsAcquired, expectedError)
		}
	}
	assertAcquire("a", true, "")
	testutil.RequireNoError(t, outbox.SetRelayError(t.Context(), f.pool, "a", "from a"))
	testutil.RequireNoError(t, outbox.SetRelayError(t.Context(), f.pool, "b", "from b"))
	testutil.RequireNoError(t, outbox.ReleaseLease(t.Context(), f.pool, "b"))
	assertAcquire("b", false, "from a")
	assertAcquire("a", true, "from a")
	testutil.RequireNoError(t, outbox.ReleaseLease(t.Context(), f.pool, "a"))
	assertAcquire("b", true, "")
}
