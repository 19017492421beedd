package processors

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/processors/store"
)

// Eraser deletes a user's data from a processor when the user's generation rises.
type Eraser struct{ *instance }

// DeleteUserData queues what the first event of each user's new generation would do: it deletes their rows and their
// dead letters, and makes the processor skip older records. So an erasure in the processor's database need not wait for its event.
func (e *Eraser) DeleteUserData(db Pipeline, newGenerations map[string]int64) {
	e.queueErasures(db, newGenerations, nil)
}

// advanceGenerations raises each user in locked to their highest generation among deliveries, and erases those who rose.
func (e *Eraser) advanceGenerations(db Pipeline, locked store.LockedUsers, deliveries []*delivery) {
	newGenerations, erasedAt := map[string]int64{}, map[string]*time.Time{}
	for _, d := range deliveries {
		if d.event == nil || d.hasInvalidEnvelope {
			continue
		}
		if meta := d.event.Meta(); meta.Generation > locked.Generations[meta.UserID] {
			locked.Generations[meta.UserID], newGenerations[meta.UserID], erasedAt[meta.UserID] = meta.Generation, meta.Generation, &meta.OccurredAt
			delete(locked.AnnouncedCounts, meta.UserID)
		}
	}
	e.queueErasures(db, newGenerations, erasedAt)
}

// queueErasures takes the start of each new generation from erasedAt; a missing entry means now.
func (e *Eraser) queueErasures(db Pipeline, newGenerations map[string]int64, erasedAt map[string]*time.Time) {
	if len(newGenerations) == 0 {
		return
	}
	userIDs := slices.Sorted(maps.Keys(newGenerations))
	store.QueueRaiseGenerations(db, e.processor.Name, newGenerations, erasedAt)
	store.QueueSkipUserDeadLetters(db, e.processor.Name, userIDs)
	for _, table := range e.processor.listUserTables() {
		db.Queue(`delete from `+table+` where user_id = any($1)`, userIDs)
	}
}

// markErasedMalformed sets predatesErasure. A malformed record has no readable generation, so its timestamp decides.
func (e *Eraser) markErasedMalformed(ctx context.Context, db Pipeline, deliveries []*delivery) error {
	var malformed []*delivery
	for _, d := range deliveries {
		if d.event == nil && d.getUserID() != "" {
			malformed = append(malformed, d)
		}
	}
	if len(malformed) == 0 {
		return nil
	}
	erasureTimes := store.QueueLoadErasureTimes(db, e.processor.Name, listUserIDs(malformed))
	if err := db.Flush(ctx); err != nil {
		return err
	}
	for _, d := range malformed {
		if erasedAt, wasErased := erasureTimes[d.getUserID()]; wasErased {
			d.predatesErasure = !d.record.Timestamp.After(erasedAt)
		}
	}
	return nil
}
