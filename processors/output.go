package processors

import (
	"context"

	"github.com/outfitguru/outfitguru/schemas"
)

// Output describes the events that a processor emits. Consistency tokens, traces, backfills, rebuilds of downstream
// processors and recovery use it. The runner does not.
type Output struct {
	// Topics are those of the emitted events. No other module may publish to them.
	Topics []schemas.Topic
	// Snapshot passes to visit the latest event of each aggregate of userIDs, with its UserID, AggregateID and
	// AggregateVersion set, in pages of bounded size. byteCount is the stored size of a page. db is in a transaction.
	Snapshot func(ctx context.Context, db Pipeline, userIDs []string, visit func(page []schemas.Event, byteCount int) error) error
	// Restore queues the statements that store an emitted event which Kafka holds and a restored database lacks.
	Restore func(db Pipeline, event schemas.Event)
}
