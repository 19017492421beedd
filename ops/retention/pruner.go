// Package retention deletes the rows that are no longer needed.
//
// Invariants:
//   - A step is one short transaction that skips locked rows, so any number of processes may prune beside live traffic.
//   - An outbox row stays while it is pending.
//   - A processed_events row stays while its event can be redelivered, however old it is.
package retention

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

const (
	stepRowCount = 5000
	stepTimeout  = time.Minute
)

// Pruner prunes one database.
type Pruner struct {
	Windows        Windows
	Pool           *pgxpool.Pool
	NewKafkaClient func(...kgo.Opt) (*kgo.Client, error)
	Runners        []*processors.Runner
	Logger         *slog.Logger
}

// PrunedCounts holds the number of rows that one run deleted from each table.
type PrunedCounts struct{ Outbox, Replies, Actions, Processed int64 }

// Run prunes immediately, and then after each interval of Windows.HousekeepingEvery, until ctx ends.
func (p Pruner) Run(ctx context.Context) {
	for ctx.Err() == nil {
		pruned, err := p.PruneOnce(ctx)
		if err != nil && ctx.Err() == nil {
			p.Logger.Warn("pruning failed and will be retried at the next interval", "error", err)
		}
		if pruned != (PrunedCounts{}) {
			p.Logger.Info("pruned", "outbox", pruned.Outbox, "replies", pruned.Replies, "actions", pruned.Actions, "processed", pruned.Processed)
		}
		_ = backoff.Sleep(ctx, p.Windows.withDefaults().HousekeepingEvery)
	}
}

// PruneOnce deletes every row that is due. A failure in one table does not stop the others.
func (p Pruner) PruneOnce(ctx context.Context) (pruned PrunedCounts, err error) {
	windows := p.Windows.withDefaults()
	addError := func(rowKind string, pruneErr error) {
		if pruneErr != nil {
			err = errors.Join(err, fmt.Errorf("prune %s: %w", rowKind, pruneErr))
		}
	}
	addError("outbox rows", p.pruneOutbox(ctx, windows.KeepOutbox, &pruned.Outbox))
	addError("stored replies", p.pruneByAge(ctx, producers.PruneResponses, windows.KeepReplies, &pruned.Replies))
	addError("action records", p.pruneByAge(ctx, action.PruneRecords, windows.KeepActions, &pruned.Actions))
	addError("processed events", p.pruneProcessed(ctx, windows.KeepProcessed, &pruned.Processed))
	return pruned, err
}

// repeatStep runs step until hasMore is false. After each step it sleeps for as long as the step took, to limit the database's load.
func repeatStep(ctx context.Context, step func(context.Context) (hasMore bool, err error)) error {
	for {
		startedAt := time.Now()
		stepCtx, cancel := context.WithTimeout(ctx, stepTimeout)
		hasMore, err := step(stepCtx)
		cancel()
		if err != nil || !hasMore {
			return err
		}
		if err := backoff.Sleep(ctx, time.Since(startedAt)); err != nil {
			return err
		}
	}
}

// runStatement runs the statement that queue adds, with the timeouts and planner settings of [postgres.Transact].
func (p Pruner) runStatement(ctx context.Context, queue func(postgres.Queuer)) error {
	return postgres.Transact(ctx, p.Pool, func(tx *postgres.Tx) error {
		queue(tx)
		return nil
	})
}

// deleteOlderFunc queues the deletion of up to limit rows that are older than maxAge.
type deleteOlderFunc func(db postgres.Queuer, maxAge time.Duration, limit int, deletedCount *int64)

func (p Pruner) pruneByAge(ctx context.Context, deleteOlder deleteOlderFunc, maxAge time.Duration, totalCount *int64) error {
	return repeatStep(ctx, func(ctx context.Context) (bool, error) {
		var deletedCount int64
		err := p.runStatement(ctx, func(db postgres.Queuer) { deleteOlder(db, maxAge, stepRowCount, &deletedCount) })
		*totalCount += deletedCount
		return deletedCount == stepRowCount, err
	})
}

func (p Pruner) pruneOutbox(ctx context.Context, maxAge time.Duration, totalCount *int64) error {
	var afterID int64
	return repeatStep(ctx, func(ctx context.Context) (bool, error) {
		var page outbox.PrunedPage
		err := p.runStatement(ctx, func(db postgres.Queuer) { outbox.PrunePage(db, afterID, maxAge, stepRowCount, &page) })
		afterID = page.LastID
		*totalCount += page.DeletedCount
		return page.HasOldRows, err
	})
}
