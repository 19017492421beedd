package gaptracking

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Transactions draw ids, and commit or roll back in any order, while a reader takes small batches.
func TestCursor_MissesNoIDAndDropsAllGaps(t *testing.T) {
	t.Parallel()
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var cursor Cursor
		var pending []int64
		var lastID int64
		running, nextXID := map[uint64][]int64{}, uint64(1)

		readBatch := func(limit int) {
			scan := Scan{OldestRunningXID: nextXID}
			for xid := range running {
				scan.OldestRunningXID = min(scan.OldestRunningXID, xid)
			}
			slices.Sort(pending)
			for _, id := range pending {
				if !slices.ContainsFunc(cursor.Ranges(), func(r Range) bool { return r.First <= id && id <= r.Last }) {
					t.Fatalf("seed %d: row %d is outside %+v", seed, id, cursor)
				}
			}
			rowCount := min(limit, len(pending))
			scan.IDs, scan.IsTruncated, pending = pending[:rowCount], rowCount == limit, slices.Clone(pending[rowCount:])
			if cursor.OpensGap(scan.IDs) {
				scan.FenceXID = nextXID
			}
			cursor.Advance(scan)
		}

		for range 300 {
			switch xid := nextXID - random.Uint64N(6); random.IntN(5) {
			case 0:
				running[nextXID], nextXID = []int64{}, nextXID+1
			case 1, 2:
				if running[xid] != nil {
					lastID++
					running[xid] = append(running[xid], lastID)
				}
			case 3:
				if random.IntN(4) > 0 {
					pending = append(pending, running[xid]...)
				}
				delete(running, xid)
			default:
				readBatch(1 + random.IntN(4))
			}
		}
		for xid, ids := range running {
			pending = append(pending, ids...)
			delete(running, xid)
		}
		readBatch(1000)
		readBatch(1000)
		if len(cursor.gaps) > 0 {
			t.Fatalf("seed %d: gaps = %+v with no transaction running, expected none", seed, cursor.gaps)
		}
	}
}
