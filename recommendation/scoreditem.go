package recommendation

import (
	"math"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// role is an item's function in an outfit. Unless the request includes more, an outfit has at most one item in each,
// which rules out two sweaters, or a fleece under a blazer.
type role int

// The roles, in the order in which an outfit lists them. Those before roleCoat are worn indoors.
const (
	roleTop role = iota
	roleOnePiece
	roleBottom
	roleKnit // a mid layer that may also be the top
	roleOverLayer
	roleShoes
	roleThermal
	roleCoat
	roleScarf
	roleHat
	roleGloves
	roleUmbrella
	roleUnscored // changes no score: ties, bags, socks
	roleCount
)

var (
	roleOfSlot = map[garment.Slot]role{
		garment.Top: roleTop, garment.OnePiece: roleOnePiece, garment.Bottom: roleBottom,
		garment.MidLayer: roleOverLayer, garment.Footwear: roleShoes, garment.Outerwear: roleCoat,
	}
	roleOfAccessory = map[string]role{"scarf": roleScarf, "hat": roleHat, "beanie": roleHat, "gloves": roleGloves, "umbrella": roleUmbrella}
)

func getRole(item *Item) role {
	if item.Slot == garment.MidLayer && garment.ServesAsTop(item.Slot, item.Type) {
		return roleKnit
	}
	if r, found := roleOfSlot[item.Slot]; found {
		return r
	}
	if r, found := roleOfAccessory[item.Type]; found {
		return r
	}
	if item.Slot == garment.BaseLayer && item.Clo >= thermalClo {
		return roleThermal
	}
	return roleUnscored
}

func (r role) isOptional() bool {
	return r != roleTop && r != roleOnePiece && r != roleBottom && r != roleShoes
}

// isColdWeatherOnly reports whether the role is useful only in the cold.
func (r role) isColdWeatherOnly() bool {
	return r == roleThermal || r == roleScarf || r == roleHat || r == roleGloves
}

// scoredItem is an item with the costs that do not depend on the rest of the outfit.
type scoredItem struct {
	candidate
	role            role
	cost            costPoints
	warmth          centiclo
	traits          traitMask
	formalityOffset int     // in levels: negative for too casual, positive for too dressy
	liking          float64 // -1 to 1
	disliked        float64 // 1 for a strong dislike of the item, less for one of its colour or type
	daysSinceWear   int     // at most recentWearDays
	isRecommended   bool    // it is in an earlier outfit of this response
}

func (m *costModel) scoreItem(c candidate) scoredItem {
	item := scoredItem{candidate: c, role: getRole(c.Item), daysSinceWear: recentWearDays}
	item.formalityOffset = max(0, c.Formality.Min-m.occasion.Formality.Max) - max(0, m.occasion.Formality.Min-c.Formality.Max)
	item.liking, item.disliked = m.blendPreferences(c.Item)
	if item.role == roleUnscored {
		return item
	}
	item.traits = m.computeTraits(c.Item, item.role)
	if item.role != roleUmbrella && (!item.role.isColdWeatherOnly() || item.included || m.degreesBelow(warmAccessoriesBelowC) > 0) {
		item.warmth = toCenticlo(c.Clo)
	}
	if worn, found := m.lastWorn[c.ID]; found && item.role < roleShoes {
		item.daysSinceWear = min(int(m.at.Sub(worn).Abs()/(24*time.Hour)), recentWearDays)
	}

	cost := m.formalityCost(&item) + item.preferenceCost() + m.seasonCost(&item) + m.rainCost(&item) + m.purposeCost(&item)
	if m.isTooColorful(&item) {
		cost += wrongPurposeCost
	}
	if item.role == roleOnePiece {
		cost *= 2 // it competes with a top and a bottom
	}
	item.cost = roundCost(cost)
	return item
}

func (m *costModel) formalityCost(item *scoredItem) float64 {
	required := m.occasion.Formality
	cost := float64(overdressedCost*max(0, item.formalityOffset) + underdressedCost*max(0, -item.formalityOffset))
	if item.role <= roleCoat && item.role != roleThermal {
		cost += formalityCentreCost * math.Abs(float64(item.Formality.Min+item.Formality.Max-required.Min-required.Max)) / 2
	}
	if item.role >= roleCoat {
		cost *= outdoorShare
	}
	return cost * m.occasion.Importance
}

func (item *scoredItem) preferenceCost() float64 {
	cost := strongDislikeCost*item.disliked + wornTodayCost*(1-float64(item.daysSinceWear)/recentWearDays)
	if !item.role.isOptional() {
		return cost - likingWeight*item.liking
	}
	// Preference chooses between layers, but never outweighs the cost of adding one.
	return cost + optionalItemCost*(1-0.9*max(0, item.liking)) - likingWeight*min(0, item.liking)
}

func (m *costModel) seasonCost(item *scoredItem) float64 {
	switch {
	case m.degreesTooCold(item) > 0 && item.role == roleOnePiece:
		return outOfSeasonCost * m.degreesTooCold(item) / 2 // its cost is doubled later, but it exposes no more than a skirt
	case m.degreesTooCold(item) > 0:
		return outOfSeasonCost * m.degreesTooCold(item)
	case item.role == roleCoat && item.Type != "raincoat":
		return outOfSeasonCost * m.degreesAbove(coatLimitC*(1-item.Clo)) / (1 + m.rainLevel) // rain justifies a coat
	case item.Type == "boots" || item.Type == "rain_boots":
		return outOfSeasonCost * m.degreesAbove(exposedSkinBelowC)
	case item.Type == "jeans" || item.Type == "joggers":
		return outOfSeasonCost * m.degreesAbove(hotAboveC)
	case item.role.isColdWeatherOnly() && item.role != roleThermal && m.degreesBelow(winterAccessoriesBelowC) > 0:
		return -winterAccessoryBonus
	}
	return 0
}

// degreesTooCold returns by how much it is too cold for the skin that an item exposes.
func (m *costModel) degreesTooCold(item *scoredItem) float64 {
	switch {
	case item.exposesSkin() && m.occasion.Name == "workout":
		return m.degreesBelow(coatBelowC)
	case item.exposesSkin():
		return m.degreesBelow(exposedSkinBelowC)
	case item.showsLegs():
		return m.degreesBelow(exposedLegsBelowC)
	case item.Type == "heels" || item.Type == "flats":
		return m.degreesBelow(winterAccessoriesBelowC)
	}
	return 0
}

func (m *costModel) rainCost(item *scoredItem) float64 {
	switch {
	case item.isDamagedByRain():
		return rainDamageCost * m.rainLevel
	case item.role == roleShoes && item.Rain == garment.RainNone:
		return wetFeetCost * m.rainLevel
	}
	return 0
}

// purposeCost penalizes special-purpose clothes outside their purpose.
func (m *costModel) purposeCost(item *scoredItem) float64 {
	switch {
	case item.Type == "swimsuit":
		return swimwearCost
	case item.role == roleCoat && !m.outdoors,
		item.Type == "rain_boots" && m.rainLevel == 0,
		item.Type == "gown" && m.occasion.Formality.Max <= formalLevel,
		m.occasion.Name == "workout" && (item.role == roleShoes && item.Type != "sneakers" || item.Type == "jeans"):
		return wrongPurposeCost
	case item.Type == "raincoat" && m.rainLevel == 0, item.Type == "boots" && !m.outdoors, item.exposesSkin() && m.weather == nil,
		item.Type == "sports_top" && m.occasion.Name != "workout",
		item.isOpenShoe() && m.occasion.Formality.Max == formalLevel: // work and funerals, but not weddings
		return optionalItemCost
	}
	return 0
}

// isTooColorful reports whether the occasion is a funeral and the item has a non-neutral colour.
func (m *costModel) isTooColorful(item *scoredItem) bool {
	return m.occasion.Name == "funeral" && item.role != roleThermal && item.role != roleUnscored &&
		slices.ContainsFunc(item.Colors, func(name string) bool { return m.lookUpColor(name).hue != 0 })
}

func (item *scoredItem) exposesSkin() bool {
	return item.Type == "shorts" || item.Type == "tank" || item.isOpenShoe()
}

func (item *scoredItem) isOpenShoe() bool {
	return item.Type == "sandals" || item.Type == "heeled_sandals"
}

func (item *scoredItem) showsLegs() bool { return item.Type == "skirt" || item.Type == "dress" }

func (item *scoredItem) isDamagedByRain() bool {
	return item.Rain == garment.RainDamaged || item.isOpenShoe()
}

// isTailoredJacket reports whether the item is a jacket that completes a formal outfit.
func (m *costModel) isTailoredJacket(item *scoredItem) bool {
	return m.isFormal() && item.role == roleOverLayer && item.formalityOffset == 0 && (item.Type == "suit_jacket" || item.Type == "blazer")
}

// blendPreferences combines the opinion of an item with those of its type and colours, whose share falls as
// confidence in the item's own rises.
func (m *costModel) blendPreferences(item *Item) (liking, disliked float64) {
	typeOpinion := m.preferences.Types[item.Type]
	attributeLiking, isAttributeDisliked := typeOpinion.Score*typeOpinion.Confidence, typeOpinion.StrongDislike
	for _, name := range item.Colors {
		color := m.lookUpColor(name)
		attributeLiking += color.Score * color.Confidence / float64(len(item.Colors))
		isAttributeDisliked = isAttributeDisliked || color.StrongDislike
	}

	itemOpinion := m.preferences.Items[item.ID]
	share := attributeShare * (1 - itemOpinion.Confidence)
	switch {
	case itemOpinion.StrongDislike:
		disliked = 1
	case isAttributeDisliked && itemOpinion.Score <= 0:
		disliked = share
	}
	return itemOpinion.Score*itemOpinion.Confidence + share*attributeLiking, disliked
}
