package recovery

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/ops/internal/userbatch"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxWarnings bounds how many rejected events a result lists.
const maxWarnings = 20

// userRecovery is the recovery of one locked user. Its counts are valid only if the transaction commits.
type userRecovery struct {
	*recoveryRun
	tx         *postgres.Tx
	userID     string
	generation int64
	origin     outbox.Origin

	restoredCount, mergeCount, retryCount int
	rejections                            []string
	isErased, needsRollback               bool
}

// recoverUsers restores the lost events of every user in the work list.
func (r *recoveryRun) recoverUsers(ctx context.Context) error {
	return userbatch.ForEach(ctx, r.Pool, userbatch.Population{outbox.ListLostRecordUserIDs}, "", nil, func(ctx context.Context, batch []string) error {
		defer r.progress.Advance(len(batch))
		// Writes wait for these locks, so each transaction locks few users.
		for userIDs := range slices.Chunk(batch, 10) {
			if err := userbatch.Bisect(ctx, userIDs, func(userIDs []string) error { return r.recoverBatch(ctx, userIDs) },
				func(_ string, err error) error { return err }); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *recoveryRun) recoverBatch(ctx context.Context, userIDs []string) error {
	var users []*userRecovery
	err := postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error {
		generations := producers.LockUsers(tx, userIDs)
		if err := tx.Flush(ctx); err != nil {
			return err
		}
		for _, userID := range userIDs {
			origin := outbox.Origin{At: producers.TruncateToMicroseconds(time.Now()), CorrelationID: "recover-" + schemas.NewID().String()}
			user := &userRecovery{recoveryRun: r, tx: tx, userID: userID, generation: generations[userID], origin: origin}
			if err := user.recoverUser(ctx); err != nil {
				return err
			}
			users = append(users, user)
		}
		return nil
	})
	if err != nil {
		return err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, user := range users {
		user.addCountsTo(&r.result)
	}
	return nil
}

func (u *userRecovery) addCountsTo(result *RecoverResult) {
	result.Restored += u.restoredCount
	result.Merged += u.mergeCount
	result.Retried += u.retryCount
	result.Warnings = append(result.Warnings, u.rejections[:min(len(u.rejections), max(0, maxWarnings-result.Rejected))]...)
	result.Rejected += len(u.rejections)
	if u.needsRollback {
		result.Disowned++
	}
	if u.isErased {
		u.addErasedUsers([]string{u.userID})
	}
}

func (u *userRecovery) recoverUser(ctx context.Context) error {
	lost, err := u.loadLostHistory(ctx)
	if err != nil || len(lost.summaries) == 0 {
		return err
	}
	highestGeneration := findHighestGeneration(lost.summaries)
	change, err := u.classifyGenerationChange(ctx, lost.summaries)
	if err != nil {
		return err
	}
	if err := u.applyGenerationChange(ctx, change, lost.summaries); err != nil {
		return err
	}
	u.needsRollback = u.needsRollback || u.request.DiscardLaterWrites

	err = lost.forEachPage(ctx, func(page []divergence.DecodedRow) error {
		var accepted []outbox.Row
		for _, row := range page {
			if change.kind == erasedAfterRestore || u.isOutdated(row) || u.request.DiscardLaterWrites && !isErasure(row) || u.rejectIfInvalid(row) {
				delete(lost.eventIDs, row.EventID)
				continue
			}
			accepted = append(accepted, row.Row)
			for _, emitter := range u.Emitters {
				emitter.Restore(u.tx, row.Event)
			}
		}
		outbox.AppendPublished(u.tx, accepted)
		return nil
	})
	if err != nil {
		return err
	}
	err = u.restoreEvents(ctx, func(visit func([]producers.LostEvent) error) error {
		return lost.forEachPage(ctx, func(page []divergence.DecodedRow) error { return visit(column.Extract(page, toLostEvent)) })
	})
	if err != nil {
		return err
	}
	if !u.request.DiscardLaterWrites {
		u.restoredCount = len(lost.eventIDs)
	}
	if u.needsRollback {
		return u.rollBackUsers(ctx, u.tx, []string{u.userID}, highestGeneration)
	}
	return nil
}

func (u *userRecovery) isOutdated(row divergence.DecodedRow) bool {
	return row.Event.Meta().Generation < u.generation
}

func toLostEvent(row *divergence.DecodedRow) producers.LostEvent {
	isRestatement := row.Event.Meta().Snapshot || divergence.IsRollbackHistory(row.Event)
	return producers.LostEvent{Event: row.Event, Idempotency: row.Idempotency, IsRestatement: isRestatement}
}

// rejectIfInvalid reports whether row is invalid. If so, the user needs a rollback, because subscribers hold the event.
func (u *userRecovery) rejectIfInvalid(row divergence.DecodedRow) bool {
	err := u.checkLostEvent(row)
	if err != nil {
		u.rejections, u.needsRollback = append(u.rejections, fmt.Sprintf("Event %s was not restored: %v", row.EventID, err)), true
	}
	return err != nil
}

func (u *userRecovery) checkLostEvent(row divergence.DecodedRow) error {
	meta, eventType := row.Event.Meta(), u.Catalog.TypeOf(row.Event)
	switch {
	case eventType == nil || !slices.ContainsFunc(eventType.Topics, func(topic schemas.Topic) bool { return topic.WithPrefix(u.Prefix) == row.Topic }):
		return fmt.Errorf("this release publishes no %.100q events to %s", meta.EventType, row.Topic)
	case meta.Generation != u.generation:
		return fmt.Errorf("its generation is %d, and no erasure has raised the user's from %d", meta.Generation, u.generation)
	case meta.AggregateVersion < 1 || meta.AggregateVersion != meta.Generation && !processors.IsReachable(meta.AggregateVersion):
		return fmt.Errorf("its aggregateVersion is %d", meta.AggregateVersion)
	}
	if err := text.CheckAll(row.Event); err != nil {
		return err
	}
	return u.Restorers.Check(row.Event)
}

// restoreEvents stores the events' state, and publishes the events that this causes.
func (u *userRecovery) restoreEvents(ctx context.Context, events producers.LostEventSource) error {
	restoration := producers.Restoration{DB: u.tx, Restorers: u.Restorers, UserID: u.userID, Now: u.origin.At}
	restateRetriesOnce := sync.OnceValue(func() error { return u.restateRetries(ctx, restoration.RetryEventIDs) })
	restoration.Publish = func(events []schemas.Event) error {
		if err := restateRetriesOnce(); err != nil {
			return err
		}
		return u.publishEvents(column.Extract(events, func(event *schemas.Event) republication { return republication{event: *event, origin: u.origin} }))
	}
	err := restoration.Run(ctx, events)
	u.mergeCount += restoration.MergeCount
	u.retryCount += len(restoration.RetryEventIDs)
	return err
}

// restateRetries turns the unpublished events of requests that ran twice into snapshots, so that subscribers count them once.
func (u *userRecovery) restateRetries(ctx context.Context, firstEventIDs []schemas.ID) error {
	if len(firstEventIDs) == 0 {
		return nil
	}
	return outbox.TakePendingRequests(ctx, u.tx, firstEventIDs, func(rows []outbox.Row) error {
		retries, err := divergence.DecodeRows(ctx, u.Decoder, rows)
		if err != nil {
			return err
		}
		for _, retry := range retries {
			retry.Event.Meta().Snapshot = true
		}
		return u.publishEvents(column.Extract(retries, toRepublication))
	})
}

func (u *userRecovery) publishEvents(events []republication) error {
	for _, e := range events {
		e.event.Meta().Generation = u.generation
	}
	return u.appendEvents(u.tx, events)
}

// republication is an event that is to be published under a fresh id.
type republication struct {
	event       schemas.Event
	origin      outbox.Origin
	idempotency string
}

func toRepublication(row *divergence.DecodedRow) republication {
	return republication{row.Event, outbox.Origin{At: row.CreatedAt, CorrelationID: row.CorrelationID, Traceparent: row.Traceparent}, row.Idempotency}
}

// appendEvents sets each row's CreatedAt to the current time, not its event's, because pruning uses that column.
func (r *recoveryRun) appendEvents(db postgres.Pipeline, events []republication) (err error) {
	var rows []outbox.Row
	now := producers.TruncateToMicroseconds(time.Now())
	for _, e := range events {
		firstIndex := len(rows)
		if rows, err = r.writer.Encode(rows, e.event, e.origin); err != nil {
			return err
		}
		for index := firstIndex; index < len(rows); index++ {
			rows[index].CreatedAt, rows[index].Idempotency = now, e.idempotency
		}
	}
	outbox.Append(db, rows)
	return nil
}
