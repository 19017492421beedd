package gaps

import (
	"math"
	"slices"
	"strings"
)

// userSummary is all that the rules need about a user. It does not depend on the order of events.
// It is stored as JSON in gaps.standings.
type userSummary struct {
	Acceptable  itemCountsByUse        `json:"acceptable,omitzero"`
	Disliked    itemCountsByUse        `json:"disliked,omitzero"`
	RecentTimes recentTimesBySituation `json:"diary,omitempty"`

	UsualOccasions versioned[[]string]            `json:"usual,omitzero"`
	Dislikes       map[string]versioned[bool]     `json:"dislikes,omitempty"`   // current ones, by colour or type
	Dismissals     map[string]versioned[[]string] `json:"dismissals,omitempty"` // reasons, by category
}

func newUserSummary() userSummary {
	return userSummary{RecentTimes: recentTimesBySituation{}, Dislikes: map[string]versioned[bool]{}, Dismissals: map[string]versioned[[]string]{}}
}

// versioned is the highest version of a value that the user has set.
type versioned[T any] struct {
	Version int64 `json:"version"`
	Value   T     `json:"value,omitzero,omitempty"`
}

func (s *userSummary) dislikesWord(word string) bool { return s.Dislikes[word].Value }

// countItem adds an item to the counts if delta is 1, and subtracts it if delta is -1.
func (s *userSummary) countItem(delta int32, i itemState) {
	counts := &s.Acceptable
	if i.disliked {
		counts = &s.Disliked
	}
	for use := range counts {
		counts[use] += delta * int32(i.uses>>use&1)
	}
}

// itemCountsByUse is indexed by bit position in useMask.
type itemCountsByUse [useCount]int32

func (s *itemCountsByUse) availableUses() (set useMask) {
	for use, items := range s {
		if items > 0 {
			set |= 1 << use
		}
	}
	return set
}

// recentTimesBySituation holds up to frequentOutingCount of each situation's latest times, in Unix seconds, oldest first.
type recentTimesBySituation map[situation][]int64

func (d recentTimesBySituation) addOuting(o outing) {
	if o.situation == "" {
		return
	}
	times := slices.Concat(d[o.situation], []int64{o.unixSeconds})
	slices.Sort(times)
	d[o.situation] = times[max(0, len(times)-frequentOutingCount):]
}

// computeWindowStart returns the time from which an outing creates a need. It depends on the latest wear, not the clock.
func (d recentTimesBySituation) computeWindowStart() int64 {
	start := int64(math.MinInt64)
	for s, times := range d {
		if len(times) > 0 && !strings.HasSuffix(s, plannedSuffix) {
			start = max(start, slices.Max(times)-needWindowSeconds)
		}
	}
	return start
}
