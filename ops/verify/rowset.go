package verify

import (
	"maps"
	"slices"
)

// rowSet is a set of outbox ids, as a sparse bitmap of 64-bit words. Ids are dense, so a million take well under a megabyte.
type rowSet map[int64]uint64

func (s rowSet) add(id int64)           { s[id/64] |= 1 << (id % 64) }
func (s rowSet) contains(id int64) bool { return s[id/64]&(1<<(id%64)) != 0 }

// remove reports whether the set contained id.
func (s rowSet) remove(id int64) bool {
	if !s.contains(id) {
		return false
	}
	s[id/64] &^= 1 << (id % 64)
	if s[id/64] == 0 {
		delete(s, id/64)
	}
	return true
}

// iterateBatches yields the ids in ascending order, at most 4,096 at a time.
func (s rowSet) iterateBatches(yield func([]int64) bool) {
	for wordIndexes := range slices.Chunk(slices.Sorted(maps.Keys(s)), 64) {
		var ids []int64
		for _, wordIndex := range wordIndexes {
			for bit := range int64(64) {
				if id := wordIndex*64 + bit; s.contains(id) {
					ids = append(ids, id)
				}
			}
		}
		if !yield(ids) {
			return
		}
	}
}
