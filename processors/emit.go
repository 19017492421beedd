package processors

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// emitter writes the events that a handler emits to the outbox.
type emitter struct {
	*instance
	// writer is nil until openOutbox succeeds, and always for a processor that does not declare Emits.
	writer atomic.Pointer[outbox.Writer]
}

// openOutbox must be called before the transaction begins, so that a batch never needs two connections at once.
func (e *emitter) openOutbox(ctx context.Context) error {
	if !e.processor.Emits || e.writer.Load() != nil {
		return nil
	}
	writer, err := outbox.Open(ctx, e.config.DB, e.config.Catalog)
	if err == nil {
		e.writer.Store(&writer)
	}
	return err
}

// queueEmitted appends batch.Emitted to the outbox, each event with the correlation id and the trace of its cause.
// generations must hold the locked users.
func (e *emitter) queueEmitted(tx *postgres.Tx, batch *Batch, causes []*delivery, generations map[string]int64) error {
	if len(batch.Emitted) == 0 {
		return nil
	}
	writer := e.writer.Load()
	if writer == nil {
		return fmt.Errorf("%s called Batch.Emit, but does not declare Emits", e.processor.Name)
	}
	causesByID, lastCauseByUser := map[schemas.ID]*delivery{}, map[string]*delivery{}
	for _, cause := range causes {
		causesByID[cause.id], lastCauseByUser[cause.event.Meta().UserID] = cause, cause
	}

	var rows []outbox.Row
	defaultOrigin := outbox.Origin{At: time.Now(), CorrelationID: schemas.NewID().String()}
	for _, event := range batch.Emitted {
		err := e.config.Catalog.CheckPublishable(event)
		if err != nil {
			return err
		}
		meta, origin := event.Meta(), defaultOrigin
		generation, isLocked := generations[meta.UserID]
		if !isLocked {
			// The message omits the user id: it would be stored in another user's dead letter, and survive an erasure.
			return fmt.Errorf("%s emitted a %T whose UserID is not in the batch", e.processor.Name, event)
		}
		cause := lastCauseByUser[meta.UserID]
		if meta.CausationID != nil && causesByID[*meta.CausationID] != nil {
			cause = causesByID[*meta.CausationID]
		}
		meta.Generation, meta.CausationID = generation, nil
		if cause != nil {
			meta.CausationID = &cause.id
			origin.CorrelationID = cause.event.Meta().CorrelationID
			origin.Traceparent = cause.getTraceparent()
		}
		rows, err = writer.Encode(rows, event, origin)
		if err != nil {
			return err
		}
	}
	store.QueueSaveAnnouncedCounts(tx, e.processor.Name, batch.newAnnouncedCounts)
	outbox.Append(tx, rows)
	tx.AfterCommit(outbox.NotifySQL)
	return nil
}
