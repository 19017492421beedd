package outbox_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/outbox/outboxtest"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

func TestMain(m *testing.M) { testutil.Main(m) }

type fixture struct {
	*testing.T
	pool   *pgxpool.Pool
	writer outbox.Writer
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
	return fixture{t, pool, outboxtest.Setup(t, pool, "test")}
}

func (f fixture) commitStatements(queue func(postgres.Pipeline)) {
	f.Helper()
	testutil.RequireNoError(f, postgres.Transact(f.Context(), f.pool, func(tx *postgres.Tx) error {
		queue(tx)
		return nil
	}))
}

// newRows returns a row with a 10-byte value for each user id.
func newRows(userIDs ...string) []outbox.Row {
	return column.Extract(userIDs, func(userID *string) outbox.Row {
		return outbox.Row{EventID: schemas.NewID(), CreatedAt: time.Now().UTC(), Topic: "test.notes", UserID: *userID, Type: "Note", Value: []byte("0123456789")}
	})
}

func (f fixture) appendRows(rows []outbox.Row) {
	f.commitStatements(func(db postgres.Pipeline) { outbox.Append(db, rows) })
}

func (f fixture) readAllPending() []outbox.Row {
	page, err := outbox.ReadPending(f.Context(), f.pool, outbox.PendingQuery{FirstIDs: []int64{1}, LastIDs: []int64{math.MaxInt64}, MaxRowCount: 100, MaxBytes: 1 << 20})
	testutil.RequireNoError(f, err)
	return page.Rows
}

func (f fixture) assertPendingIDs(expected ...int64) {
	f.Helper()
	if actual := testutil.QueryValue[[]int64](f, f.pool, `select array(select id from outbox.pending order by id)`); !slices.Equal(actual, expected) {
		f.Errorf("pending ids = %v, expected %v", actual, expected)
	}
}

func newProfileEvent(timeZone string) schemas.Event {
	return &schemas.ProfileUpdated{ProfileEvent: schemas.ProfileEvent{Envelope: schemas.Envelope{UserID: "ann"}, Profile: schemas.Profile{TimeZone: timeZone}}}
}

func TestEncode_AddsOneDecodableRowPerTopic(t *testing.T) {
	f := newFixture(t)
	origin := outbox.Origin{At: time.Date(2026, time.March, 10, 12, 0, 0, 0, time.UTC), CorrelationID: "request-1", Traceparent: "trace"}
	erasure := &schemas.UserErased{Envelope: schemas.Envelope{UserID: "ann"}}
	rows, err := f.writer.Encode(nil, erasure, origin)
	testutil.RequireNoError(t, err)
	f.appendRows(rows)

	topics := schemas.DefaultCatalog.TypeOf(erasure).Topics
	events, _ := outboxtest.EventsAfter(t, f.pool, 0)
	if len(events) != len(topics) || len(topics) < 2 {
		t.Fatalf("%d events for %d topics, expected one for each of several", len(events), len(topics))
	}
	eventIDs := map[schemas.ID]bool{}
	for index, row := range f.readAllPending() {
		meta := events[index].Meta()
		if row.Topic != topics[index].WithPrefix("test") || row.Type != "UserErased" || row.Traceparent != "trace" || eventIDs[row.EventID] ||
			meta.EventID != row.EventID || meta.CorrelationID != "request-1" || !meta.OccurredAt.Equal(origin.At) {
			t.Errorf("row = %+v with envelope %+v, expected a unique id, topic %s and origin %+v", row, meta, topics[index], origin)
		}
		eventIDs[row.EventID] = true
	}

	_, err = f.writer.Encode(nil, newProfileEvent(strings.Repeat("x", outbox.MaxValueBytes)), origin)
	if rejection, isRejection := errors.AsType[*apierror.Error](err); !isRejection || rejection.Code != apierror.CodeTooLarge {
		t.Errorf("error for an oversized event = %v, expected %s", err, apierror.CodeTooLarge)
	}
}

func TestEvents_PendingRowsFollowWrites(t *testing.T) {
	f := newFixture(t)
	rows := newRows("ann", "bob", "ann")
	f.appendRows(rows)
	f.commitStatements(func(db postgres.Pipeline) { outbox.AppendPublished(db, newRows("bob")) })
	f.assertPendingIDs(1, 2, 3)
	testutil.RequireNoError(t, outbox.DeletePending(t.Context(), f.pool, []int64{2}))
	f.assertPendingIDs(1, 3)

	var copyCount int64
	f.commitStatements(func(db postgres.Pipeline) { outbox.Resend(db, []int64{2, 99}, &copyCount) })
	f.assertPendingIDs(1, 3, 5)
	if resent := f.readAllPending()[2]; copyCount != 1 || resent.EventID != rows[1].EventID {
		t.Errorf("Resend made %d copies, the last of event %s; expected 1 of %s", copyCount, resent.EventID, rows[1].EventID)
	}
	f.commitStatements(func(db postgres.Pipeline) { outbox.DeleteUserRows(db, []string{"ann"}) })
	f.assertPendingIDs(5)
}

