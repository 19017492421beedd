package recommendation

import (
	"math"
	"slices"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// outfit is a set of items worn together.
type outfit []*scoredItem

// findByRole returns the first item in a role, or nil.
func (o outfit) findByRole(r role) *scoredItem {
	if index := slices.IndexFunc(o, func(item *scoredItem) bool { return item.role == r }); index >= 0 {
		return o[index]
	}
	return nil
}

// findKnitAsTop finds the sweater that is worn on its own, or nil.
func (o outfit) findKnitAsTop() *scoredItem {
	if o.findByRole(roleTop) != nil || o.findByRole(roleOnePiece) != nil {
		return nil
	}
	return o.findByRole(roleKnit)
}

func (o outfit) listMissingSlots() []garment.Slot {
	slots := []garment.Slot{}
	if o.findByRole(roleOnePiece) == nil {
		if o.findByRole(roleTop) == nil && o.findByRole(roleKnit) == nil {
			slots = append(slots, garment.Top)
		}
		if o.findByRole(roleBottom) == nil {
			slots = append(slots, garment.Bottom)
		}
	}
	if o.findByRole(roleShoes) == nil {
		slots = append(slots, garment.Footwear)
	}
	return slots
}

// estimateSlotWarmth is the warmth assumed for a missing slot, so that extra layers are not added to compensate.
func estimateSlotWarmth(slot garment.Slot) centiclo {
	return toCenticlo(garment.CustomType("", slot).Clo)
}

func (o outfit) sumWarmth() (indoors, outdoors centiclo) {
	for _, slot := range o.listMissingSlots() {
		indoors = indoors.addSaturating(estimateSlotWarmth(slot))
	}
	outdoors = indoors
	for _, item := range o {
		outdoors = outdoors.addSaturating(item.warmth)
		if item.role < roleCoat {
			indoors = indoors.addSaturating(item.warmth)
		}
	}
	return indoors, outdoors
}

func (o outfit) unionTraits() (traits traitMask) {
	for _, item := range o {
		traits |= item.traits
	}
	return traits
}

// outfitCost is the objective function, which the search computes incrementally.
func (m *costModel) outfitCost(o outfit) costPoints {
	indoors, outdoors := o.sumWarmth()
	cost := m.indoorCost(indoors) + m.outdoorCost(outdoors) +
		m.weatherProtectionCost(o.findByRole(roleCoat), o.findByRole(roleUmbrella) != nil) +
		clashCost*o.unionTraits().countClashes() + emptySlotCost*len(o.listMissingSlots())
	for _, item := range o {
		cost += item.cost + m.layeringCost(item, o.findByRole(roleOnePiece) != nil, item == o.findKnitAsTop())
	}
	return cost
}

// layeringCost is the part of a mid layer's cost that depends on what is under it.
func (m *costModel) layeringCost(item *scoredItem, overOnePiece, asTop bool) costPoints {
	switch {
	case asTop && item.Type == "cardigan":
		return wrongPurposeCost // it is open at the front
	case m.isTailoredJacket(item) && !overOnePiece:
		return -tailoringBonus
	}
	return 0
}

// computeScore maps an outfit's cost to the range 0 to 1.
func (m *costModel) computeScore(o outfit) float64 {
	cost := m.outfitCost(o) - (emptySlotCost-halfScoreCost)*len(o.listMissingSlots())
	return math.Round(1000/(1+math.Exp(float64(cost-halfScoreCost)/scoreSpread))) / 1000
}
