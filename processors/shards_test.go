package processors

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
)

func TestSplitByUser_KeepsEachUserInOneShardInOrder(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 0))
	for _, test := range []struct{ recordCount, userCount, shardCount int }{{0, 1, 0}, {1, 1, 1}, {999, 999, 1}, {8000, 1, 1}, {1000, 300, 2}, {8000, 50, 4}} {
		records := make([]*kgo.Record, test.recordCount)
		for i := range records {
			records[i] = &kgo.Record{Key: fmt.Append(nil, random.IntN(test.userCount)), Offset: int64(i)}
		}
		shards, total := splitByUser(records), 0
		shardByUser, lastOffsets := map[string]int{}, map[string]int64{}
		for i, shard := range shards {
			for _, record := range shard {
				userID := string(record.Key)
				if shardIndex, found := shardByUser[userID]; found && (shardIndex != i || lastOffsets[userID] >= record.Offset) {
					t.Fatalf("%+v: user %s is split, or out of order", test, userID)
				}
				shardByUser[userID], lastOffsets[userID], total = i, record.Offset, total+1
			}
		}
		if len(shards) != test.shardCount || total != test.recordCount {
			t.Errorf("%+v: %d shards hold %d records", test, len(shards), total)
		}
	}
}
