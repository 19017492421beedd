package processors

import (
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// memberCommitMetadata is the metadata of a member's offset commits. If the group is ahead of the database, it
// distinguishes a restored database from an operator's offset reset.
const memberCommitMetadata = "stored"

// OffsetChecker compares a processor's offsets in Kafka with its positions in Postgres.
type OffsetChecker struct{ *instance }

func getPartition(record *kgo.Record) store.Partition {
	return store.Partition{Topic: record.Topic, Number: record.Partition}
}

// commitOffsets commits the offsets that follow lastRecords, with memberCommitMetadata.
func commitOffsets(ctx context.Context, client *kgo.Client, lastRecords []*kgo.Record) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	ctx = kgo.PreCommitFnContext(ctx, func(request *kmsg.OffsetCommitRequest) error {
		for _, topic := range request.Topics {
			for i := range topic.Partitions {
				topic.Partitions[i].Metadata = new(memberCommitMetadata)
			}
		}
		return nil
	})
	if err := client.CommitRecords(ctx, lastRecords...); err != nil {
		return fmt.Errorf("commit offsets: %w", err)
	}
	return nil
}

// FillExpired returns the group's committed offsets, with the stored position wherever Kafka has none.
// Kafka deletes an idle group's offsets after offsets.retention.minutes, and members then resume from those positions.
func (c *OffsetChecker) FillExpired(ctx context.Context, committed kadm.OffsetResponses) (kadm.OffsetResponses, error) {
	var positions map[store.Partition]store.Position
	err := postgres.Transact(ctx, c.config.DB, func(tx *postgres.Tx) error {
		positions = store.QueueLoadPositions(tx, c.processor.Name)
		return nil
	})
	filled := kadm.OffsetResponses{}
	for _, position := range positions {
		filled.Add(kadm.OffsetResponse{Offset: kadm.Offset{Topic: position.Topic, Partition: position.Number, At: position.NextOffset, LeaderEpoch: -1}})
	}
	committed.Each(func(offset kadm.OffsetResponse) {
		if offset.At >= 0 {
			filled.Add(offset)
		}
	})
	return filled, err
}

// setStartOffsets checks for a divergence, and then sets the offset of each partition in assigned.
func (c *OffsetChecker) setStartOffsets(ctx context.Context, client *kgo.Client, assigned map[string]map[int32]kgo.Offset) (topicIDs map[string]schemas.ID, err error) {
	progress, err := c.compareProgress(ctx, client)
	if err != nil {
		return nil, err
	}
	bounds, err := c.checkLogs(ctx, client, progress)
	if err != nil {
		return nil, err
	}
	for topic, offsets := range assigned {
		for number := range offsets {
			offset, err := c.resolveStartOffset(ctx, store.Partition{Topic: topic, Number: number}, progress, bounds)
			if err != nil {
				return nil, err
			}
			offsets[number] = kgo.NewOffset().At(offset).WithEpoch(-1)
		}
	}
	return progress.topicIDs, nil
}

// resolveStartOffset returns the offset at which to start fetching partition. If that is past unread records, because
// retention deleted them or an operator moved the group forward, it stores the skip first.
func (c *OffsetChecker) resolveStartOffset(ctx context.Context, partition store.Partition, progress groupProgress, bounds logBounds) (int64, error) {
	logStart, hasStart := bounds.starts.Lookup(partition.Topic, partition.Number)
	logEnd, hasEnd := bounds.ends.Lookup(partition.Topic, partition.Number)
	if !hasStart || !hasEnd {
		return 0, fmt.Errorf("the broker does not list partition %s yet", partition)
	}
	stored := progress.positions[partition]
	requested := max(logStart.Offset, getResumeOffset(stored))
	if committed, found := progress.committed.Lookup(partition.Topic, partition.Number); found && committed.At >= 0 {
		requested = min(committed.At, logEnd.Offset)
	}
	firstUnread := max(requested, stored.NextOffset)
	if stored.NextOffset > 0 && requested == logStart.Offset {
		firstUnread = stored.NextOffset // a reset to the oldest record is not a request to skip the deleted ones
	}

	start := store.Position{Partition: partition, TopicID: progress.topicIDs[partition.Topic], NextOffset: max(requested, logStart.Offset), LastOffset: -1}
	var err error
	switch {
	case firstUnread < logStart.Offset:
		c.logger.Error("retention deleted records before they were read; run `"+c.processor.RepairCommand(partition.Topic)+"`",
			"partition", partition.String(), "from", firstUnread, "to", logStart.Offset-1)
		err = store.SkipLostRange(ctx, c.config.DB, c.processor.Name, firstUnread, start)
	case requested > max(stored.NextOffset, logStart.Offset):
		err = store.SkipToPosition(ctx, c.config.DB, c.processor.Name, start)
	}
	return start.NextOffset, err
}

// getResumeOffset returns the offset at which to start if the group has none, as after its expiry. Where possible, that
// is the last record read: it is skipped as a duplicate, and the commit that follows restores the group's offset.
func getResumeOffset(position store.Position) int64 {
	if position.NextOffset > 0 && position.LastOffset == position.NextOffset-1 {
		return position.LastOffset
	}
	return position.NextOffset
}
