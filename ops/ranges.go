package ops

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/apierror"
)

// ResolveRange returns the offsets of topics from one position up to, but not including, another.
// A non-empty userID limits the result to that user's partition of each topic, which other users share.
// If from lists offsets, only those partitions are included, each to its end unless to lists it too.
func (s *System) ResolveRange(ctx context.Context, topics []string, from, to Position, userID string) (Range, error) {
	retained, err := s.ListRetainedRanges(ctx, topics...)
	if err != nil {
		return Range{}, err
	}
	fromOffsets, err := s.LocatePosition(ctx, "from", from, topics, retained)
	if err != nil {
		return Range{}, err
	}
	toOffsets, err := s.LocatePosition(ctx, "to", to, topics, retained)
	if err != nil {
		return Range{}, err
	}

	if from.Offsets != nil && to.Offsets != nil {
		for partition, toOffset := range toOffsets {
			fromOffset, isListed := fromOffsets[partition]
			if !isListed {
				return Range{}, apierror.Invalid("to", "lists partition %d of %s, which from does not list", partition.Partition, partition.Topic)
			}
			if toOffset < fromOffset {
				return Range{}, apierror.Invalid("to", "is before from in partition %d of %s: offset %d is below %d", partition.Partition, partition.Topic, toOffset, fromOffset)
			}
		}
	}

	var resolved Range
	partitionCounts := CountPartitions(retained)
	for _, logRange := range retained {
		fromOffset, hasFrom := fromOffsets[logRange.TopicPartition()]
		toOffset, hasTo := toOffsets[logRange.TopicPartition()]
		switch {
		case !hasFrom, !hasTo && from.Offsets == nil, userID != "" && logRange.Partition != kafka.ComputePartition(userID, partitionCounts[logRange.Topic]):
			continue
		case !hasTo:
			toOffset = logRange.To
		}
		if !from.Time.IsZero() && fromOffset == logRange.From {
			fromOffset = 0
		}
		resolved.addRange(OffsetRange{logRange.Topic, logRange.Partition, fromOffset, toOffset}, logRange)
	}
	return resolved, nil
}

// ListRetainedRanges returns each partition's offsets, sorted by topic and partition. A range ends at the last stable
// offset, the first record of any open transaction. With no topics, it lists every topic of the cluster.
func (s *System) ListRetainedRanges(ctx context.Context, topics ...string) ([]OffsetRange, error) {
	starts, err := s.listOffsets(ctx, topics, (*kadm.Client).ListStartOffsets)
	if err != nil {
		return nil, err
	}
	ends, err := s.listOffsets(ctx, topics, (*kadm.Client).ListCommittedOffsets)
	if err != nil {
		return nil, err
	}
	ranges := make([]OffsetRange, 0, len(ends))
	for partition, end := range ends {
		ranges = append(ranges, OffsetRange{partition.Topic, partition.Partition, min(starts[partition], end), end})
	}
	slices.SortFunc(ranges, func(a, b OffsetRange) int {
		return cmp.Or(cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Partition, b.Partition))
	})
	return ranges, nil
}

func (s *System) listOffsets(ctx context.Context, topics []string, list func(*kadm.Client, context.Context, ...string) (kadm.ListedOffsets, error)) (map[TopicPartition]int64, error) {
	client, err := s.Kafka()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, KafkaTimeout)
	defer cancel()
	listed, err := list(kadm.NewClient(client), ctx, topics...)
	if err != nil {
		return nil, fmt.Errorf("reach Kafka: %w", err)
	}
	offsets := map[TopicPartition]int64{}
	listed.Each(func(o kadm.ListedOffset) {
		offsets[TopicPartition{o.Topic, o.Partition}] = o.Offset
		if o.Err != nil {
			err = fmt.Errorf("list the offsets of %s: %w", o.Topic, o.Err)
		}
	})
	return offsets, err
}

// LocatePosition returns the offset of position in each partition that it covers. field names the position in errors.
func (s *System) LocatePosition(ctx context.Context, field string, position Position, topics []string, retained []OffsetRange) (map[TopicPartition]int64, error) {
	starts, ends := map[TopicPartition]int64{}, map[TopicPartition]int64{}
	for _, offsetRange := range retained {
		starts[offsetRange.TopicPartition()], ends[offsetRange.TopicPartition()] = offsetRange.From, offsetRange.To
	}
	switch {
	case position.End:
		return ends, nil
	case position.Offsets != nil:
		return s.checkOffsets(field, position.Offsets, topics, ends)
	case position.Time.IsZero():
		return starts, nil
	}
	offsets, err := s.listOffsets(ctx, topics, func(admin *kadm.Client, ctx context.Context, topics ...string) (kadm.ListedOffsets, error) {
		return admin.ListOffsetsAfterMilli(ctx, max(0, position.Time.UnixMilli()), topics...) // Kafka reserves negative timestamps
	})
	for partition, offset := range offsets {
		offsets[partition] = min(max(offset, starts[partition]), ends[partition])
	}
	return offsets, err
}

func (s *System) checkOffsets(field string, listed []Offset, topics []string, ends map[TopicPartition]int64) (map[TopicPartition]int64, error) {
	offsets := map[TopicPartition]int64{}
	for _, o := range listed {
		if o.Topic == "" && len(topics) == 1 {
			o.Topic = topics[0]
		} else if !slices.Contains(topics, o.Topic) {
			o.Topic = s.Prefix + "." + o.Topic
		}
		partition := TopicPartition{o.Topic, o.Partition}
		_, isRepeated := offsets[partition]
		switch end, exists := ends[partition]; {
		case !slices.Contains(topics, o.Topic):
			return nil, apierror.Invalid(field, "write each offset as TOPIC:PARTITION:OFFSET, where the topic is one of %s", strings.Join(topics, ", "))
		case !exists:
			return nil, apierror.Invalid(field, "%s has no partition %d", o.Topic, o.Partition)
		case isRepeated:
			return nil, apierror.Invalid(field, "lists partition %d of %s twice", o.Partition, o.Topic)
		case o.Offset > end:
			return nil, apierror.Invalid(field, "partition %d of %s ends at offset %d, before %d", o.Partition, o.Topic, end, o.Offset)
		}
		offsets[partition] = o.Offset
	}
	return offsets, nil
}

// CountPartitions returns the number of ranges of each topic.
func CountPartitions(ranges []OffsetRange) map[string]int {
	counts := map[string]int{}
	for _, offsetRange := range ranges {
		counts[offsetRange.Topic]++
	}
	return counts
}
