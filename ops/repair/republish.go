package repair

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/internal/userbatch"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// RepublishRequest selects the outbox rows to publish again.
type RepublishRequest struct {
	From   string `json:"from" doc:"A position: start, a time, a duration ago (2h) or TOPIC:PARTITION:OFFSET,..."`
	Topic  string `json:"topic,omitempty" doc:"Every event topic by default"`
	UserID string `json:"userId,omitempty" doc:"All users by default"`
}

// RepublishResult counts the rows that were appended to the outbox.
type RepublishResult struct {
	Events        int64      `json:"events"`
	PrunedThrough *time.Time `json:"prunedThrough,omitempty" doc:"Set if rows in the requested range have been pruned. A backfill does not need them"`
}

// rowFilter selects the outbox rows that were created at or after since, and for which matches is true.
type rowFilter struct {
	since   time.Time
	matches func(outbox.RowSummary) bool
}

// Republish publishes retained outbox rows again with their original event ids, so subscribers skip those that they have processed.
func (r *Repairer) Republish(ctx context.Context, request RepublishRequest) (none action.Action[RepublishResult], err error) {
	publishers, err := r.listPublishers(request.Topic)
	from, fromErr := ops.ParsePosition("from", request.From, time.Now())
	if err = cmp.Or(err, fromErr, ops.CheckUserID(request.UserID)); err != nil {
		return none, err
	}
	filter := rowFilter{since: from.Time, matches: func(outbox.RowSummary) bool { return true }}
	if from.End {
		filter.since = time.Now()
	} else if from.Offsets != nil {
		var topics []string
		for _, p := range publishers {
			topics = append(topics, p.topics...)
		}
		if filter, err = r.newOffsetFilter(ctx, topics, from); err != nil {
			return none, err
		}
	}
	inRange := filter.matches
	filter.matches = func(row outbox.RowSummary) bool {
		return (request.UserID == "" || row.UserID == request.UserID) && inRange(row)
	}

	kind := action.Kind{Name: "republish"}
	return action.New(r.Actions, kind, request, func(ctx context.Context, progress *action.Progress) (result RepublishResult, err error) {
		var prunedThrough time.Time
		if err := postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error { outbox.SelectPrunedThrough(tx, &prunedThrough); return nil }); err != nil {
			return result, err
		}
		if prunedThrough.After(time.Unix(0, 0)) && !prunedThrough.Before(filter.since) {
			result.PrunedThrough = &prunedThrough
		}
		result.Events, err = r.resendRows(ctx, publishers, filter, &progress.Done)
		return result, err
	}), nil
}

// newOffsetFilter converts offsets to times. An event that is missing just before an offset has no offset of its own, so
// each partition starts at the timestamp of the preceding record or, if there is none, at the start of the outbox.
func (r *Repairer) newOffsetFilter(ctx context.Context, topics []string, from ops.Position) (rowFilter, error) {
	resolved, err := r.ResolveRange(ctx, topics, from, ops.Position{End: true}, "")
	if err != nil {
		return rowFilter{}, err
	}
	retained, err := r.ListRetainedRanges(ctx, topics...)
	if err != nil {
		return rowFilter{}, err
	}
	since, boundaries := map[ops.TopicPartition]time.Time{}, []ops.OffsetRange{}
	for _, offsetRange := range resolved.Retained {
		since[offsetRange.TopicPartition()] = time.Time{}
		if !slices.ContainsFunc(retained, func(logRange ops.OffsetRange) bool {
			return logRange.TopicPartition() == offsetRange.TopicPartition() && logRange.From >= offsetRange.From
		}) {
			boundaries = append(boundaries, ops.OffsetRange{Topic: offsetRange.Topic, Partition: offsetRange.Partition, From: offsetRange.From - 1, To: min(offsetRange.From+1, offsetRange.To)})
		}
	}
	err = r.Scan(ctx, boundaries, func(records []*kgo.Record) error {
		for _, record := range records {
			if p := (ops.TopicPartition{Topic: record.Topic, Partition: record.Partition}); since[p].IsZero() || record.Timestamp.Before(since[p]) {
				since[p] = record.Timestamp
			}
		}
		return nil
	})
	partitionCounts := ops.CountPartitions(retained)
	return rowFilter{slices.MinFunc(slices.Collect(maps.Values(since)), time.Time.Compare), func(row outbox.RowSummary) bool {
		startTime, isListed := since[ops.TopicPartition{Topic: row.Topic, Partition: kafka.ComputePartition(row.UserID, partitionCounts[row.Topic])}]
		return isListed && !row.CreatedAt.Before(startTime)
	}}, err
}

// resendRows copies the rows that match filter, in id order, and omits those written after it starts. It adds its progress to doneCount.
func (r *Repairer) resendRows(ctx context.Context, publishers []publisher, filter rowFilter, doneCount *atomic.Int64) (totalCount int64, err error) {
	maxID, err := outbox.LoadLastID(ctx, r.Pool)
	if err != nil {
		return 0, err
	}
	for _, p := range publishers {
		err := outbox.ForEachResendablePage(ctx, r.Pool, p.topics, filter.since, maxID, func(page []outbox.RowSummary) error {
			page = slices.DeleteFunc(page, func(row outbox.RowSummary) bool { return !filter.matches(row) })
			copyCount, err := userbatch.TransactBisecting(ctx, r.Pool, page, func(tx *postgres.Tx, rows []outbox.RowSummary) (copyCount int64, err error) {
				p.lockUsers(tx, column.Extract(rows, func(row *outbox.RowSummary) string { return row.UserID }))
				outbox.Resend(tx, column.Extract(rows, func(row *outbox.RowSummary) int64 { return row.ID }), &copyCount)
				tx.AfterCommit(outbox.NotifySQL)
				err = tx.Flush(ctx)
				return copyCount, err
			})
			doneCount.Add(copyCount)
			totalCount += copyCount
			return err
		})
		if err != nil {
			return totalCount, err
		}
	}
	return totalCount, nil
}
