package processors_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/producers/outbox/outboxtest"
	"github.com/outfitguru/outfitguru/schemas"
)

type batchFunc func(context.Context, *processors.Batch) error

// newCounterWithHook returns a counter that calls hook after queueing its statements, once for each event with the occasion.
func newCounterWithHook(name, occasion string, hook batchFunc) processors.Processor {
	processor := newCounter(name)
	countEvents := processor.Handler
	processor.Handler = func(ctx context.Context, batch *processors.Batch, events []schemas.Event) error {
		err := countEvents(ctx, batch, events)
		for _, event := range events {
			if wear, isWear := event.State().(*schemas.Wear); isWear && wear.Occasion == occasion && err == nil {
				err = hook(ctx, batch)
			}
		}
		return err
	}
	return processor
}

func decodeTruncatedJSON() error { return json.NewDecoder(strings.NewReader(`{"a":`)).Decode(new(any)) }

func emitEvent(event schemas.Event) batchFunc {
	return func(_ context.Context, batch *processors.Batch) error {
		batch.Emit(event)
		return nil
	}
}

func queueStatement(flush bool, argument any, callback func(pgx.Row) error) batchFunc {
	return func(ctx context.Context, batch *processors.Batch) error {
		query := batch.Queue(`select $1::integer`, argument)
		if callback != nil {
			query.QueryRow(callback)
		}
		if flush {
			return batch.Flush(ctx)
		}
		return nil
	}
}

func TestHandler_PermanentErrorBecomesDeadLetter(t *testing.T) {
	f := newFixture(t)
	outboxtest.Setup(t, f.pool, f.prefix)
	type unregisteredEvent struct{ schemas.Envelope }
	panicInCallback := func(pgx.Row) error { panic("in a callback") }
	failInCallback := func(pgx.Row) error { return decodeTruncatedJSON() }
	for name, test := range map[string]struct {
		hook          batchFunc
		expectedError string
	}{
		"bad_url": {func(context.Context, *processors.Batch) error {
			_, err := url.Parse("http://[::1/" + f.prefix)
			return err
		}, "missing ']' in host"},
		"missing_file": {func(context.Context, *processors.Batch) error {
			_, err := os.ReadFile(filepath.Join(t.TempDir(), "missing"))
			return err
		}, "no such file"},
		"truncated_json":         {func(context.Context, *processors.Batch) error { return decodeTruncatedJSON() }, "unexpected EOF"},
		"flushed_callback_error": {queueStatement(true, 1, failInCallback), "unexpected EOF"},
		"queued_callback_error":  {queueStatement(false, 1, failInCallback), "unexpected EOF"},
		"flushed_callback_panic": {queueStatement(true, 1, panicInCallback), "panic: in a callback"},
		"queued_callback_panic":  {queueStatement(false, 1, panicInCallback), "panic: in a callback"},
		"flushed_bad_argument":   {queueStatement(true, int64(1)<<40, nil), "greater than maximum value"},
		"queued_bad_argument":    {queueStatement(false, int64(1)<<40, nil), "greater than maximum value"},
		"emit_unregistered":      {emitEvent(&unregisteredEvent{schemas.Envelope{UserID: "ada"}}), "unregisteredEvent: it is not a registered event type"},
		"emit_nil":               {emitEvent(nil), "cannot publish <nil>"},
		"emit_nil_pointer":       {emitEvent((*schemas.OutfitWorn)(nil)), "cannot publish a nil *schemas.OutfitWorn"},
	} {
		processor := newCounterWithHook(name, "faulty", test.hook)
		processor.Emits = true
		runner, err := processors.New(processor, f.config)
		testutil.RequireNoError(t, err)
		testutil.RequireNoError(t, runner.Migrator.Migrate(t.Context()))

		_, err = runner.Applier.Apply(t.Context(), append(f.newWearRecords(2), f.newRecord(newWearEvent("faulty"), "ada", 0)), processors.Options{})
		if err != nil {
			t.Errorf("%s was treated as an outage: %v", name, err)
			continue
		}
		f.expectCounts(name, 2, 1)
		actual := testutil.QueryValue[string](t, f.pool, `select error from processing.dead_letters where consumer = $1`, name)
		if !strings.Contains(actual, test.expectedError) {
			t.Errorf("%s: the dead letter's error is %q, expected %q", name, actual, test.expectedError)
		}
	}
}