func TestAppend_ReportsIDCollision(t *testing.T) {
	f := newFixture(t)
	f.appendRows(newRows("ann"))
	testutil.Exec(t, f.pool, `select setval('outbox.events_id_seq', 1, false)`)
	err := postgres.Transact(t.Context(), f.pool, func(tx *postgres.Tx) error {
		outbox.Append(tx, newRows("bob"))
		return nil
	})
	if !outbox.IsIDCollision(err) {
		t.Errorf("error = %v, expected an id collision", err)
	}
}

func TestOpen_RequiresSetupAndKeepsFirstPrefix(t *testing.T) {
	f := newFixture(t)
	if prefix, err := outbox.SetPrefix(t.Context(), f.pool, "other"); err != nil || prefix != "test" {
		t.Errorf("SetPrefix = %q, %v; expected the stored prefix", prefix, err)
	}
	for _, sql := range []string{`delete from outbox.schemas where id = 1`, `delete from outbox.settings`, `drop schema outbox cascade`} {
		testutil.Exec(t, f.pool, sql)
		if _, err := outbox.Open(t.Context(), f.pool, schemas.DefaultCatalog); !errors.Is(err, outbox.ErrNotSetUp) {
			t.Errorf("after %q, error = %v; expected ErrNotSetUp", sql, err)
		}
	}
}

func TestSetCurrentIDs_AppliesToPendingAndNewRows(t *testing.T) {
	const replacementID = 900
	f := newFixture(t)
	rows, err := f.writer.Encode(nil, newProfileEvent("UTC"), outbox.Origin{At: time.Now()})
	testutil.RequireNoError(t, err)
	f.appendRows(rows)
	store := outbox.Schemas{Pool: f.pool}
	entries, err := store.List(t.Context())
	testutil.RequireNoError(t, err)
	entry := entries[slices.IndexFunc(entries, func(entry registry.Entry) bool { return entry.ID == f.writer.Encoder.SchemaIDs["ProfileUpdated"] })]
	entry.ID = replacementID
	testutil.RequireNoError(t, store.SetCurrentIDs(t.Context(), []registry.Entry{entry}))
	f.appendRows(rows)

	aliases, err := store.LoadAliases(t.Context())
	testutil.RequireNoError(t, err)
	for _, row := range f.readAllPending() {
		if schemaID, _, _ := schemas.Unframe(row.Value); schemaID != replacementID || !aliases.AreEquivalent(row.Value, rows[0].Value) {
			t.Errorf("row %d has schema id %d, expected %d with an equivalent value", row.ID, schemaID, replacementID)
		}
	}
	if events, _ := outboxtest.EventsAfter(t, f.pool, 0); len(events) != 2 {
		t.Errorf("%d events were decoded, expected one for each schema id", len(events))
	}
}

func TestRestoreCheck_TracksMarksAndCheckpoints(t *testing.T) {
	f := newFixture(t)
	advanceCheckpoint := func(offset int64) func(postgres.Pipeline) {
		return func(db postgres.Pipeline) {
			outbox.AdvanceCheckpoints(db, []outbox.Checkpoint{{Topic: "a", NextOffset: offset}})
		}
	}
	markChecked := func(db postgres.Pipeline) { outbox.MarkChecked(db, time.Hour) }
	for index, step := range []struct {
		queue    func(postgres.Pipeline)
		expected string
	}{
		{advanceCheckpoint(7), "checked=false invalidated=false recheck=false [{a 0 7}]"},
		{markChecked, "checked=true invalidated=false recheck=false [{a 0 7}]"},
		{advanceCheckpoint(5), "checked=true invalidated=false recheck=false [{a 0 7}]"},
		{func(db postgres.Pipeline) { outbox.MarkUnchecked(db) }, "checked=false invalidated=true recheck=false [{a 0 7}]"},
		{markChecked, "checked=true invalidated=false recheck=true [{a 0 7}]"},
		{func(db postgres.Pipeline) { outbox.DeleteCheckpoints(db, []string{"a"}) }, "checked=true invalidated=false recheck=true []"},
	} {
		f.commitStatements(step.queue)
		check, err := outbox.ReadRestoreCheck(t.Context(), f.pool)
		actual := fmt.Sprintf("checked=%t invalidated=%t recheck=%t %v", check.IsChecked, check.IsInvalidated, check.IsRecheckDue, check.Checkpoints)
		if err != nil || actual != step.expected {
			t.Errorf("step %d: %s, %v; expected %s", index, actual, err, step.expected)
		}
	}
}
