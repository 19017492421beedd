// Package processortest tests a processor on real Postgres, without a broker. [Harness] applies events, and [Converges]
// checks order independence on random histories of OutfitGuru's events.
package processortest

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/outbox/outboxtest"
	"github.com/outfitguru/outfitguru/schemas"
)

// Harness is one processor on its own database.
type Harness struct {
	Pool   *pgxpool.Pool
	Runner *processors.Runner

	t            testing.TB
	writer       outbox.Writer
	lastOutboxID int64
}

// New migrates a fresh database for the processor.
func New(t testing.TB, processor processors.Processor) *Harness {
	t.Helper()
	pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
	h := &Harness{Pool: pool, t: t, writer: outboxtest.Setup(t, pool, schemas.DefaultPrefix)}
	var err error
	h.Runner, err = processors.New(processor, processors.Config{DB: pool, Schemas: outbox.Schemas{Pool: pool}})
	testutil.RequireNoError(h.t, err)
	testutil.RequireNoError(h.t, h.Runner.Migrator.Migrate(t.Context()))
	return h
}

// Records encodes those of the events that are on the processor's topics. An event without an id is given one.
func (h *Harness) Records(events ...schemas.Event) (records []*kgo.Record) {
	h.t.Helper()
	for _, event := range h.filterSubscribed(events) {
		meta := event.Meta()
		if meta.EventID.IsZero() {
			meta.EventID, meta.OccurredAt = schemas.NewID(), time.Now()
		}
		value, err := h.writer.Encoder.Encode(event)
		testutil.RequireNoError(h.t, err)
		records = append(records, &kgo.Record{Topic: schemas.DefaultCatalog.TypeOf(event).Topics[0].WithPrefix(h.writer.Prefix), Key: []byte(meta.UserID), Value: value})
	}
	return records
}

func (h *Harness) filterSubscribed(events []schemas.Event) []schemas.Event {
	return slices.DeleteFunc(slices.Clone(events), func(event schemas.Event) bool {
		return !slices.ContainsFunc(schemas.DefaultCatalog.TypeOf(event).Topics, func(topic schemas.Topic) bool {
			return slices.Contains(h.Runner.Processor().Topics, topic)
		})
	})
}

// Apply runs the events as one batch, and fails the test if one becomes a dead letter.
func (h *Harness) Apply(events ...schemas.Event) {
	h.t.Helper()
	h.applyWithOptions(events, processors.Options{})
}

// Reapply runs the events again as one repair, in batches of batchSize.
func (h *Harness) Reapply(batchSize int, events ...schemas.Event) {
	h.t.Helper()
	options := processors.Options{Reapply: true, RepairID: schemas.NewID()}
	for batch := range slices.Chunk(events, batchSize) {
		h.applyWithOptions(batch, options)
	}
}

func (h *Harness) applyWithOptions(events []schemas.Event, options processors.Options) {
	h.t.Helper()
	counts, err := h.Runner.Applier.Apply(h.t.Context(), h.Records(events...), options)
	testutil.RequireNoError(h.t, err)
	if counts.Dead > 0 {
		letters, err := store.ListUncopiedDeadLetters(h.t.Context(), h.Pool, h.Runner.Processor().Name, math.MaxInt32)
		testutil.RequireNoError(h.t, err)
		h.t.Fatalf("dead letters: %q", column.Extract(letters, func(letter *store.DeadLetter) string { return letter.Error }))
	}
}

// Rebuild recomputes the users from what a snapshot would hold after the events, and returns those who changed.
func (h *Harness) Rebuild(userIDs []string, events []schemas.Event) []string {
	h.t.Helper()
	return h.RebuildInPages(userIDs, events, math.MaxInt)
}

// RebuildInPages is Rebuild from a snapshot that has pageSize events in each page.
func (h *Harness) RebuildInPages(userIDs []string, events []schemas.Event, pageSize int) []string {
	h.t.Helper()
	snapshot := func(_ context.Context, _ processors.Pipeline, _ []string, visit func([]schemas.Event) error) ([]schemas.Event, error) {
		remaining := h.filterSubscribed(buildSnapshot(events))
		for ; len(remaining) > pageSize; remaining = remaining[pageSize:] {
			if err := visit(remaining[:pageSize]); err != nil {
				return nil, err
			}
		}
		return remaining, nil
	}
	changed, err := h.Runner.Rebuilder.Rebuild(h.t.Context(), userIDs, snapshot, false)
	testutil.RequireNoError(h.t, err)
	return changed
}

// Emitted returns the events that the processor has emitted since the last call.
func (h *Harness) Emitted() []schemas.Event {
	h.t.Helper()
	var events []schemas.Event
	events, h.lastOutboxID = outboxtest.EventsAfter(h.t, h.Pool, h.lastOutboxID)
	return events
}

// Rows returns every row of the processor's Tables as text, in a fixed order.
func (h *Harness) Rows() (rows []string) {
	h.t.Helper()
	for _, table := range h.Runner.Processor().Tables {
		rows = append(rows, h.queryStrings(fmt.Sprintf(`select '%s ' || t::text from %[1]s t order by 1`, table))...)
	}
	return rows
}

func (h *Harness) queryStrings(sql string) []string {
	h.t.Helper()
	rows, _ := h.Pool.Query(h.t.Context(), sql)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	testutil.RequireNoError(h.t, err)
	return texts
}
