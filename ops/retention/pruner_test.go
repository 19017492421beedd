package retention_test

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/retention"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/relay"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// pruneFixture has a counting processor, and one user whose records the test publishes itself.
type pruneFixture struct {
	*apptest.Stack
	t       *testing.T
	counter *processors.Runner
	pruner  retention.Pruner
	client  *kgo.Client
}

func newPruneFixture(t *testing.T) pruneFixture {
	t.Parallel()
	stack := apptest.New(t)
	f := pruneFixture{stack, t, stack.NewCountingRunner(), stack.NewPruner(), testutil.NewKafkaClient(t, stack.Config.KafkaBrokers)}
	f.pruner.Runners = []*processors.Runner{f.counter}
	return f
}

func (f pruneFixture) execSQL(sql string, args ...any) {
	f.t.Helper()
	testutil.Exec(f.t, f.Pool, sql, args...)
}

// appendEvent appends a wear event to the outbox.
func (f pruneFixture) appendEvent(occasion string) *outbox.Row {
	writer, err := f.OpenOutbox(f.t.Context())
	testutil.RequireNoError(f.t, err)
	rows, err := writer.Encode(nil, apptest.NewWearEvent("ada", occasion), outbox.Origin{At: time.Now()})
	testutil.RequireNoError(f.t, errors.Join(err, postgres.Transact(f.t.Context(), f.Pool, func(tx *postgres.Tx) error { outbox.Append(tx, rows); return nil })))
	return &rows[0]
}

func (f pruneFixture) publishRow(row *outbox.Row) *kgo.Record {
	record := relay.NewRecord(row)
	testutil.RequireNoError(f.t, f.client.ProduceSync(f.t.Context(), record).FirstErr())
	return record
}

// consumeThrough runs the counter until it has stored a record.
func (f pruneFixture) consumeThrough(lastRecord *kgo.Record) {
	defer testutil.RunInBackground(f.t, f.counter.Run)()
	testutil.WaitUntil(f.t, "the counter to catch up", func() bool {
		return testutil.QueryValue[int64](f.t, f.Pool, `select coalesce(max(next_offset), 0) from processing.positions`) > lastRecord.Offset
	})
}

func getNextOffsets(record *kgo.Record) (offsets kadm.Offsets) {
	offsets.AddOffset(record.Topic, record.Partition, record.Offset+1, -1)
	return offsets
}

func (f pruneFixture) deleteRecordsThrough(lastRecord *kgo.Record) {
	deleted, err := kadm.NewClient(f.client).DeleteRecords(f.t.Context(), getNextOffsets(lastRecord))
	testutil.RequireNoError(f.t, errors.Join(err, deleted.Error()))
}

func (f pruneFixture) moveGroupPast(lastRecord *kgo.Record) {
	testutil.WaitUntil(f.t, "the group to move", func() bool {
		return kadm.NewClient(f.client).CommitAllOffsets(f.t.Context(), f.counter.Group(), getNextOffsets(lastRecord)) == nil
	})
}

func (f pruneFixture) ageAndPrune(description string, expected retention.PrunedCounts) {
	f.t.Helper()
	f.execSQL(`update processing.processed_events set processed_at = '2001-01-01'; update outbox.events set created_at = '2001-01-01'`)
	if actual, err := f.pruner.PruneOnce(f.t.Context()); err != nil || actual != expected {
		f.t.Fatalf("%s: pruned %+v, %v", description, actual, err)
	}
}

func TestPruning_KeepsARowWhileItsEventCanBeRedelivered(t *testing.T) {
	f := newPruneFixture(t)
	var noRows retention.PrunedCounts
	event := f.appendEvent("work")
	first := f.publishRow(event)
	f.consumeThrough(first)
	f.deleteRecordsThrough(first)
	f.ageAndPrune("the row is pending and can be published again", noRows)

	duplicate := f.publishRow(event)
	f.execSQL(`delete from outbox.pending`)
	f.ageAndPrune("a duplicate is still unread", retention.PrunedCounts{Outbox: 1})
	f.consumeThrough(duplicate)
	f.ageAndPrune("the log retains the event", noRows)

	f.moveGroupPast(first) // as after a crash before the offset's commit
	skipped := f.publishRow(event)
	f.consumeThrough(skipped)
	if f.GetCountedTotal() != 1 {
		t.Fatalf("the event was applied %d times", f.GetCountedTotal())
	}
	f.deleteRecordsThrough(skipped)
	f.ageAndPrune("the event cannot be redelivered", retention.PrunedCounts{Processed: 1})
}

func TestPruning_KeepsRowsForDeadLettersAndSkippedOffsets(t *testing.T) {
	f := newPruneFixture(t)
	event := f.appendEvent("work")
	f.publishRow(event)
	dead := f.publishRow(f.appendEvent("poison"))
	f.consumeThrough(dead)
	skipped := f.publishRow(event)
	f.moveGroupPast(skipped)
	f.consumeThrough(skipped)
	f.execSQL(`delete from outbox.pending`)
	f.deleteRecordsThrough(dead)
	f.ageAndPrune("a replay can deliver the duplicate", retention.PrunedCounts{Outbox: 2})
	f.deleteRecordsThrough(skipped)
	f.ageAndPrune("only the dead letter's row is needed", retention.PrunedCounts{Processed: 1})
	if outcome := testutil.QueryValue[string](t, f.Pool, `select outcome from processing.processed_events`); outcome != "dead" {
		t.Errorf("the remaining row has the outcome %s, expected dead", outcome)
	}
}

