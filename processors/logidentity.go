package processors

import (
	"context"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/fetchlimit"
	"github.com/outfitguru/outfitguru/processors/store"
)

// logBounds holds the start and the end offset of each partition.
type logBounds struct{ starts, ends kadm.ListedOffsets }

// checkLogs returns [ErrDiverged] if a partition was truncated or replaced in a way that its topic's id does not show.
func (c *OffsetChecker) checkLogs(ctx context.Context, client *kgo.Client, progress groupProgress) (logBounds, error) {
	// The end offsets are read after the positions, so that a running member cannot appear to be past them.
	admin := kadm.NewClient(client)
	starts, startsErr := admin.ListStartOffsets(ctx, c.topicNames...)
	ends, endsErr := admin.ListEndOffsets(ctx, c.topicNames...)
	bounds := logBounds{starts, ends}
	if err := errors.Join(startsErr, endsErr, starts.Error(), ends.Error()); err != nil {
		return bounds, err
	}
	unverified := map[store.Partition]store.Position{}
	for partition, position := range progress.positions {
		topicID, isSubscribed := progress.topicIDs[partition.Topic]
		switch end, exists := ends.Lookup(partition.Topic, partition.Number); {
		case !isSubscribed:
		case !exists:
			return bounds, NewDivergenceError(partition.String() + " does not exist") // not saved: the client's metadata may be stale
		case position.NextOffset > end.Offset:
			return bounds, c.saveDivergence(ctx, fmt.Sprintf("%s ends at offset %d, below the stored position %d", partition, end.Offset, position.NextOffset))
		case (topicID.IsZero() || position.TopicID.IsZero()) && position.LastOffset >= starts[partition.Topic][partition.Number].Offset:
			unverified[partition] = position
		}
	}
	return bounds, c.compareLastRecords(ctx, unverified)
}

// compareLastRecords fetches the last record that was read from each partition, and compares its timestamp.
// That detects a topic which was recreated and has already grown past the stored position.
func (c *OffsetChecker) compareLastRecords(ctx context.Context, unverified map[store.Partition]store.Position) error {
	if len(unverified) == 0 {
		return nil
	}
	var limiter fetchlimit.Limiter
	client, err := c.newKafkaClient(append(limiter.Options(),
		kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{}), kgo.ConsumeResetOffset(kgo.NoResetOffset()), kgo.KeepControlRecords())...)
	if err != nil {
		return err
	}
	defer client.Close()
	offsets := kadm.Offsets{}
	for _, position := range unverified {
		offsets.AddOffset(position.Topic, position.Number, position.LastOffset, -1)
	}
	client.AddConsumePartitions(offsets.KOffsets())

	for len(unverified) > 0 {
		fetches := limiter.Poll(ctx, client, maxBatchRecords)
		if err := fetches.Err(); err != nil {
			return fmt.Errorf("fetch the last records that were read: %w", err)
		}
		for record := range fetches.RecordsAll() {
			position, isPending := unverified[getPartition(record)]
			if !isPending {
				continue
			}
			if record.Offset == position.LastOffset && record.Timestamp.UnixMilli() != position.LastTimestampMs {
				return c.markReplaced(ctx, position)
			}
			delete(unverified, position.Partition)
			client.PauseFetchPartitions(map[string][]int32{position.Topic: {position.Number}})
		}
	}
	return nil
}

// markReplaced flags the partition for a recovery, which would see neither a new id nor a shorter log, and stops every member.
func (c *OffsetChecker) markReplaced(ctx context.Context, position store.Position) error {
	if err := store.MarkPartitionReplaced(ctx, c.config.DB, c.processor.Name, position.Partition); err != nil {
		return err
	}
	return c.saveDivergence(ctx, fmt.Sprintf("%s has another record at offset %d than was read: the topic was recreated, or this is another cluster",
		position.Partition, position.LastOffset))
}
