package consistency

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// stageWait is one read's wait for one processor. The watcher owns it until it sends on done.
type stageWait struct {
	user                store.ConsumerUser
	token               int64
	startedAt, deadline time.Time
	done                chan error

	pending            []topicTarget
	isBehindDeadLetter bool
}

// topicTarget is the user's last outbox row on topic whose id is at most maxID.
type topicTarget struct {
	wait      *stageWait
	topic     string
	maxID     int64
	isDerived bool
}

// newStageWait is called once the upstream processors have caught up, so the last derived row at the first check
// is the one to wait for.
func newStageWait(stage Stage, userID string, token int64, deadline time.Time) *stageWait {
	wait := &stageWait{
		user: store.ConsumerUser{Consumer: stage.Name, UserID: userID}, token: token,
		startedAt: time.Now(), deadline: deadline, done: make(chan error, 1),
	}
	for _, topic := range stage.Written {
		wait.pending = append(wait.pending, topicTarget{wait, topic, token, false})
	}
	for _, topic := range stage.Derived {
		wait.pending = append(wait.pending, topicTarget{wait, topic, math.MaxInt64, true})
	}
	return wait
}

// dependsOn reports whether the read is stale while the event of row is dead-lettered.
// A pruned row has the id 0: it is older than the retained rows, so every token covers it.
func (t topicTarget) dependsOn(row outbox.RowRef) bool {
	return row.ID <= t.wait.token || t.isDerived && row.Topic == t.topic
}

// progressCheck is one check of a set of targets. Its slices have one element for each target.
type progressCheck struct {
	targets   []topicTarget
	lastRows  []outbox.RowRef
	isHandled []bool
	// deadEventIDs holds any one dead-lettered event of the target's user and processor, or nil.
	deadEventIDs []*schemas.ID
}

// checkProgress removes the handled targets from each wait. It reads one snapshot, in two round trips unless a user has dead letters.
func checkProgress(pool *pgxpool.Pool, waits []*stageWait) error {
	// No request's context applies: cancelling one read must not fail the others.
	ctx, cancel := context.WithTimeout(context.Background(), WaitTimeout)
	defer cancel()
	var check progressCheck
	for _, wait := range waits {
		check.targets, wait.pending = append(check.targets, wait.pending...), wait.pending[:0]
	}
	if err := postgres.ReadSnapshot(ctx, pool, func(tx *postgres.Tx) error { return check.readProgress(ctx, tx) }); err != nil {
		return err
	}
	for i, target := range check.targets {
		if !check.isComplete(i) {
			target.maxID = check.lastRows[i].ID // later rows do not prolong the wait
			target.wait.pending = append(target.wait.pending, target)
		}
	}
	return nil
}

func (c *progressCheck) isComplete(index int) bool {
	return c.lastRows[index].ID == 0 || c.isHandled[index]
}

func (c *progressCheck) readProgress(ctx context.Context, db postgres.Pipeline) error {
	outbox.SelectLastOriginals(db, column.Extract(c.targets, func(t *topicTarget) outbox.RowRange {
		return outbox.RowRange{UserID: t.wait.user.UserID, Topic: t.topic, MaxID: t.maxID}
	}), &c.lastRows)
	store.QueueSampleDeadEvents(db, column.Extract(c.targets, func(t *topicTarget) store.ConsumerUser { return t.wait.user }), &c.deadEventIDs)
	if err := db.Flush(ctx); err != nil {
		return err
	}
	events := make([]store.AwaitedEvent, len(c.targets))
	for i, row := range c.lastRows {
		events[i] = store.AwaitedEvent{ConsumerUser: c.targets[i].wait.user, Topic: row.Topic, EventID: row.EventID, OutboxID: row.ID}
	}
	store.QueueSelectHandled(db, events, &c.isHandled)
	return c.checkDeadLetters(ctx, db)
}

// checkDeadLetters sets isBehindDeadLetter for each complete target that depends on a dead-lettered event.
// A token is usually newer than all of its user's dead letters, so the sample decides. Otherwise they are all read, in pages.
func (c *progressCheck) checkDeadLetters(ctx context.Context, db postgres.Pipeline) error {
	var targetIndexes []int
	var eventIDs []schemas.ID
	for i, eventID := range c.deadEventIDs {
		if eventID != nil {
			targetIndexes, eventIDs = append(targetIndexes, i), append(eventIDs, *eventID)
		}
	}
	if len(eventIDs) == 0 {
		return nil
	}
	var sampleRows []outbox.RowRef
	outbox.SelectOriginals(db, eventIDs, &sampleRows)
	if err := db.Flush(ctx); err != nil {
		return err
	}
	for sampleIndex, targetIndex := range targetIndexes {
		switch target := c.targets[targetIndex]; {
		case !c.isComplete(targetIndex) || target.wait.isBehindDeadLetter:
		case target.dependsOn(sampleRows[sampleIndex]):
			target.wait.isBehindDeadLetter = true
		default:
			if err := target.scanDeadLetters(ctx, db); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t topicTarget) scanDeadLetters(ctx context.Context, db postgres.Pipeline) error {
	return store.ForEachDeadEventPage(ctx, db, t.wait.user, func(eventIDs []schemas.ID) error {
		if t.wait.isBehindDeadLetter {
			return nil
		}
		var rows []outbox.RowRef
		outbox.SelectOriginals(db, eventIDs, &rows)
		err := db.Flush(ctx)
		t.wait.isBehindDeadLetter = slices.ContainsFunc(rows, t.dependsOn)
		return err
	})
}
