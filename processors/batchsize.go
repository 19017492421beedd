package processors

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/fetchlimit"
)

const (
	initialBatchRecords = 250
	maxBatchRecords     = 8000
	// maxBatchBytes bounds the decompressed values of a batch, over all its shards.
	maxBatchBytes = 4 << 20
	// targetBatchDuration is far below the group's rebalance timeout and transactionTimeout, since a batch blocks
	// rebalances and holds its users' locks.
	targetBatchDuration = time.Second
	// The limit shrinks only above maxBatchDuration, so that a fixed cost for each batch does not drive it down to 1.
	maxBatchDuration = 4 * time.Second
)

// batchSizer adapts the number of records in a batch to the handler's speed. It is safe for concurrent use.
type batchSizer struct{ recordLimit atomic.Int64 }

func (s *batchSizer) getLimit() int { return int(cmp.Or(s.recordLimit.Load(), initialBatchRecords)) }

// observeBatch updates the limit from a finished batch. A failed one can only lower it.
func (s *batchSizer) observeBatch(recordCount int, elapsed time.Duration, succeeded bool) {
	estimate := int64(recordCount) * int64(targetBatchDuration) / int64(max(elapsed, 1))
	estimate = min(max(estimate, 1), maxBatchRecords)
	if elapsed > maxBatchDuration || succeeded && estimate > int64(s.getLimit()) {
		s.recordLimit.Store(estimate)
	}
}

// applyInBatches applies records in batches of the current limit and of maxBatchBytes. A member's positions cover all
// its records, so they are stored with the last batch, which is empty if the records were all transaction markers.
func (a *Applier) applyInBatches(ctx context.Context, records []*kgo.Record, options Options) (total OutcomeCounts, err error) {
	for {
		recordCount := fetchlimit.CountWithinBytes(records[:min(len(records), a.batchSizer.getLimit())], maxBatchBytes)
		batchOptions := options
		if recordCount < len(records) {
			batchOptions = options.withoutPositions()
		}
		startedAt := time.Now()
		counts, err := a.applyInShards(ctx, records[:recordCount], batchOptions)
		a.batchSizer.observeBatch(recordCount, time.Since(startedAt), err == nil)
		total.Add(counts)
		records = records[recordCount:]
		if len(records) == 0 || err != nil {
			return total, err
		}
	}
}
