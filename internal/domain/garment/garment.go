// Package garment defines clothing slots, types with their defaults, colours and warmth.
package garment

import "slices"

// Slot is an item's position in an outfit.
type Slot = string

// The slots. A one-piece replaces both top and bottom.
const (
	Top       Slot = "top"
	Bottom    Slot = "bottom"
	OnePiece  Slot = "one_piece"
	MidLayer  Slot = "mid_layer"
	Outerwear Slot = "outerwear"
	Footwear  Slot = "footwear"
	Accessory Slot = "accessory"
	BaseLayer Slot = "base_layer"
)

// Slots lists every slot.
var Slots = []Slot{Top, Bottom, OnePiece, MidLayer, Outerwear, Footwear, Accessory, BaseLayer}

// IsSlotName reports whether a word means a whole slot, as "tops" and "shoes" do.
func IsSlotName(word string) bool {
	plural := Pluralize(NormalizeWord(word))
	return plural == "shoes" || plural == "accessories" || slices.ContainsFunc(Slots, func(slot Slot) bool { return Pluralize(slot) == plural })
}

// Rain is an item's rain rating.
type Rain = string

// The rain ratings.
const (
	RainDamaged   Rain = "damaged"
	RainNone      Rain = "none"
	RainResistant Rain = "resistant"
	Waterproof    Rain = "waterproof"
)

// RainRatings lists the rain ratings, worst first.
var RainRatings = []Rain{RainDamaged, RainNone, RainResistant, Waterproof}

// FormalityNames names the levels of formality, from 0 up.
var FormalityNames = []string{"athletic", "casual", "smart casual", "business casual", "business formal", "black tie"}

// Formality is an inclusive range of levels.
type Formality struct {
	Min int `json:"min" minimum:"0" maximum:"5"`
	Max int `json:"max" minimum:"0" maximum:"5"`
}

// Overlaps reports whether the two ranges share a level.
func (f Formality) Overlaps(other Formality) bool {
	return f.Min <= other.Max && other.Min <= f.Max
}

// ServesAsTop reports whether an item can be worn as the top of an outfit, as a sweater can and a blazer cannot.
func ServesAsTop(slot Slot, typeName string) bool {
	return slot == Top || slot == MidLayer && slices.Contains([]string{"sweater", "cardigan", "hoodie"}, typeName)
}

// OutfitClo is the insulation of an outfit whose items' clo values add up to sum.
func OutfitClo(sum float64) float64 { return 0.161 + 0.835*sum }