func TestPruning_TwoPrunersUnderLoad(t *testing.T) {
	const rowCount = 60_000
	f := newPruneFixture(t)
	first := f.publishRow(f.appendEvent("work"))
	f.consumeThrough(first)
	f.deleteRecordsThrough(first)
	f.execSQL(`insert into processing.processed_events select gen_random_uuid(), '2001-01-01', 0, $1, 'counter', $2, 'applied' from generate_series(1, $3)`,
		first.Partition, first.Topic, rowCount)
	lockedEventID := schemas.ID{15: 1}
	f.execSQL(`insert into processing.processed_events values ($3, '2001-01-01', 0, $1, 'counter', $2, 'applied')`, first.Partition, first.Topic, lockedEventID)
	testutil.BeginTransaction(t, f.Pool, fmt.Sprintf(`select from processing.processed_events where event_id = '%s' for update`, lockedEventID))
	testutil.RunInBackground(t, f.counter.Run)

	writtenCount := 1
	for remainingCount := rowCount; remainingCount > 0; {
		var pruners errgroup.Group
		var pruned [2]retention.PrunedCounts
		for i := range pruned {
			pruners.Go(func() (err error) { pruned[i], err = f.pruner.PruneOnce(t.Context()); return err })
		}
		done := make(chan error, 1)
		go func() { done <- pruners.Wait() }()
		for ; len(done) == 0; writtenCount++ {
			f.publishRow(f.appendEvent("work"))
		}
		testutil.RequireNoError(t, <-done)
		remainingCount -= int(pruned[0].Processed + pruned[1].Processed) // a run deletes nothing while the counter is still joining its group
	}
	testutil.WaitUntil(t, "every write to count once", func() bool { return f.GetCountedTotal() == writtenCount })
	if remainingCount := testutil.QueryValue[int](t, f.Pool, `select count(*) from processing.processed_events`); remainingCount != writtenCount+1 {
		t.Errorf("%d rows are left of %d events and one locked row", remainingCount, writtenCount)
	}
}

func TestPruning_KeyRetriedAtExpiryRunsAtMostOnceMore(t *testing.T) {
	f := newPruneFixture(t)
	f.Run("api")
	addItem := func(user string) error {
		caller := f.User(user).User
		caller.Client = f.API
		reply, err := caller.Call(t.Context(), http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Coat", "type": "coat"}, http.Header{"Idempotency-Key": {"once"}})
		return errors.Join(err, reply.Decode(nil))
	}
	testutil.RequireNoError(t, errors.Join(addItem("expired"), addItem("nearly")))
	f.execSQL(`update writes.replies set created_at = now() - case user_id when 'expired' then interval '73h' else interval '71h' end`)

	var requests errgroup.Group
	for range 8 {
		requests.Go(func() (err error) {
			for range 10 {
				err = errors.Join(err, addItem("expired"), addItem("nearly"))
			}
			return err
		})
	}
	pruned, err := f.pruner.PruneOnce(t.Context())
	testutil.RequireNoError(t, errors.Join(err, requests.Wait(), addItem("expired")))
	items := testutil.QueryValue[[]int](t, f.Pool, `select array(select count(*) from wardrobe.items group by user_id order by user_id)`)
	if pruned.Replies != 1 || fmt.Sprint(items) != "[2 1]" {
		t.Errorf("%d replies were pruned, and the users have %v items", pruned.Replies, items)
	}
}

func TestPruning_RunsInTheRelayRole(t *testing.T) {
	f := newPruneFixture(t)
	f.appendEvent("work")
	f.execSQL(`delete from outbox.pending; update outbox.events set created_at = '2001-01-01';
		update outbox.relay set leader = 'another', expires_at = 'infinity';
		insert into ops.actions (id, actor, name, request, alive_at) values (gen_random_uuid(), '', 'old', '{}', '2001-01-01'), (gen_random_uuid(), '', 'new', '{}', now())`)
	f.appendEvent("work")
	f.Run("relay")
	testutil.WaitUntil(t, "the old rows to be deleted", func() bool {
		return testutil.QueryValue[bool](t, f.Pool, `select (select count(*) from outbox.events) = 1 and array(select name from ops.actions) = '{new}'
			and (select pruned_through from outbox.settings) = '2001-01-01'`)
	})
}

func TestWindowsCheck_RejectsDurationsBelowTheMinimum(t *testing.T) {
	t.Parallel()
	testutil.RequireNoError(t, retention.Windows{}.Check())
	for _, windows := range []retention.Windows{{KeepOutbox: time.Minute}, {KeepReplies: 71 * time.Hour}, {KeepProcessed: -1}, {KeepActions: time.Hour}, {HousekeepingEvery: 1}} {
		if windows.Check() == nil {
			t.Errorf("%+v was accepted", windows)
		}
	}
}