func TestHandler_PostgresOutageIsTransientHoweverItIsWrapped(t *testing.T) {
	f := newFixture(t)
	wrappers := map[string]func(error) error{
		"plain":     func(err error) error { return err },
		"wrapped":   func(err error) error { return fmt.Errorf("store: %w", err) },
		"flattened": func(err error) error { return fmt.Errorf("store: %s", err.Error()) },
		"permanent": processors.Permanent,
	}
	testutil.BeginTransaction(t, f.pool, `lock table constraint_checks`)
	for faultName, sql := range map[string]string{
		"terminated": `select pg_terminate_backend(pg_backend_pid())`,
		"locked":     `select set_config('lock_timeout', '1ms', true) is null or query_to_xml('table constraint_checks', false, false, '') is null`,
	} {
		for wrapperName, wrapError := range wrappers {
			name, faultActive := faultName+"_"+wrapperName, true
			runner, err := processors.New(newCounterWithHook(name, "", func(ctx context.Context, batch *processors.Batch) error {
				if !faultActive {
					return nil
				}
				batch.Queue(sql).QueryRow(func(row pgx.Row) error { return row.Scan(new(bool)) })
				return wrapError(batch.Flush(ctx))
			}), f.config)
			testutil.RequireNoError(t, err)
			testutil.RequireNoError(t, runner.Migrator.Migrate(t.Context()))

			records := f.newWearRecords(1)
			counts, err := runner.Applier.Apply(t.Context(), records, processors.Options{DeadLetterAllFailures: true})
			if err == nil {
				t.Errorf("%s: expected an outage, got %+v", name, counts)
			}
			f.expectCounts(name, 0, 0)
			faultActive = false
			_, err = runner.Applier.Apply(t.Context(), records, processors.Options{})
			testutil.RequireNoError(t, err)
			f.expectCounts(name, 1, 0)
		}
	}
}

func TestHandler_TransientErrorHoldsOffsets(t *testing.T) {
	f := newFixture(t)
	path := filepath.Join(t.TempDir(), "rates")
	runner := f.newRunner(newCounterWithHook("counter", "", func(context.Context, *processors.Batch) error {
		_, err := os.ReadFile(path)
		return processors.Transient(err)
	}))
	f.produceRecords(f.newWearRecords(3)...)
	testutil.RunInBackground(t, runner.Run)
	f.waitForLastError("no such file")
	f.expectCounts("counter", 0, 0)
	testutil.RequireNoError(t, os.WriteFile(path, nil, 0o600))
	f.waitForCommitted(runner, 3)
	f.expectCounts("counter", 3, 0)
}

// The sleeps in the next two tests are the handler's work. Each exceeds the idle-in-transaction timeout of 10 s in total.

func TestHandler_SlowOnBacklogCommitsInSmallBatches(t *testing.T) {
	const recordCount = 2200
	f := newFixture(t)
	var records []*kgo.Record
	for range recordCount {
		records = append(records, f.newRecord(newWearEvent(""), "ada", 0))
	}
	f.produceRecords(records...)
	runner := f.newRunner(newCounterWithHook("counter", "", func(context.Context, *processors.Batch) error {
		time.Sleep(5 * time.Millisecond)
		return nil
	}))
	testutil.RunInBackground(t, runner.Run)

	testutil.WaitUntil(t, "a first offset commit", func() bool { return f.sumCommittedOffsets(runner) > 0 })
	if f.sumCommittedOffsets(runner) == recordCount {
		t.Error("the whole backlog was one batch")
	}
	f.waitForCommitted(runner, recordCount)
	f.expectCounts("counter", recordCount, 0)
}

func TestHandler_SlowEventOutlastsIdleTimeout(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner(newCounterWithHook("counter", "", func(context.Context, *processors.Batch) error {
		time.Sleep(11 * time.Second)
		return nil
	}))
	_, err := runner.Applier.Apply(t.Context(), f.newWearRecords(1), processors.Options{})
	testutil.RequireNoError(t, err)
	f.expectCounts("counter", 1, 0)
}

func TestHandler_UnresponsiveProcessLosesItsLocks(t *testing.T) {
	f := newFixture(t)
	var frozen atomic.Bool
	released := make(chan struct{})
	runner := f.newRunner(newCounterWithHook("counter", "", func(context.Context, *processors.Batch) error {
		f.postgresProxy.SetDelay(time.Hour)
		frozen.Store(true)
		<-released
		return nil
	}))
	records := f.newWearRecords(1)
	var applying sync.WaitGroup
	ctx, cancel := context.WithCancel(t.Context())
	applying.Go(func() { _, _ = runner.Applier.Apply(ctx, records, processors.Options{}) })
	defer func() {
		cancel()
		close(released)
		f.postgresProxy.Cut()
		applying.Wait()
	}()
	testutil.WaitUntil(t, "the handler to start", frozen.Load)

	f.config.DB = f.pool
	replacement := f.newRunner(newCounter("counter"))
	testutil.WaitUntil(t, "another process to apply the event", func() bool {
		counts, err := replacement.Applier.Apply(t.Context(), records, processors.Options{})
		return err == nil && counts.Applied == 1
	})
}
