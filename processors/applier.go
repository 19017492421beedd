package processors

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// Applier applies records to a processor's state exactly once. A call to [Applier.Apply] passes through these steps:
//
//	applyInBatches    bounds each batch by record count and bytes
//	applyInShards     splits a large batch by user, into concurrent transactions
//	applyOrIsolate    decodes, and bisects a failed shard to isolate its poison messages
//	applyWithRetry    retries after lock contention
//	applyTransaction  locks, deduplicates, calls the handler and commits
type Applier struct {
	*instance
	executor   *executor
	eraser     *Eraser
	decoder    *schemas.Decoder
	batchSizer batchSizer
}

// Options change how [Applier.Apply] treats records.
type Options struct {
	// Reapply also runs the events that were applied before. It requires [Processor.Converges].
	Reapply bool
	// RepairID identifies a series of calls with Reapply, in which each user is listed in [Batch.RecountUserIDs] once.
	// If it is zero, each call is its own series.
	RepairID schemas.ID
	// DryRun counts the outcomes, and commits nothing.
	DryRun bool

	// DeadLetterAllFailures makes each failing event a dead letter at its first attempt, and bypasses the circuit breaker.
	DeadLetterAllFailures bool
	// CircuitBreaker carries consecutive failures from one call to the next. If it is nil, each call counts separately.
	CircuitBreaker *CircuitBreaker

	// live is nil unless a group member polled the records.
	live *liveBatch
}

// liveBatch is the state that a group member passes with its records.
type liveBatch struct {
	// fence is what the member read before the batch. Each transaction fails if it has changed.
	fence store.Fence
	// positions are stored by the batch's last transaction.
	positions []store.Position
	// deferred receives the records of users whom another transaction has locked.
	deferred *deferredRecords
}

// listStorablePositions omits the partitions that have a deferred record.
func (b *liveBatch) listStorablePositions() []store.Position {
	return slices.DeleteFunc(slices.Clone(b.positions), func(position store.Position) bool { return b.deferred.hasPartition(position.Partition) })
}

// withoutPositions returns the options for a transaction that is not the last of its batch.
func (o Options) withoutPositions() Options {
	if o.live != nil {
		o.live = &liveBatch{fence: o.live.fence, deferred: o.live.deferred}
	}
	return o
}

// checkFence returns an error if a transaction that has read current must not commit.
func (o Options) checkFence(current store.Fence) error {
	switch {
	case current.Divergence != "":
		return NewDivergenceError(current.Divergence)
	case o.live != nil && o.live.fence.Epoch != current.Epoch:
		return errPaused
	case o.live != nil && !o.live.fence.ServerStartedAt.Equal(current.ServerStartedAt):
		// A promoted standby may lack the batch's earlier transactions.
		return fmt.Errorf("%w during a batch", errServerChanged)
	}
	return nil
}

// Apply runs records through the processor, concurrently with its group, and commits no offset.
// Poison messages become dead letters. After an error, some records may have been applied; calling again is safe.
func (a *Applier) Apply(ctx context.Context, records []*kgo.Record, options Options) (OutcomeCounts, error) {
	if options.Reapply && !a.processor.Converges {
		return OutcomeCounts{}, fmt.Errorf("%s does not declare Converges, so Options.Reapply could count an event twice", a.processor.Name)
	}
	if options.Reapply && options.RepairID.IsZero() {
		options.RepairID = schemas.NewID()
	}
	if options.CircuitBreaker == nil {
		options.CircuitBreaker = new(CircuitBreaker)
	}
	return a.applyInBatches(ctx, records, options)
}

// applyTransaction applies all the deliveries in one transaction, or none of them.
func (a *Applier) applyTransaction(ctx context.Context, deliveries []*delivery, options Options) (OutcomeCounts, error) {
	name, queueLockUsers := a.processor.Name, store.QueueLockUsers
	if options.live != nil {
		queueLockUsers = store.QueueTryLockUsers
	}
	var plan *batchPlan
	err := a.executor.runTransaction(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		store.QueueBatchLock(tx, name, options.checkFence)
		locked := queueLockUsers(tx, name, listUserIDs(deliveries))
		storedOutcomes := store.QueueLoadOutcomes(tx, name, column.Extract(deliveries, func(d **delivery) [16]byte { return (*d).id }))
		hasDeadLetters := store.QueueHasDeadLetters(tx)
		if err := tx.Flush(ctx); err != nil {
			return Transient(err)
		}
		if options.live != nil {
			deliveries = options.live.deferred.deferLocked(deliveries, locked.Generations)
		}
		if err := validateEnvelopes(ctx, tx, a.config, deliveries, locked.Generations); err != nil {
			return Transient(err)
		}
		a.eraser.advanceGenerations(tx, locked, deliveries)
		if err := a.eraser.markErasedMalformed(ctx, tx, deliveries); err != nil {
			return Transient(err)
		}

		plan = classifyDeliveries(deliveries, storedOutcomes, locked.Generations, options.Reapply)
		plan.startSpans(ctx, name)
		if err := a.handleEvents(ctx, tx, plan, locked, options); err != nil {
			return err
		}
		plan.queueOutcomes(tx, name)
		if options.live != nil {
			store.QueueAdvancePositions(tx, name, options.live.listStorablePositions()...)
		} else if *hasDeadLetters {
			// A record that was malformed and now decodes is identified by its event's id from here on.
			store.QueuePurgeDeadLetters(tx, name, deriveIDsOfDecoded(deliveries))
		}
		return rollBackIf(ctx, tx, options.DryRun)
	})
	if err != nil && !errors.Is(err, errRollback) {
		return OutcomeCounts{}, err
	}
	options.CircuitBreaker.recordSuccesses(plan.listApplied())
	if err == nil {
		plan.endSpans(a.group)
	}
	return plan.countOutcomes(), nil
}

// handleEvents calls the handler with the plan's events, if it has any, and queues the events that the handler emits.
func (a *Applier) handleEvents(ctx context.Context, tx *postgres.Tx, plan *batchPlan, locked store.LockedUsers, options Options) (err error) {
	if len(plan.toHandle) == 0 {
		return nil
	}
	batch := &Batch{announcedCounts: locked.AnnouncedCounts, budget: memoryBudget{isEnforced: len(plan.toHandle) > 1}}
	if options.Reapply {
		batch.RecountUserIDs, err = store.MarkUsersForRepair(ctx, tx, a.processor.Name, listUserIDs(plan.toHandle), options.RepairID)
		if err != nil {
			return Transient(err)
		}
	}
	events := column.Extract(plan.toHandle, func(d **delivery) schemas.Event { return (*d).event })
	if err := a.executor.runHandler(ctx, tx, batch, events); err != nil {
		return err
	}
	plan.markSkipped(batch.skippedIDs)
	return a.executor.emitter.queueEmitted(tx, batch, plan.listApplied(), locked.Generations)
}

// rollBackIf returns errRollback if shouldRollBack is set. It flushes first, so that a dry run reports failing statements.
func rollBackIf(ctx context.Context, tx *postgres.Tx, shouldRollBack bool) error {
	if !shouldRollBack {
		return nil
	}
	if err := tx.Flush(ctx); err != nil {
		return err
	}
	return errRollback
}
