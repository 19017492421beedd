package retention

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// stallTimeout is how long a lagging processor may make no progress before its rows are left for the next run.
const stallTimeout = 2 * time.Second

func (p Pruner) pruneProcessed(ctx context.Context, maxAge time.Duration, totalCount *int64) error {
	client, err := p.NewKafkaClient()
	if err != nil {
		return err
	}
	defer client.Close()
	for _, runner := range p.Runners {
		pruneErr := p.pruneProcessor(ctx, client, runner, maxAge, totalCount)
		if pruneErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", runner.Processor().Name, pruneErr))
		}
	}
	return err
}

// pruneProcessor deletes a processed_events row only when all four sources of a redelivery are ruled out:
//
//  1. The log: the row has the offset of the latest delivery, and retention has deleted that offset.
//  2. A dead letter: there is none.
//  3. The outbox, through the relay or a republish: the event has no row, so none can be copied.
//  4. A duplicate later in the log: the processor has read all that the log held once 3 was true, and skipped none of it.
//     A duplicate updates the row's offset, so the deletion checks 1 again.
func (p Pruner) pruneProcessor(ctx context.Context, client *kgo.Client, runner *processors.Runner, maxAge time.Duration, totalCount *int64) error {
	var logs store.ConsumerLogs
	var afterEventID schemas.ID
	return repeatStep(ctx, func(ctx context.Context) (hasMore bool, err error) {
		if logs.Ranges == nil {
			logs, err = listLogRanges(ctx, client, runner)
			if err != nil || !slices.ContainsFunc(logs.Ranges, func(r store.LogRange) bool { return r.StartOffset > 0 }) {
				return false, err
			}
		}
		page, err := p.selectCandidates(ctx, logs, maxAge, afterEventID)
		if err != nil || page.LastEventID == nil {
			return false, err
		}
		afterEventID = *page.LastEventID
		if len(page.EventIDs) == 0 {
			return true, nil
		}
		logs, err = listLogRanges(ctx, client, runner)
		if err != nil {
			return false, err
		}
		isRead, err := p.waitUntilRead(ctx, logs)
		if !isRead {
			return false, err
		}
		deletedCount, err := p.deleteCandidates(ctx, logs, maxAge, page.EventIDs)
		*totalCount += deletedCount
		return true, err
	})
}

// selectCandidates returns the events of the next page that meet conditions 1 to 3.
func (p Pruner) selectCandidates(ctx context.Context, logs store.ConsumerLogs, maxAge time.Duration, afterEventID schemas.ID) (page store.PrunablePage, err error) {
	err = postgres.Transact(ctx, p.Pool, func(tx *postgres.Tx) error {
		store.QueueSelectPrunable(tx, logs, maxAge, afterEventID, stepRowCount, &page)
		if err := tx.Flush(ctx); err != nil || len(page.EventIDs) == 0 {
			return err
		}
		outbox.SelectAbsentEventIDs(tx, slices.Clone(page.EventIDs), &page.EventIDs)
		return nil
	})
	return page, err
}

// deleteCandidates checks conditions 1 to 3 again, since a recovery may have restored an outbox row during the wait.
// It uses no common snapshot, in which a row that a processor has just updated would fail the deletion instead of being rechecked.
func (p Pruner) deleteCandidates(ctx context.Context, logs store.ConsumerLogs, maxAge time.Duration, candidateIDs [][16]byte) (deletedCount int64, err error) {
	err = postgres.Transact(ctx, p.Pool, func(tx *postgres.Tx) error {
		var absentIDs [][16]byte
		outbox.SelectAbsentEventIDs(tx, candidateIDs, &absentIDs)
		if err := tx.Flush(ctx); err != nil {
			return err
		}
		store.QueueDeletePrunable(tx, logs, maxAge, absentIDs, &deletedCount)
		return nil
	})
	return deletedCount, err
}

func listLogRanges(ctx context.Context, client *kgo.Client, runner *processors.Runner) (store.ConsumerLogs, error) {
	admin := kadm.NewClient(client)
	starts, startsErr := admin.ListStartOffsets(ctx, runner.Topics()...)
	ends, endsErr := admin.ListEndOffsets(ctx, runner.Topics()...)
	topicIDs, idsErr := topics.FetchIDs(ctx, client, runner.Topics()...)
	logs := store.ConsumerLogs{Consumer: runner.Processor().Name}
	ends.Each(func(end kadm.ListedOffset) {
		logs.Ranges = append(logs.Ranges, store.LogRange{
			Topic: end.Topic, TopicID: topicIDs[end.Topic], Partition: end.Partition,
			StartOffset: starts[end.Topic][end.Partition].Offset, EndOffset: end.Offset,
		})
	})
	return logs, errors.Join(startsErr, endsErr, idsErr, starts.Error(), ends.Error())
}

// waitUntilRead reports whether the processor has read all of logs. It waits for as long as the processor makes progress.
func (p Pruner) waitUntilRead(ctx context.Context, logs store.ConsumerLogs) (bool, error) {
	retryBackoff := backoff.Backoff{Min: 5 * time.Millisecond, Max: 200 * time.Millisecond}
	var previousUnreadCount int64
	for progressedAt := time.Now(); time.Since(progressedAt) < stallTimeout; {
		var progress store.LogProgress
		err := p.runStatement(ctx, func(db postgres.Queuer) { store.QueueSelectLogProgress(db, logs, &progress) })
		if err != nil || progress.MayHaveSkipped {
			return false, err
		}
		if progress.UnreadCount == 0 {
			return true, nil
		}
		if progress.UnreadCount != previousUnreadCount {
			previousUnreadCount, progressedAt = progress.UnreadCount, time.Now()
		}
		if err := retryBackoff.Wait(ctx); err != nil {
			return false, err
		}
	}
	return false, nil
}
