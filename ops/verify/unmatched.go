package verify

import (
	"context"
	"slices"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// classifyUnmatchedRows determines why the scan found no record for each remaining row.
// It ignores a row that has been erased or pruned since the audit started.
func (a *audit) classifyUnmatchedRows(ctx context.Context) error {
	blockedUserIDs, err := outbox.ListUsersWithRejectedRows(ctx, a.Pool)
	if err != nil {
		return err
	}
	isBlocked := map[string]bool{}
	for _, userID := range blockedUserIDs {
		isBlocked[userID] = true
	}
	for ids := range a.unmatchedRows.iterateBatches {
		var rows []outbox.RowState
		var outcomes map[schemas.ID]map[string]store.ConsumerOutcome
		err := postgres.ReadSnapshot(ctx, a.Pool, func(tx *postgres.Tx) error {
			outbox.SelectRowStates(tx, ids, &rows)
			if err := tx.Flush(ctx); err != nil {
				return err
			}
			outcomes = store.QueueLoadConsumerOutcomes(tx, a.ProcessorNames(), column.Extract(rows, func(row *outbox.RowState) [16]byte { return row.EventID }))
			return nil
		})
		if err != nil {
			return err
		}
		for _, row := range rows {
			if row.ID == row.RowIDs[0] {
				a.classifyUnmatchedRow(row, outcomes[row.EventID], isBlocked[row.UserID])
			}
		}
	}
	return nil
}

// classifyUnmatchedRow counts an event by its first row. isUserBlocked is true if the broker rejects one of the user's rows.
func (a *audit) classifyUnmatchedRow(row outbox.RowState, outcomes map[string]store.ConsumerOutcome, isUserBlocked bool) {
	partition := a.partitions[ops.TopicPartition{Topic: row.Topic, Partition: kafka.ComputePartition(row.UserID, a.partitionCounts[row.Topic])}]
	lastRowID := row.RowIDs[len(row.RowIDs)-1]
	// A last row that is not among the unmatched ones is a copy that was made after the audit started.
	isInFlight := a.pendingRows.contains(lastRowID) || !a.unmatchedRows.contains(lastRowID)
	// A recovery replaces the event with a snapshot, which a processor that cannot be rebuilt cannot use.
	isStillNeeded := slices.ContainsFunc(a.subscribers[row.Topic], func(name string) bool {
		_, isProcessed := outcomes[name]
		return !isProcessed && !a.CanRebuild(name)
	})

	kind := KindUnpublished
	switch {
	case isInFlight && row.IsPending && !isUserBlocked && lastRowID < partition.lastSettledRowID:
		kind = KindOvertaken
	case isInFlight:
		a.report.InFlight++
		return
	case a.alteredRows.contains(row.ID):
		kind = KindAltered
	case partition.hasExpired(row, outcomes):
		a.report.Expired++
		return
	case a.repairTimes.isCoveredByRecovery(row.CreatedAt) && !isStillNeeded:
		a.report.Repaired++
		return
	}
	a.report.Lost++
	a.missingRanges.getOrCreate(kind, "", partition.TopicPartition()).addEvent(row.EventID, row.CreatedAt, 0)
}

// hasExpired reports whether retention can have deleted the row's record, by its time or by the last offset at which it was processed.
func (p *auditedPartition) hasExpired(row outbox.RowState, outcomes map[string]store.ConsumerOutcome) bool {
	lastOffset := int64(-1)
	for _, outcome := range outcomes {
		lastOffset = max(lastOffset, outcome.Offset)
	}
	isOlderThanLog := p.firstRecordTime.IsZero() || row.CreatedAt.Before(p.firstRecordTime.Add(ops.CommitOrderTolerance))
	return p.isTruncated && (isOlderThanLog || lastOffset >= 0 && lastOffset < p.From)
}

// findExpiredUnread reports the ranges that retention deleted unread, whether or not their processor has detected that yet.
func (a *audit) findExpiredUnread(ctx context.Context) error {
	retainedRanges, err := a.ListRetainedRanges(ctx, a.EventTopics()...)
	if err != nil {
		return err
	}
	var logStarts []store.LogStart
	for _, retained := range retainedRanges {
		for _, name := range a.subscribers[retained.Topic] {
			committed, _ := a.committedOffsets[name].Lookup(retained.Topic, retained.Partition)
			if retained.From > 0 && committed.At < retained.From {
				partition := store.Partition{Topic: retained.Topic, Number: retained.Partition}
				logStarts = append(logStarts, store.LogStart{Consumer: name, Partition: partition, Offset: retained.From})
			}
		}
	}
	return store.ForEachLostRange(ctx, a.Pool, a.ProcessorNames(), logStarts, func(lost store.LostRange) {
		missing := a.missingRanges.getOrCreate(KindExpiredUnread, lost.Consumer, ops.TopicPartition{Topic: lost.Topic, Partition: lost.Number})
		missing.Events += lost.EndOffset - lost.FirstOffset
	})
}
