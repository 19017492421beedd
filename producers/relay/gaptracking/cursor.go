// Package gaptracking tells the relay which outbox ids to search, so that it finds rows that commit out of id order.
//
// A transaction allocates its ids before it commits, so id 4 can become visible before id 3. A plain cursor ("ids above the
// highest one read") would skip 3 forever. Scanning from the start would not, but it slows down without limit while an
// old snapshot keeps deleted rows in the index. A [Cursor] therefore also remembers each gap, a range of ids that were
// missing when a higher id was read, until every transaction that could fill it has ended.
//
// # Invariants
//
//  1. A transaction has its transaction id (XID) before it allocates an id, and ids are allocated in ascending order.
//     The caller guarantees this: see outbox.Append. The ids' sequence must not cache values per session.
//  2. So the XID of any transaction that can fill a gap is below one that was allocated after the gap was seen: the gap's fence.
//  3. A gap is dropped only by a scan that covered all of it, and before which every transaction below its fence had ended.
//  4. So every id that has not been read, and is committed or can still commit, is in [Cursor.Ranges].
//  5. Each id is read once. To read unpublished rows again, the relay starts a new Cursor.
//
// # Worked example
//
// Transaction 100 allocates id 3 and stays open. Transaction 101 allocates id 4 and rolls back. Ids 1, 2 and 5 commit.
//
//	scan  ids read  oldest running XID  ranges afterwards  why
//	1     1 2 5     100                 3-4, 6-            3-4 is a new gap; its fence is a new XID, 103
//	2     none      100                 3-4, 6-            100 is below the fence and running, so the gap stays
//	3     3         100                 4-4, 6-            100 committed just after the oldest XID was read
//	4     none      104                 6-                 all below the fence have ended, so 4 can never commit
package gaptracking

import (
	"math"
	"slices"
)

// Range is the ids from First to Last, inclusive.
type Range struct{ First, Last int64 }

type gap struct {
	Range
	// fenceXID is above the XID of every transaction that could still commit an id in the range.
	fenceXID uint64
}

// Cursor tracks where unread ids can still appear. The zero value has read nothing.
type Cursor struct {
	gaps      []gap // ascending and disjoint, all below highestID
	highestID int64
}

// Scan is the result of one search of [Cursor.Ranges].
type Scan struct {
	// IDs are the ids found, ascending.
	IDs []int64
	// IsTruncated means that a limit ended the search at the last of IDs, which must not be empty then.
	IsTruncated bool
	// OldestRunningXID must be read before the search. Every transaction below it had ended.
	OldestRunningXID uint64
	// FenceXID must be allocated after the search. It is needed only if [Cursor.OpensGap] is true.
	FenceXID uint64
}

// Ranges returns the ids to search next, ascending: each gap, and then everything above the highest id read.
func (c *Cursor) Ranges() []Range {
	ranges := make([]Range, 0, len(c.gaps)+1)
	for _, g := range c.gaps {
		ranges = append(ranges, g.Range)
	}
	return append(ranges, Range{c.highestID + 1, math.MaxInt64})
}

// HighestID returns the highest id read, or 0.
func (c *Cursor) HighestID() int64 { return c.highestID }

// OpensGap reports whether reading ids, which are ascending, would skip an id above the highest one read so far.
func (c *Cursor) OpensGap(ids []int64) bool {
	firstNewIndex, _ := slices.BinarySearch(ids, c.highestID+1)
	newIDCount := len(ids) - firstNewIndex
	return newIDCount > 0 && ids[len(ids)-1]-c.highestID > int64(newIDCount)
}

// Advance records a scan: it removes the ids read from their gaps, drops the gaps that can no longer be filled, and adds new gaps.
func (c *Cursor) Advance(scan Scan) {
	var gaps []gap
	ids := scan.IDs
	for _, g := range c.gaps {
		isCovered := !scan.IsTruncated || g.Last <= scan.IDs[len(scan.IDs)-1]
		isClosed := isCovered && scan.OldestRunningXID >= g.fenceXID
		keepRange := func(first, last int64) {
			if first <= last && !isClosed {
				gaps = append(gaps, gap{Range{first, last}, g.fenceXID})
			}
		}
		for ; len(ids) > 0 && ids[0] <= g.Last; ids = ids[1:] {
			keepRange(g.First, ids[0]-1)
			g.First = ids[0] + 1
		}
		keepRange(g.First, g.Last)
	}
	for _, id := range ids {
		if id > c.highestID+1 {
			gaps = append(gaps, gap{Range{c.highestID + 1, id - 1}, scan.FenceXID})
		}
		c.highestID = id
	}
	c.gaps = gaps
}
