package processors_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// observeBatches returns a counter that first calls observe, one batch at a time.
func observeBatches(name string, observe processors.Handler) processors.Processor {
	processor, mutex := newCounter(name), new(sync.Mutex)
	handler := processor.Handler
	processor.Handler = func(ctx context.Context, batch *processors.Batch, events []schemas.Event) error {
		mutex.Lock()
		defer mutex.Unlock()
		if err := observe(ctx, batch, events); err != nil {
			return err
		}
		return handler(ctx, batch, events)
	}
	return processor
}

func getOccasion(event schemas.Event) string { return event.State().(*schemas.Wear).Occasion }

func TestMember_BoundsBatchByDecompressedBytes(t *testing.T) {
	f := newFixture(t)
	const recordCount, recordBytes, maxBatchBytes = 300, 100 << 10, 4 << 20
	occasion := strings.Repeat("x", recordBytes)
	var records []*kgo.Record
	for index := range recordCount {
		records = append(records, f.newRecord(newWearEvent(occasion), fmt.Sprint("user-", index%23), 0))
	}
	f.produceRecords(records...)

	runner := f.newRunner(observeBatches("large", func(_ context.Context, _ *processors.Batch, events []schemas.Event) error {
		if byteCount := len(events) * recordBytes; byteCount > maxBatchBytes {
			t.Errorf("the handler got %d bytes, expected at most %d", byteCount, maxBatchBytes)
		}
		return nil
	}))
	testutil.RunInBackground(t, runner.Run)
	f.waitForCommitted(runner, recordCount)
	f.expectCounts("large", recordCount, 0)
}

func TestApply_SplitsBatchWhoseHandlerLoadsTooMuch(t *testing.T) {
	f := newFixture(t)
	const recordCount, maxRowCount = 40, 16
	runner := f.newRunner(observeBatches("loading", func(ctx context.Context, batch *processors.Batch, events []schemas.Event) error {
		var value []byte
		rowCount := 0
		batch.Queue(`select repeat('x', 1 << 20)::bytea from generate_series(1, $1)`, len(events)).
			Query(postgres.ForEach([]any{&value}, func() error { rowCount++; return nil }))
		err := batch.Flush(ctx)
		if rowCount > maxRowCount {
			t.Errorf("the handler loaded %d rows of 1 MiB, expected at most %d", rowCount, maxRowCount)
		}
		return err
	}))
	_, err := runner.Applier.Apply(t.Context(), f.newWearRecords(recordCount), processors.Options{})
	testutil.RequireNoError(t, err)
	f.expectCounts("loading", recordCount, 0)
}

func TestMember_AppliesOtherUsersDuringRebuild(t *testing.T) {
	t.Parallel()
	t.Run("within maxDeferredBytes", func(t *testing.T) { testRebuildWithLiveEvents(t, 0) })
	t.Run("above maxDeferredBytes", func(t *testing.T) { testRebuildWithLiveEvents(t, 100<<10) })
}

func testRebuildWithLiveEvents(t *testing.T, paddingBytes int) {
	f := newFixture(t)
	const roundCount, heavyCount, otherCount = 4, 30, 46
	var appliedOrder []string
	processor := observeBatches("deferring", func(_ context.Context, _ *processors.Batch, events []schemas.Event) error {
		for _, event := range events {
			if event.Meta().UserID == "heavy" {
				appliedOrder = append(appliedOrder, strings.TrimSpace(getOccasion(event)))
			}
		}
		return nil
	})
	processor.Converges = true
	runner := f.newRunner(processor)

	locked, release := make(chan struct{}), make(chan struct{})
	stopRebuild := testutil.RunInBackground(t, func(ctx context.Context) {
		_, _ = runner.Rebuilder.Rebuild(ctx, []string{"heavy"}, func(ctx context.Context, db processors.Pipeline, _ []string, _ func([]schemas.Event) error) ([]schemas.Event, error) {
			close(locked)
			for {
				select {
				case <-release:
					return nil, nil
				default:
					db.Queue(`select pg_sleep(0.05)`)
					if err := db.Flush(ctx); err != nil {
						return nil, err
					}
				}
			}
		}, false)
	})
	defer stopRebuild()
	<-locked

	var expectedOrder []string
	stopMember := testutil.RunInBackground(t, runner.Run)
	for round := range roundCount {
		var records []*kgo.Record
		for range heavyCount {
			occasion := fmt.Sprint(len(expectedOrder))
			expectedOrder = append(expectedOrder, occasion)
			records = append(records, f.newRecord(newWearEvent(occasion+strings.Repeat(" ", paddingBytes)), "heavy", 0))
		}
		f.produceRecords(append(records, f.newWearRecords(otherCount)...)...)
		testutil.WaitUntil(t, "the other users' events", func() bool {
			return testutil.QueryValue[int](t, f.pool, `select coalesce(sum(n), 0) from counts`) == (round+1)*otherCount
		})
		position := testutil.QueryValue[int64](t, f.pool, `select coalesce(max(next_offset), 0) from processing.positions where partition = $1`, records[0].Partition)
		if position > 0 {
			t.Fatalf("the position of partition %d is %d, past a deferred record", records[0].Partition, position)
		}
		if round == 0 { // a new member must read the deferred records again
			stopMember()
			stopMember = testutil.RunInBackground(t, runner.Run)
		}
	}

	close(release)
	const recordCount = roundCount * (heavyCount + otherCount)
	f.waitForCommitted(runner, recordCount)
	stopMember()
	f.expectCounts("deferring", recordCount, 0)
	if !slices.Equal(appliedOrder, expectedOrder) {
		t.Errorf("the deferred events were applied as %v, expected %v", appliedOrder, expectedOrder)
	}
}
