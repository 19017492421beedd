package recovery

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/userdata"
	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxErasureStep separates a generation that erasures reached, incrementing by 1, from one that a rollback took from the clock.
const maxErasureStep = 1000

// isErasure is false for a snapshot, which may only mark a recovery that erased nobody.
func isErasure(row divergence.DecodedRow) bool {
	_, isUserErased := row.Event.(*schemas.UserErased)
	return isUserErased && !row.Event.Meta().Snapshot
}

func findHighestGeneration(lost []lostSummary) int64 {
	return slices.Max(column.Extract(lost, func(s *lostSummary) int64 { return s.generation }))
}

func (u *userRecovery) restoreErasedKeys(erased []lostSummary) {
	producers.RestoreErasedKeys(u.tx, u.userID, column.Extract(erased, func(s *lostSummary) string { return s.idempotency }))
}

// generationChange is what a user's lost events mean for the user's generation.
type generationChange struct {
	kind generationChangeKind
	// generation is the highest one that a lost event announces, and since the time of the first announcement.
	generation int64
	since      time.Time
}

type generationChangeKind int

const (
	generationUnchanged generationChangeKind = iota
	// erasedAfterRestore means that a new erasure supersedes every lost event. Its generation may be no higher than theirs.
	erasedAfterRestore
	// erasureLost means that the restore undid an erasure.
	erasureLost
	// rollbackLost means that the restore undid an earlier recovery's rollback.
	rollbackLost
)

// classifyGenerationChange compares the lost generation announcements with the writes that followed the restore. It changes nothing.
func (u *userRecovery) classifyGenerationChange(ctx context.Context, lost []lostSummary) (generationChange, error) {
	// Each topic announces a generation before using it, so an unannounced one is another producer's, unless the announcement has expired.
	mayLackAnnouncements := u.damage.MayLackLaterRecords
	announcements := slices.DeleteFunc(slices.Clone(lost), func(s lostSummary) bool {
		isRaised := s.generation > u.generation
		return !s.isErasure && (!isRaised || !s.isUserErased && !mayLackAnnouncements)
	})
	if len(announcements) == 0 {
		return generationChange{}, nil
	}
	change := generationChange{generation: findHighestGeneration(announcements), since: announcements[0].createdAt}

	isRetry := func(row divergence.DecodedRow) bool {
		return row.Idempotency != "" && slices.ContainsFunc(announcements, func(s lostSummary) bool { return s.idempotency == row.Idempotency })
	}
	var hasRetry, hasErasure bool
	err := u.forEachOutboxPage(ctx, change.since, func(page []divergence.DecodedRow) error {
		hasRetry, hasErasure = hasRetry || slices.ContainsFunc(page, isRetry), hasErasure || slices.ContainsFunc(page, isErasure)
		return nil
	})

	switch {
	case hasErasure && !hasRetry:
		change.kind = erasedAfterRestore
	case change.generation == u.generation:
		change.kind = generationUnchanged
	case slices.ContainsFunc(announcements, func(s lostSummary) bool { return s.isErasure }),
		mayLackAnnouncements && change.generation-u.generation < maxErasureStep:
		change.kind = erasureLost
	default:
		change.kind = rollbackLost
	}
	return change, err
}

func (u *userRecovery) applyGenerationChange(ctx context.Context, change generationChange, lost []lostSummary) error {
	switch change.kind {
	case erasedAfterRestore:
		u.needsRollback = true
		u.restoreErasedKeys(lost)
	case erasureLost:
		u.generation, u.isErased = change.generation, true
		return u.repeatErasure(ctx, lost, change.since)
	case rollbackLost:
		u.generation, u.needsRollback = change.generation, true // repeated, because it may have been published only in part
	}
	return nil
}

// forEachOutboxPage visits the user's outbox rows that were created after since. It does not see what visit changes.
func (u *userRecovery) forEachOutboxPage(ctx context.Context, since time.Time, visit func([]divergence.DecodedRow) error) error {
	return outbox.ForEachRowPage(ctx, u.tx, []string{u.userID}, since, func(rows []outbox.Row) error {
		page, err := divergence.DecodeRows(ctx, u.Decoder, rows)
		if err != nil {
			return err
		}
		return visit(page)
	})
}

// repeatErasure erases the user again, and preserves the writes after erasedAt that do not depend on erased data.
// It holds one page of those writes at a time, and the ids of all.
func (u *userRecovery) repeatErasure(ctx context.Context, lost []lostSummary, erasedAt time.Time) error {
	// The erasure deletes the outbox rows, so it runs once the cursor is open: the cursor's snapshot still has them.
	eraseOnce := sync.OnceValue(func() error { return u.eraseUser(ctx, lost) })
	isSelfContained := u.Restorers.NewSelfContainedFilter()
	isRepublished := map[schemas.ID]bool{}
	err := u.forEachOutboxPage(ctx, erasedAt, func(page []divergence.DecodedRow) error {
		if err := eraseOnce(); err != nil {
			return err
		}
		page = slices.DeleteFunc(page, func(row divergence.DecodedRow) bool {
			return !u.Restorers.Handles(row.Event) || repair.IsBackfill(row.Event) || !isSelfContained(row.Event)
		})
		err := u.publishEvents(column.Extract(page, toRepublication))
		for _, row := range page {
			isRepublished[row.Event.Meta().EventID] = true // publish has assigned a new id
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := eraseOnce(); err != nil { // if there was no page
		return err
	}
	return u.restoreEvents(ctx, func(visit func([]producers.LostEvent) error) error {
		return u.forEachOutboxPage(ctx, time.Time{}, func(page []divergence.DecodedRow) error {
			page = slices.DeleteFunc(page, func(row divergence.DecodedRow) bool { return !isRepublished[row.EventID] })
			return visit(column.Extract(page, toLostEvent))
		})
	})
}

// eraseUser erases the user so that their generation becomes u.generation, and announces that on the topics that lack the lost announcement.
func (u *userRecovery) eraseUser(ctx context.Context, lost []lostSummary) error {
	producers.SetGeneration(u.tx, u.userID, u.generation-1)
	userData := userdata.Service{Owners: u.WriteModules, Runners: u.Runners}
	call := &producers.Call{Request: producers.Request{UserID: u.userID, CorrelationID: u.origin.CorrelationID, DedicatedTx: true,
		Run: func(w *producers.TxContext) (producers.Result, error) {
			userData.Erase(w)
			return producers.Result{}, nil
		}}}
	announcements, err := producers.ExecuteBatch(ctx, u.tx, u.writer, u.origin.At, []*producers.Call{call})
	if err = cmp.Or(err, call.Err); err != nil {
		return err
	}
	outbox.Append(u.tx, slices.DeleteFunc(announcements, func(announcement outbox.Row) bool {
		return slices.ContainsFunc(lost, func(s lostSummary) bool {
			return s.topic == announcement.Topic && s.eventType == announcement.Type && s.generation >= u.generation
		})
	}))
	u.restoreErasedKeys(slices.DeleteFunc(slices.Clone(lost), func(s lostSummary) bool { return s.generation >= u.generation }))
	return nil
}
