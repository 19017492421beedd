package processors

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxPagePause bounds the pause after each page of a large user, which otherwise lasts as long as the page took.
// Without it the rebuild saturates a core and the WAL, which other users' commits wait for.
const maxPagePause = 500 * time.Millisecond

// Rebuilder recomputes a processor's state from snapshots.
type Rebuilder struct {
	*instance
	executor *executor
	eraser   *Eraser
}

// Snapshot reads the users' current state and tombstones as events, each with its user's generation. It passes every page
// but the last to visit, and returns the last. It is called while the users are locked, so it reflects every event that
// the processor has applied.
type Snapshot func(ctx context.Context, db Pipeline, userIDs []string, visit func([]schemas.Event) error) (lastPage []schemas.Event, err error)

// CheckRebuildable returns an error unless snapshots can refill the processor's Tables.
func (p Processor) CheckRebuildable() error {
	if p.Converges {
		return nil
	}
	return fmt.Errorf("%s does not declare Converges, so its tables cannot be refilled from snapshots and are not rebuilt", p.Name)
}

// RepairCommand returns the command that restores the effect of records that the processor did not read from topic.
// A processor that cannot be rebuilt needs the original events; it skips those that it has already applied.
func (p Processor) RepairCommand(topic string) string {
	if p.Converges {
		return "outfitguru rebuild " + p.Name
	}
	return "outfitguru republish --from start --topic " + topic
}

// Rebuild recomputes the users' rows from a snapshot, in one transaction, and returns the users whose rows differed.
// Readers see the old rows until it commits. It commits nothing if none differed, or in a dry run.
// A stored generation above that of [Config.Generations] is lowered, and counts as a difference.
// It rejects a processor that fails [Processor.CheckRebuildable].
func (r *Rebuilder) Rebuild(ctx context.Context, userIDs []string, snapshot Snapshot, dryRun bool) (changedUserIDs []string, err error) {
	if err := r.processor.CheckRebuildable(); err != nil {
		return nil, err
	}
	if err := r.executor.emitter.openOutbox(ctx); err != nil {
		return nil, err
	}
	if len(userIDs) == 1 {
		// This transaction may be long. Members skip a locked row, but would wait for an uncommitted insert.
		if err := store.InsertMissingUsers(ctx, r.config.DB, r.processor.Name, userIDs); err != nil {
			return nil, err
		}
	}
	err = r.executor.runUntimedTransaction(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		locked := store.QueueLockUsers(tx, r.processor.Name, userIDs)
		before, after := rowDigests{}, rowDigests{}
		before.queueDigests(tx, deleteRowsSQL, r.processor.Tables, userIDs)
		before.queueDigests(tx, selectRowsSQL, r.processor.PreservedTables, userIDs)
		if err := tx.Flush(ctx); err != nil {
			return err
		}
		loweredUserIDs, err := r.lowerGenerations(ctx, tx, userIDs, locked)
		if err != nil {
			return err
		}
		if err := r.applySnapshot(ctx, tx, userIDs, locked, snapshot); err != nil {
			return err
		}
		var anyCountRaised bool
		if r.processor.AnnouncedTable != "" { // a recovery inserts rows without Batch.NextVersion, so they are not counted yet
			store.QueueRaiseAnnouncedCounts(tx, r.processor.Name, r.processor.AnnouncedTable, userIDs, &anyCountRaised)
		}
		after.queueDigests(tx, selectRowsSQL, r.processor.listUserTables(), userIDs)
		if err := tx.Flush(ctx); err != nil {
			return err
		}
		changedUserIDs = slices.DeleteFunc(slices.Clone(userIDs), func(userID string) bool {
			return maps.Equal(before[userID], after[userID]) && !slices.Contains(loweredUserIDs, userID)
		})
		return rollBackIf(ctx, tx, dryRun || len(changedUserIDs) == 0 && !anyCountRaised)
	})
	if err != nil && !errors.Is(err, errRollback) {
		return nil, err
	}
	return changedUserIDs, nil
}

