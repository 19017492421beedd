package processors

import (
	"context"
	"io/fs"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Processor describes one consumer.
type Processor struct {
	// Name consists of lower-case letters, digits and underscores. It names the group and the dead-letter topic.
	Name string
	// Topics are consumed concurrently, except by a replay, which reads them in this order.
	Topics  []schemas.Topic
	Handler Handler

	// Migrations, if set, has a directory "migrations" of goose files.
	Migrations fs.FS
	// Tables hold what the processor derives from events. Each has a user_id column, by which erasure and rebuilds clear it.
	// [Migrator.Migrate] fails if Migrations create a table with that column which is neither here nor in PreservedTables.
	Tables []string
	// PreservedTables are like Tables, but a rebuild does not clear them: they hold emitted state, and logs.
	PreservedTables []string
	// AnnouncedTable names the one of PreservedTables that has a row for each aggregate whose version comes from [Batch.NextVersion].
	AnnouncedTable string
	// Reconcile, if set, recomputes the processor's totals over all users from their rows, and reports whether they differed.
	// A full rebuild ends with it, in its own transaction. It runs concurrently with live batches, but never with itself.
	Reconcile func(ctx context.Context, db Pipeline) (differed bool, err error)

	// Converges declares that the state depends only on the set of events, so that applying one again is harmless,
	// and that snapshots can refill Tables. Only such a processor can be rebuilt.
	Converges bool
	// Emits declares that the handler calls [Batch.Emit], which needs the outbox in the same database.
	Emits bool
	// Output describes the emitted events, if Emits is set.
	Output Output
}

// Handler applies deduplicated events. One user's events from one topic are in order.
// It may be called for several batches concurrently, and again for the same events if their transaction failed.
//
// A Postgres outage during the batch, and an error marked by [Transient], are retried indefinitely. Any other error is
// permanent whatever its type, as is a panic or a run of over a minute: the batch is bisected to isolate the failing events.
type Handler func(ctx context.Context, batch *Batch, events []schemas.Event) error

// Handle builds a handler from translate, which converts an event to the processor's own type or returns false to
// skip it, and apply, which applies the results.
func Handle[Fact any](translate func(schemas.Event) (Fact, bool), apply func(context.Context, *Batch, []Fact) error) Handler {
	return func(ctx context.Context, batch *Batch, events []schemas.Event) error {
		facts := make([]Fact, 0, len(events))
		for _, event := range events {
			if fact, isRelevant := translate(event); isRelevant {
				facts = append(facts, fact)
			} else {
				batch.Skip(event)
			}
		}
		if len(facts)+len(batch.Rebuilt)+len(batch.Refilled)+len(batch.RecountUserIDs) == 0 {
			return nil
		}
		return apply(ctx, batch, facts)
	}
}

// Pipeline runs statements in order, many per round trip. It exports an internal interface with two methods:
//
//	// Queue adds a statement. To read its result, set a callback on the returned query.
//	Queue(sql string, args ...any) *pgx.QueuedQuery
//	// Flush runs the queued statements and their callbacks.
//	Flush(ctx context.Context) error
//
// Statements that a handler leaves queued are sent with the commit.
type Pipeline = postgres.Pipeline

// Batch is a handler's transaction. It holds the lock of each user who has an event in it.
type Batch struct {
	Pipeline
	// Rebuilt lists the users whose Tables were cleared for this batch, which has every event needed to fill them.
	// A processor that emits compares everything that it has emitted for them with what it now derives.
	Rebuilt []string
	// IsPartial is set for each page of a rebuild that is too large for one batch. The handler applies the events like
	// live ones, and emits nothing. A last batch follows in the same transaction, with Refilled and no events.
	IsPartial bool
	// Refilled lists the users whose Tables partial batches have filled. A processor that emits treats them as Rebuilt.
	Refilled []string
	// RecountUserIDs lists the users who first appear in this batch of a replay that reapplies. A processor that keeps running
	// sums recomputes theirs from its stored rows. A replay that commits lists each user once, so its cost is not quadratic.
	RecountUserIDs []string
	// Emitted holds the events passed to Emit.
	Emitted []schemas.Event

	skippedIDs []schemas.ID
	budget     memoryBudget
	// announcedCounts holds each user's stored count before the batch, and newAnnouncedCounts the changed ones.
	announcedCounts, newAnnouncedCounts map[string]int64
}

// Skip records event as skipped instead of applied.
func (b *Batch) Skip(event schemas.Event) { b.skippedIDs = append(b.skippedIDs, event.Meta().EventID) }

// Emit publishes an event if the batch commits. The caller sets its UserID, AggregateID and AggregateVersion.
// Its CausationID, if left nil, becomes the id of the user's last event in the batch.
func (b *Batch) Emit(event schemas.Event) { b.Emitted = append(b.Emitted, event) }
