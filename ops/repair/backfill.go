package repair

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/internal/userbatch"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// backfillPrefix starts the correlation id of a backfill's events.
const backfillPrefix = "backfill-"

// IsBackfill reports whether a backfill published event. The prefix alone is not enough: a client may use it too.
func IsBackfill(event schemas.Event) bool {
	return event.Meta().Snapshot && strings.HasPrefix(event.Meta().CorrelationID, backfillPrefix)
}

// BackfillRequest selects the state to publish.
type BackfillRequest struct {
	Topic  string `json:"topic,omitempty" doc:"Every event topic by default"`
	UserID string `json:"userId,omitempty" doc:"All users by default"`
}

// BackfillResult counts the rows that were appended to the outbox.
type BackfillResult struct {
	Events int64 `json:"events"`
}

// Backfill publishes current state and tombstones, with fresh event ids and the same versions.
func (r *Repairer) Backfill(request BackfillRequest) (action.Action[BackfillResult], error) {
	publishers, err := r.listPublishers(request.Topic)
	kind := action.Kind{Name: "backfill", IsBulk: true}
	return action.New(r.Actions, kind, request, func(ctx context.Context, progress *action.Progress) (result BackfillResult, err error) {
		userCount, err := producers.CountUsers(ctx, r.Pool, request.UserID)
		if err != nil {
			return result, err
		}
		progress.Total.Store(userCount * int64(len(publishers)))
		result.Events, err = r.backfillUsers(ctx, publishers, request.UserID, progress)
		return result, err
	}), cmp.Or(err, ops.CheckUserID(request.UserID))
}

func (r *Repairer) backfillUsers(ctx context.Context, publishers []publisher, onlyUserID string, progress *action.Progress) (eventCount int64, err error) {
	writer, err := outbox.Open(ctx, r.Pool, r.Catalog)
	if err != nil {
		return 0, err
	}
	var total atomic.Int64
	for _, p := range publishers {
		err := userbatch.ForEach(ctx, r.Pool, p.users, onlyUserID, r.WriteModules, func(ctx context.Context, batch []string) error {
			appendedCount, err := userbatch.TransactBisecting(ctx, r.Pool, batch, func(tx *postgres.Tx, userIDs []string) (int64, error) {
				return p.appendSnapshots(ctx, tx, writer, userIDs)
			})
			total.Add(appendedCount)
			progress.Advance(len(batch))
			return err
		})
		if err != nil {
			return total.Load(), err
		}
	}
	return total.Load(), nil
}

// appendSnapshots appends the users' snapshots, preceded by an announcement of each generation above 0.
func (p publisher) appendSnapshots(ctx context.Context, tx *postgres.Tx, writer outbox.Writer, userIDs []string) (int64, error) {
	generations := p.lockUsers(tx, userIDs)
	if err := tx.Flush(ctx); err != nil {
		return 0, err
	}
	var erasures []schemas.Event
	for _, id := range userIDs {
		if generations[id] > 0 {
			erasure := producers.NewErasureEvent(id, generations[id])
			erasure.Meta().Snapshot, erasures = true, append(erasures, erasure)
		}
	}

	var rowCount int64
	origin := outbox.Origin{At: producers.TruncateToMicroseconds(time.Now()), CorrelationID: backfillPrefix + schemas.NewID().String()}
	appendPage := func(events []schemas.Event) (err error) {
		var rows []outbox.Row
		for _, event := range events {
			if rows, err = writer.Encode(rows, event, origin); err != nil {
				return err
			}
		}
		rows = slices.DeleteFunc(rows, func(row outbox.Row) bool { return !slices.Contains(p.topics, row.Topic) }) // an erasure has a row for every topic
		outbox.Append(tx, rows)
		rowCount += int64(len(rows))
		return nil
	}
	if err := appendPage(erasures); err != nil {
		return 0, err
	}
	lastPage, err := userbatch.ReadSnapshot(ctx, writer.Encoder.Catalog, tx, p.modules, userIDs, generations, appendPage)
	if err != nil {
		return 0, err
	}
	tx.AfterCommit(outbox.NotifySQL)
	err = appendPage(lastPage)
	return rowCount, err
}

// RefillTopics republishes the retained outbox rows of damagedTopics, and then backfills every topic.
// Current state alone is not enough: consistency tokens and verify wait for the original events.
func (r *Repairer) RefillTopics(ctx context.Context, damagedTopics []string, progress *action.Progress) (republished, backfilled int64, err error) {
	publishers, err := r.listPublishers("")
	if err != nil {
		return 0, 0, err
	}
	if len(damagedTopics) > 0 {
		damaged := rowFilter{matches: func(row outbox.RowSummary) bool { return slices.Contains(damagedTopics, row.Topic) }}
		if republished, err = r.resendRows(ctx, publishers, damaged, new(atomic.Int64)); err != nil {
			return republished, 0, err
		}
	}
	backfilled, err = r.backfillUsers(ctx, publishers, "", progress)
	return republished, backfilled, err
}
