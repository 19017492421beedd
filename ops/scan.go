package ops

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/fetchlimit"
)

const (
	maxPollRecords = 8000
	maxBatchBytes  = 4 << 20
	// NoEndOffset as the To of a range makes [System.Scan] read until its context ends.
	NoEndOffset = math.MaxInt64
)

// ErrStopScan is returned by a visitor to end [System.Scan] without an error.
var ErrStopScan = errors.New("the visitor stopped the scan")

// Scan reads ranges, at most one per partition, without a consumer group and in bounded memory. It passes each
// partition's committed records to visit in order, a batch at a time. A batch is never empty, and may mix partitions.
func (s *System) Scan(ctx context.Context, ranges []OffsetRange, visit func([]*kgo.Record) error) error {
	endOffsets, startOffsets, isFollowing := map[TopicPartition]int64{}, map[string]map[int32]kgo.Offset{}, false
	for _, offsetRange := range ranges {
		if offsetRange.From >= offsetRange.To {
			continue
		}
		if startOffsets[offsetRange.Topic] == nil {
			startOffsets[offsetRange.Topic] = map[int32]kgo.Offset{}
		}
		startOffsets[offsetRange.Topic][offsetRange.Partition] = kgo.NewOffset().At(offsetRange.From)
		endOffsets[offsetRange.TopicPartition()], isFollowing = offsetRange.To, isFollowing || offsetRange.To == NoEndOffset
	}
	if len(endOffsets) == 0 {
		return nil
	}
	var limiter fetchlimit.Limiter
	client, err := s.NewKafkaClient(append(limiter.Options(),
		kgo.ConsumePartitions(startOffsets),
		kgo.ConsumeResetOffset(kgo.NoResetOffset()),
		kgo.FetchIsolationLevel(kgo.ReadCommitted()),
		kgo.KeepControlRecords(), // a range may end with a transaction marker
		kgo.MaxConcurrentFetches(2),
		kgo.FetchMaxWait(250*time.Millisecond),
	)...)
	if err != nil {
		return err
	}
	defer client.Close()

	for len(endOffsets) > 0 {
		records, err := pollRecords(ctx, client, &limiter, isFollowing)
		if err != nil {
			return err
		}
		inRange := records[:0]
		for _, record := range records {
			partition := TopicPartition{record.Topic, record.Partition}
			endOffset, isUnfinished := endOffsets[partition]
			if record.Offset < endOffset && !record.Attrs.IsControl() {
				inRange = append(inRange, record)
			}
			if isUnfinished && record.Offset+1 >= endOffset {
				delete(endOffsets, partition)
				client.PauseFetchPartitions(map[string][]int32{partition.Topic: {partition.Partition}})
			}
		}
		for len(inRange) > 0 {
			recordCount := fetchlimit.CountWithinBytes(inRange, maxBatchBytes)
			if err := visit(inRange[:recordCount]); errors.Is(err, ErrStopScan) {
				return nil
			} else if err != nil {
				return err
			}
			inRange = inRange[recordCount:]
		}
	}
	return nil
}

func pollRecords(ctx context.Context, client *kgo.Client, limiter *fetchlimit.Limiter, isFollowing bool) (records []*kgo.Record, err error) {
	pollCtx, cancel := context.WithTimeout(ctx, KafkaTimeout)
	defer cancel()
	fetches := limiter.Poll(pollCtx, client, maxPollRecords)
	fetches.EachError(func(topic string, partition int32, fetchErr error) {
		switch {
		case errors.Is(fetchErr, kerr.OffsetOutOfRange):
			err = fmt.Errorf("retention deleted records of %s:%d before they could be read: run this again", topic, partition)
		case !errors.Is(fetchErr, context.DeadlineExceeded):
			err = fmt.Errorf("read %s:%d: %w", topic, partition, fetchErr)
		case !isFollowing:
			err = fmt.Errorf("waited %s for Kafka's next record: %w", KafkaTimeout, fetchErr)
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return fetches.Records(), err
}
