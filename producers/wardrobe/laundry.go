package wardrobe

import (
	"math"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/schemas"
)

// The laundry states.
const (
	Clean = "clean"
	Dirty = "dirty"
)

// spareWearCount is the number of wears that are kept beyond those that make an item dirty, in case some are retracted.
const spareWearCount = 20

// item is the aggregate: what events show, and the evidence from which its laundry state follows.
type item struct {
	schemas.Item
	WashedAt time.Time `json:"washedAt,omitzero"`
	// SoiledAt is when the user last marked it as dirty.
	SoiledAt time.Time `json:"soiledAt,omitzero"`
	// WornAt holds the latest wears since the wash, in Unix microseconds, oldest first.
	WornAt []int64 `json:"wornAt,omitempty"`
}

// recomputeLaundryState drops the evidence that predates the last wash, and derives the laundry state from the rest.
func (i *item) recomputeLaundryState() {
	i.WornAt = slices.DeleteFunc(i.WornAt, func(at int64) bool { return at <= i.WashedAt.UnixMicro() })
	i.WornAt = i.WornAt[max(0, len(i.WornAt)-i.WearsBeforeWash-spareWearCount):]
	i.Laundry = Clean
	if i.isDirtyAt(math.MaxInt64) {
		i.Laundry = Dirty
	}
}

// isDirtyAt reports whether the evidence from the last wash up to cutoff, in Unix microseconds, makes the item dirty.
func (i *item) isDirtyAt(cutoff int64) bool {
	wearCount := 0
	for _, at := range i.WornAt {
		if at > i.WashedAt.UnixMicro() && at <= cutoff {
			wearCount++
		}
	}
	return i.SoiledAt.After(i.WashedAt) && i.SoiledAt.UnixMicro() <= cutoff || i.WearsBeforeWash > 0 && wearCount >= i.WearsBeforeWash
}

// hasClearedWears reports whether a wash since the earlier state has left the item clean, and cleared wears that counted.
func (i *item) hasClearedWears(earlier item) bool {
	return i.Laundry == Clean && !i.WashedAt.Equal(earlier.WashedAt) && len(i.WornAt) < len(earlier.WornAt)
}

func (i *item) addWear(at time.Time) {
	if i.WearsBeforeWash > 0 {
		index, _ := slices.BinarySearch(i.WornAt, at.UnixMicro())
		i.WornAt = slices.Insert(i.WornAt, index, at.UnixMicro())
		i.recomputeLaundryState()
	}
}

func (i *item) removeWear(at time.Time) {
	if index, found := slices.BinarySearch(i.WornAt, at.UnixMicro()); found {
		i.WornAt = slices.Delete(i.WornAt, index, index+1)
		i.recomputeLaundryState()
	}
}

func (i *item) recordWash(at time.Time) {
	if at.After(i.WashedAt) {
		i.WashedAt = at
		i.recomputeLaundryState()
	}
}

// setLaundry sets the state that the user gave, overriding the evidence. An empty state only recomputes it.
func (i *item) setLaundry(state string, now time.Time) error {
	switch state {
	case "":
	case Clean:
		i.WashedAt, i.SoiledAt, i.WornAt = now, time.Time{}, nil
	case Dirty:
		// A wash may be dated a little ahead, by a device whose clock is fast.
		i.WashedAt, i.SoiledAt = minTime(i.WashedAt, now.Add(-time.Microsecond)), now
	default:
		return checkOneOf("laundry", state, []string{Clean, Dirty})
	}
	i.recomputeLaundryState()
	return nil
}

func minTime(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
