package gaps

import (
	"slices"

	"github.com/outfitguru/outfitguru/internal/domain/occasion"
)

// A need's urgency is its importance, plus frequentBonus if it is frequent. These are initial values, not yet tuned.
const (
	frequentBonus     = 0.25
	weatherImportance = 0.6
	minHighUrgency    = 0.8
	minMediumUrgency  = 0.5
)

// assessment holds the unmet needs of each category, indexed like categories.
type assessment [categoryCount]unmetNeeds

// unmetNeeds describes one category. It is zero if all of its needs are met.
type unmetNeeds struct {
	unmet   useMask
	urgency float64
	// missing and disliked are bit masks of indexes in [occasion.All]: the occasions that no item suits, and those
	// that only disliked items suit. For weather, only zero or non-zero matters.
	missing, disliked uint64
}

// assessNeeds finds the needs that no acceptable item meets.
func assessNeeds(s *userSummary) (result assessment) {
	acceptable, disliked := s.Acceptable.availableUses(), s.Disliked.availableUses()
	checkNeed := func(categoryIndex int, need useMask, occasionIndex int, importance float64, outingCount int) {
		if outingCount == 0 || need&acceptable != 0 {
			return
		}
		if outingCount >= frequentOutingCount {
			importance += frequentBonus
		}
		needs := &result[categoryIndex]
		needs.unmet, needs.urgency = needs.unmet|need, max(needs.urgency, importance)
		if need&disliked == 0 {
			needs.missing |= 1 << occasionIndex
		} else {
			needs.disliked |= 1 << occasionIndex
		}
	}

	byOccasion, byWeather := countOutings(s)
	for occasionIndex, o := range occasion.All {
		for i, slot := range requiredSlots {
			checkNeed(getDressCodeIndex(o.Formality)*len(requiredSlots)+i, computeSlotUses(slot, o.Formality), occasionIndex, o.Importance, byOccasion[occasionIndex])
		}
	}
	checkNeed(rainCategoryIndex, rainUse, 0, weatherImportance, byWeather[rainUse])
	colderOutingCount := 0
	for _, band := range coldBands {
		colderOutingCount += byWeather[band.use]
		checkNeed(coldCategoryIndex, band.use, 0, weatherImportance, colderOutingCount)
	}
	return result
}

// countOutings counts the outings in the need window. A usual occasion counts as frequentOutingCount outings.
func countOutings(s *userSummary) (byOccasion []int, byWeather map[useMask]int) {
	byOccasion, byWeather = make([]int, len(occasion.All)), map[useMask]int{}
	addOutings := func(key situation, outingCount int) {
		if occasionIndex, weatherNeeds := parseSituation(key); occasionIndex >= 0 {
			byOccasion[occasionIndex] += outingCount
			byWeather[weatherNeeds&rainUse] += outingCount
			byWeather[weatherNeeds&^rainUse] += outingCount
		}
	}
	for _, usual := range s.UsualOccasions.Value {
		addOutings(usual, frequentOutingCount)
	}
	start := s.RecentTimes.computeWindowStart()
	for key, times := range s.RecentTimes {
		expiredCount, _ := slices.BinarySearch(times, start)
		addOutings(key, len(times)-expiredCount)
	}
	return byOccasion, byWeather
}

func (n unmetNeeds) getPriority() string {
	switch {
	case n.urgency >= minHighUrgency:
		return "high"
	case n.urgency >= minMediumUrgency:
		return "medium"
	}
	return "low"
}
