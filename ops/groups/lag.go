package groups

import (
	"context"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/ops"
)

const (
	// maxCountedLag is the largest lag of a partition that is counted record by record.
	maxCountedLag = 1000
	// lagCountTimeout bounds that count.
	lagCountTimeout = 3 * time.Second
)

// excludeMarkers replaces each lag of up to maxCountedLag with its number of committed records. Transaction markers and
// aborted records also take offsets, and many consumers never commit past them. If the scan fails, the lags are unchanged.
func (c *Controller) excludeMarkers(ctx context.Context, offsets []GroupOffset) {
	var ranges []ops.OffsetRange
	for _, offset := range offsets {
		if offset.Lag <= maxCountedLag {
			ranges = append(ranges, ops.OffsetRange{Topic: offset.Topic, Partition: offset.Partition, From: offset.End - offset.Lag, To: offset.End})
		}
	}
	ctx, cancel := context.WithTimeout(ctx, lagCountTimeout)
	defer cancel()
	recordCounts := map[ops.TopicPartition]int64{}
	err := c.Scan(ctx, ranges, func(records []*kgo.Record) error {
		for _, record := range records {
			recordCounts[ops.TopicPartition{Topic: record.Topic, Partition: record.Partition}]++
		}
		return nil
	})
	for i, offset := range offsets {
		if err == nil && offset.Lag <= maxCountedLag {
			offsets[i].Lag = recordCounts[ops.TopicPartition{Topic: offset.Topic, Partition: offset.Partition}]
		}
	}
}