// lowerGenerations returns the locked users whose stored generation is above the published one, and queues its correction.
// Adopting that generation deleted their emitted state, which subscribers still hold, so those rows count as lost.
func (r *Rebuilder) lowerGenerations(ctx context.Context, db Pipeline, userIDs []string, locked store.LockedUsers) (loweredUserIDs []string, err error) {
	published, err := r.config.loadPublishedGenerations(ctx, db, userIDs)
	for userID, generation := range published {
		if locked.Generations[userID] > generation {
			loweredUserIDs = append(loweredUserIDs, userID)
			locked.Generations[userID], locked.AnnouncedCounts[userID] = generation, store.UnknownAnnouncedCount
			store.QueueLowerGeneration(db, r.processor.Name, userID, generation)
		}
	}
	return loweredUserIDs, err
}

// applySnapshot passes the handler one batch with Rebuilt or, if the snapshot has several pages, a partial batch for each
// and then one with Refilled.
func (r *Rebuilder) applySnapshot(ctx context.Context, tx *postgres.Tx, userIDs []string, locked store.LockedUsers, snapshot Snapshot) error {
	applyBatch := func(batch *Batch, events []schemas.Event) error {
		ctx, cancel := context.WithTimeoutCause(ctx, transactionTimeout, errTransactionTimeout)
		defer cancel()
		r.eraser.advanceGenerations(tx, locked, column.Extract(events, func(e *schemas.Event) *delivery { return &delivery{event: *e} }))
		batch.announcedCounts, batch.budget.isEnforced = locked.AnnouncedCounts, len(userIDs) > 1
		if err := r.executor.runHandler(ctx, tx, batch, events); err != nil {
			return err
		}
		if batch.IsPartial && len(batch.Emitted) > 0 {
			return fmt.Errorf("%s emitted %d events in a batch with IsPartial set", r.processor.Name, len(batch.Emitted))
		}
		return r.executor.emitter.queueEmitted(tx, batch, nil, locked.Generations)
	}
	isPaged, pageStartedAt := false, time.Now()
	lastPage, err := snapshot(ctx, tx, userIDs, func(events []schemas.Event) error {
		isPaged = true
		if err := applyBatch(&Batch{IsPartial: true}, events); err != nil {
			return err
		}
		err := backoff.Sleep(ctx, min(time.Since(pageStartedAt), maxPagePause))
		pageStartedAt = time.Now()
		return err
	})
	if err != nil {
		return err
	}
	if !isPaged {
		return applyBatch(&Batch{Rebuilt: userIDs}, lastPage)
	}
	if err := applyBatch(&Batch{IsPartial: true}, lastPage); err != nil {
		return err
	}
	return applyBatch(&Batch{Refilled: userIDs}, nil)
}

// Reconcile runs [Processor.Reconcile], if it is set. It commits nothing in a dry run.
func (r *Rebuilder) Reconcile(ctx context.Context, dryRun bool) (differed bool, err error) {
	if r.processor.Reconcile == nil {
		return false, nil
	}
	err = postgres.Transact(ctx, r.config.DB, func(tx *postgres.Tx) (err error) {
		store.QueueReconcileLock(tx, r.processor.Name)
		differed, err = r.processor.Reconcile(ctx, tx)
		if err != nil {
			return err
		}
		return rollBackIf(ctx, tx, dryRun)
	})
	if err != nil && !errors.Is(err, errRollback) {
		return false, err
	}
	return differed, nil
}

// rowDigests holds a digest of rows, by user id and then by table.
type rowDigests map[string]map[string]string

// The row sources of queueDigests. Rows that are to be deleted are digested by the same statement, which saves a scan.
const (
	selectRowsSQL = `select * from %s where user_id = any($1)`
	deleteRowsSQL = `delete from %s where user_id = any($1) returning *`
)

// queueDigests fills d at the next flush. It hashes each row's binary form, which costs half as much as its text.
func (d rowDigests) queueDigests(db Pipeline, rowsSQL string, tables, userIDs []string) {
	for _, table := range tables {
		var userID, digest string
		db.Queue(`with t as (`+fmt.Sprintf(rowsSQL, table)+`)
			select user_id, sum(hash_record_extended(row(record_send(t)), 0))::text from t group by user_id`, userIDs).
			Query(postgres.ForEach([]any{&userID, &digest}, func() error {
				if d[userID] == nil {
					d[userID] = map[string]string{}
				}
				d[userID][table] = digest
				return nil
			}))
	}
}
