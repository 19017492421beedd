package recommendation

import (
	"cmp"
	"math"
	"slices"
)

// The search is branch and bound over a chain of stages, each of which picks one option.
//
// All costs except warmth and clashes are additive over options. Warmth depends only on a small integer sum, so
// lowerBound computes by dynamic programming the minimum cost of the remaining stages. Clashes only add to that.
// The bound is therefore admissible, and so tight that the first descent usually finds the best outfit.

// searchBudget bounds the options tried for one outfit. Only a large wardrobe with many clashes
// exhausts it, and gets the best outfit found so far.
const searchBudget = 8_000

const infiniteCost costPoints = math.MaxInt32

// option is one choice in a stage.
type option struct {
	item     *scoredItem // nil for wearing nothing in this role
	umbrella *scoredItem // carried with this coat, or without one
	cost     costPoints
	warmth   centiclo
	traits   traitMask
	isNovel  bool // a main garment that no earlier outfit has
}

// stage is one choice, followed by those of next.
type stage struct {
	options  []option
	cheapest []option // the cheapest option of each warmth
	next     *stage
	// warmthCost, if set, is charged on the warmth accumulated before this stage.
	warmthCost func(centiclo) costPoints
	// isLastMainStage marks the last stage that can make an outfit novel.
	isLastMainStage bool

	// minCost is a lower bound for any warmth.
	minCost costPoints

	hasBound [maxWarmth + 1]bool
	bounds   [maxWarmth + 1]int32
}

// newStage keeps only the cheapest of the options that have the same equivalenceKey,
// so a thousand similar shirts are as quick to search as ten.
func newStage(options []option, next *stage) *stage {
	s := &stage{options: options[:0], next: next}
	seen := make(map[uint64]int, min(len(options), 128))
	for _, o := range options {
		key := o.equivalenceKey()
		if index, found := seen[key]; !found {
			seen[key] = len(s.options)
			s.options = append(s.options, o)
		} else if compareByCost(o, s.options[index]) < 0 {
			s.options[index] = o
		}
	}
	slices.SortFunc(s.options, compareByCost)
	s.minCost = s.options[0].cost + next.minCost

	var covered [maxWarmth + 1]bool
	for _, o := range s.options {
		if !covered[o.warmth] {
			covered[o.warmth] = true
			s.cheapest = append(s.cheapest, o)
		}
	}
	return s
}

// compareByCost is a total order, so the order of the wardrobe cannot matter.
func compareByCost(a, b option) int {
	if a.cost != b.cost {
		return cmp.Compare(a.cost, b.cost)
	}
	return cmp.Compare(a.itemID(), b.itemID())
}

// equivalenceKey packs every property of an option that affects the rest of an outfit.
func (o option) equivalenceKey() uint64 {
	key := (uint64(o.traits)*uint64(maxWarmth+1) + uint64(o.warmth)) << 1
	if o.isNovel {
		key++
	}
	return key
}

func (o option) itemID() string {
	if o.item == nil {
		return ""
	}
	return o.item.ID
}

// lowerBound is the minimum cost of this stage and all later ones, ignoring clashes, given the accumulated warmth.
func (s *stage) lowerBound(w centiclo) costPoints {
	if !s.hasBound[w] {
		s.computeLowerBound(w)
	}
	return costPoints(s.bounds[w])
}

func (s *stage) computeLowerBound(w centiclo) {
	minCost := 0
	if s.next != nil {
		minCost = infiniteCost
		for i := range s.cheapest {
			o := &s.cheapest[i]
			if o.cost+s.next.minCost >= minCost {
				break // the options are sorted by cost
			}
			minCost = min(minCost, o.cost+s.next.lowerBound(w.addSaturating(o.warmth)))
		}
	}
	s.hasBound[w], s.bounds[w] = true, int32(min(minCost+s.getWarmthCost(w), infiniteCost))
}

func (s *stage) getWarmthCost(w centiclo) costPoints {
	if s.warmthCost == nil {
		return 0
	}
	return s.warmthCost(w)
}

// partialOutfit is the sum of the options chosen so far.
type partialOutfit struct {
	cost    costPoints
	warmth  centiclo
	traits  traitMask
	isNovel bool
}

func (p partialOutfit) addOption(o *option) partialOutfit {
	return partialOutfit{p.cost + o.cost + clashCost*p.traits.countClashesWith(o.traits), p.warmth.addSaturating(o.warmth), p.traits | o.traits, p.isNovel || o.isNovel}
}

type search struct {
	chosen     []*option
	best       outfit
	bestCost   costPoints
	triedCount int
}

// findCheapestOutfit finds the best outfit along any of the chains that costs less than limit, or nil.
// With mustBeNovel, it has a main garment that no earlier outfit has.
func findCheapestOutfit(chains []*stage, limit costPoints, mustBeNovel bool) outfit {
	slices.SortStableFunc(chains, func(a, b *stage) int { return cmp.Compare(a.lowerBound(0), b.lowerBound(0)) })
	s := search{bestCost: limit}
	for _, first := range chains {
		s.exploreStage(first, partialOutfit{isNovel: !mustBeNovel})
	}
	return s.best
}

func (s *search) exploreStage(current *stage, partial partialOutfit) {
	partial.cost += current.getWarmthCost(partial.warmth)
	if current.next == nil {
		s.recordBest(partial.cost)
		return
	}
	bound := func(o *option) costPoints {
		if current.isLastMainStage && !partial.isNovel && !o.isNovel {
			return infiniteCost
		}
		return partial.addOption(o).cost + current.next.lowerBound(partial.warmth.addSaturating(o.warmth))
	}
	descend := func(o *option) {
		s.chosen = append(s.chosen, o)
		s.exploreStage(current.next, partial.addOption(o))
		s.chosen = s.chosen[:len(s.chosen)-1]
	}

	// The most promising option goes first, since the outfit that it leads to prunes most of the others.
	var first *option
	minBound := s.bestCost
	for i := 0; i < len(current.options) && partial.cost+current.options[i].cost+current.next.minCost < minBound; i++ {
		s.triedCount++
		if b := bound(&current.options[i]); b < minBound {
			first, minBound = &current.options[i], b
		}
	}
	if first == nil {
		return
	}
	descend(first)
	for i := 0; i < len(current.options) && minBound < s.bestCost && s.triedCount < searchBudget; i++ {
		s.triedCount++
		if o := &current.options[i]; o != first && bound(o) < s.bestCost {
			descend(o)
		}
	}
}

func (s *search) recordBest(cost costPoints) {
	s.best, s.bestCost = outfit{}, cost
	for _, o := range s.chosen {
		for _, item := range []*scoredItem{o.item, o.umbrella} {
			if item != nil {
				s.best = append(s.best, item)
			}
		}
	}
}
