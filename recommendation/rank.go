package recommendation

import (
	"cmp"
	"slices"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// rankOutfits returns up to limit outfits, best first, and the slots that the best one lacks.
func rankOutfits(allowed []candidate, input rankingInput, limit int) ([]RecommendedOutfit, []garment.Slot) {
	c := newCandidatesByRole(allowed, newCostModel(input))
	outfits := c.findBestOutfits(limit)
	described := make([]RecommendedOutfit, 0, len(outfits))
	for _, o := range outfits {
		if len(o) > 0 {
			described = append(described, c.describeOutfit(o))
		}
	}
	return described, outfits[0].listMissingSlots()
}

// candidatesByRole is the scored items, by role: those that the request includes, and the selectable rest.
type candidatesByRole struct {
	*costModel
	selectable, included [roleCount][]*scoredItem
}

func newCandidatesByRole(allowed []candidate, m *costModel) *candidatesByRole {
	c := &candidatesByRole{costModel: m}
	items := make([]scoredItem, len(allowed))
	for i := range allowed {
		items[i] = m.scoreItem(allowed[i])
		if item := &items[i]; item.included {
			c.included[item.role] = append(c.included[item.role], item)
		} else {
			c.selectable[item.role] = append(c.selectable[item.role], item)
		}
	}
	for _, included := range c.included {
		slices.SortFunc(included, compareByID)
	}
	return c
}

func compareByID(a, b *scoredItem) int { return cmp.Compare(a.ID, b.ID) }

// findBestOutfits returns at least one outfit, which may be empty. Each later one has a new main garment,
// and pays repeatedItemCost for the items of earlier ones.
func (c *candidatesByRole) findBestOutfits(limit int) []outfit {
	outerLayers := c.buildOuterStages()
	best := findCheapestOutfit(c.buildChains(outerLayers), infiniteCost, false)
	outfits, costLimit := []outfit{best}, c.outfitCost(best)+maxAlternativeExtraCost
	for len(outfits) < limit {
		for _, item := range outfits[len(outfits)-1] {
			item.isRecommended = true
		}
		next := findCheapestOutfit(c.buildChains(outerLayers), costLimit, true)
		if next == nil {
			break
		}
		outfits = append(outfits, next)
	}

	slices.SortStableFunc(outfits, func(a, b outfit) int { return cmp.Compare(c.outfitCost(a), c.outfitCost(b)) })
	for i := range outfits {
		outfits[i] = c.addAccessories(outfits[i])
	}
	return outfits
}

// buildChains returns a chain of stages for each shape of outfit: top and bottom, sweater and bottom, and one-piece.
func (c *candidatesByRole) buildChains(outerLayers *stage) []*stage {
	var chains []*stage
	if len(c.included[roleOnePiece]) == 0 {
		jacket := c.prependStage(roleOverLayer, roleUsage{}, outerLayers)
		chains = append(chains, c.prependStage(roleTop, roleUsage{fills: garment.Top}, c.prependBottomAndShoes(c.prependStage(roleKnit, roleUsage{}, jacket))))
		if len(c.included[roleTop]) == 0 && c.hasRole(roleKnit) {
			chains = append(chains, c.prependStage(roleKnit, roleUsage{fills: garment.Top, asTop: true}, c.prependBottomAndShoes(jacket)))
		}
	}
	if c.hasRole(roleOnePiece) {
		over := roleUsage{overOnePiece: true}
		layers := c.prependStage(roleKnit, over, c.prependStage(roleOverLayer, over, outerLayers))
		chains = append(chains, c.prependStage(roleOnePiece, roleUsage{fills: garment.OnePiece}, c.prependShoes(layers)))
	}
	return chains
}

func (c *candidatesByRole) hasRole(r role) bool { return len(c.selectable[r])+len(c.included[r]) > 0 }

func (c *candidatesByRole) prependBottomAndShoes(next *stage) *stage {
	return c.prependStage(roleBottom, roleUsage{fills: garment.Bottom}, c.prependShoes(next))
}

func (c *candidatesByRole) prependShoes(next *stage) *stage {
	s := c.prependStage(roleShoes, roleUsage{fills: garment.Footwear}, next)
	s.isLastMainStage = true
	return s
}

// buildOuterStages returns the suffix that all chains share. Alternatives may repeat a coat, so it is built once.
func (c *candidatesByRole) buildOuterStages() *stage {
	next := &stage{warmthCost: c.outdoorCost}
	for _, r := range []role{roleGloves, roleHat, roleScarf} {
		next = c.prependStage(r, roleUsage{}, next)
	}
	next = newStage(c.listCoatOptions(), next)
	next.warmthCost = c.indoorCost
	return c.prependStage(roleThermal, roleUsage{}, next)
}

// listCoatOptions pairs each coat, and the option of none, with the best umbrella if that lowers the cost.
func (c *candidatesByRole) listCoatOptions() []option {
	options := c.listOptions(roleCoat, roleUsage{})
	var bestUmbrella option
	if umbrellas := c.listOptions(roleUmbrella, roleUsage{fills: garment.Accessory}); len(umbrellas) > 0 {
		bestUmbrella = slices.MinFunc(umbrellas, compareByCost)
	}
	for i := range options {
		o := &options[i]
		cost, costWithUmbrella := c.weatherProtectionCost(o.item, false), c.weatherProtectionCost(o.item, true)+bestUmbrella.cost
		if bestUmbrella.item != nil && (bestUmbrella.item.included || costWithUmbrella < cost) {
			o.umbrella, cost = bestUmbrella.item, costWithUmbrella
		}
		o.cost += cost
	}
	return options
}

// roleUsage says how a role is worn in one shape of outfit.
type roleUsage struct {
	fills               garment.Slot // empty when the outfit is complete without it
	asTop, overOnePiece bool
}

// prependStage adds the choice of a role before next. Each included item gets a stage with one option.
func (c *candidatesByRole) prependStage(r role, u roleUsage, next *stage) *stage {
	if len(c.included[r]) == 0 {
		return newStage(c.listOptions(r, u), next)
	}
	for i, item := range slices.Backward(c.included[r]) {
		next = newStage([]option{c.buildOption(item, roleUsage{u.fills, u.asTop && i == 0, u.overOnePiece})}, next)
	}
	return next
}

func (c *candidatesByRole) listOptions(r role, u roleUsage) []option {
	items := c.included[r]
	if len(items) == 0 {
		items = c.selectable[r]
	}
	options := make([]option, 0, len(items)+1)
	for _, item := range items {
		options = append(options, c.buildOption(item, u))
	}
	switch {
	case u.fills == "" && len(c.included[r]) == 0:
		options = append(options, option{})
	case len(items) == 0:
		options = append(options, option{cost: emptySlotCost, warmth: estimateSlotWarmth(u.fills)})
	}
	return options
}

func (c *candidatesByRole) buildOption(item *scoredItem, u roleUsage) option {
	o := option{item: item, cost: item.cost + c.layeringCost(item, u.overOnePiece, u.asTop), warmth: item.warmth, traits: item.traits}
	o.isNovel = u.fills != "" && !item.isRecommended
	if item.isRecommended && !item.included && item.role < roleShoes && !c.isTailoredJacket(item) {
		o.cost += repeatedItemCost
	}
	return o
}

// addAccessories adds the included items that the search does not consider, and a tie or tights where customary.
func (c *candidatesByRole) addAccessories(o outfit) outfit {
	for _, item := range slices.Concat(c.included[roleUmbrella], c.included[roleUnscored]) {
		if !slices.Contains(o, item) {
			o = append(o, item)
		}
	}
	if c.isFormal() && o.hasType("dress_shirt") && !o.hasType("skirt") {
		o = c.addBestAccessory(o, "tie")
	}
	if c.degreesBelow(coatBelowC) > 0 && slices.ContainsFunc(o, (*scoredItem).showsLegs) {
		o = c.addBestAccessory(o, "tights")
	}
	slices.SortFunc(o, func(a, b *scoredItem) int { return cmp.Or(cmp.Compare(a.role, b.role), compareByID(a, b)) })
	return o
}

// addBestAccessory adds the best-liked accessory of a type, if one suits the occasion and the outfit has none.
func (c *candidatesByRole) addBestAccessory(o outfit, typeName string) outfit {
	var best *scoredItem
	for _, item := range c.selectable[roleUnscored] {
		suits := item.Type == typeName && item.formalityOffset == 0 && item.disliked == 0
		if suits && (best == nil || cmp.Or(cmp.Compare(best.liking, item.liking), compareByID(item, best)) < 0) {
			best = item
		}
	}
	if best == nil || o.hasType(typeName) {
		return o
	}
	return append(o, best)
}

func (o outfit) hasType(name string) bool {
	return slices.ContainsFunc(o, func(item *scoredItem) bool { return item.Type == name })
}
