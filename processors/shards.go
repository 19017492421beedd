package processors

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"
)

// A batch is split into up to maxShards concurrent transactions, one for each minShardRecords records.
const (
	minShardRecords = 500
	maxShards       = 4
)

// splitByUser returns shards of similar length, which share no user and so no lock.
// Every table's key starts with the user id, so in this order consecutive statements also touch the same pages.
func splitByUser(records []*kgo.Record) (shards [][]*kgo.Record) {
	remaining := slices.SortedStableFunc(slices.Values(records), func(a, b *kgo.Record) int { return bytes.Compare(a.Key, b.Key) })
	for shardCount := min(maxShards, max(1, len(remaining)/minShardRecords)); len(remaining) > 0; shardCount-- {
		end := max(1, len(remaining)/shardCount)
		for end < len(remaining) && bytes.Equal(remaining[end].Key, remaining[end-1].Key) {
			end++
		}
		shards, remaining = append(shards, remaining[:end]), remaining[end:]
	}
	return shards
}

func (a *Applier) applyInShards(ctx context.Context, records []*kgo.Record, options Options) (total OutcomeCounts, err error) {
	shards := splitByUser(records)
	if len(shards) == 1 {
		return a.applyOrIsolate(ctx, shards[0], options)
	}
	var mutex sync.Mutex
	var workers errgroup.Group
	for _, shard := range shards {
		workers.Go(func() error {
			counts, err := a.applyOrIsolate(ctx, shard, options.withoutPositions())
			mutex.Lock()
			defer mutex.Unlock()
			total.Add(counts)
			return err
		})
	}
	err = workers.Wait()
	if err == nil && options.live != nil {
		_, err = a.applyWithRetry(ctx, nil, options) // stores the positions, which requires every shard to have committed
	}
	return total, err
}
