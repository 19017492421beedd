package gaps

import (
	"slices"
	"strings"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/schemas"
)

// useMask is a bit set of what an item can do: fill a slot at a formality level, or protect against some weather.
// A need is also a useMask, and is met by an item that has any one of its bits.
type useMask int32

// requiredSlots are the slots that every outfit must fill.
var requiredSlots = [...]garment.Slot{garment.Top, garment.Bottom, garment.Footwear}

const formalityLevelCount = 6

// The bits that follow those of the slots.
const (
	rainUse useMask = 1 << (len(requiredSlots)*formalityLevelCount + iota)
	chillUse
	coldUse
	frostUse

	useCount = len(requiredSlots)*formalityLevelCount + iota
)

// coldBand is a temperature range, and the insulation that it requires.
type coldBand struct {
	name           string
	use            useMask
	maxCelsius     float64 // inclusive
	minClo         float64
	allowsMidLayer bool
}

// coldBands is ordered coldest first. With a shirt, trousers and a sweater, each minClo is near what people wear at maxCelsius.
var coldBands = []coldBand{
	{"freezing", frostUse, -5, 0.6, false},
	{"cold", coldUse, 3, 0.4, false},
	{"chilly", chillUse, 10, 0.25, true},
}

// computeSlotUses returns the bits for a required slot at each level of a formality range.
func computeSlotUses(slot garment.Slot, formality garment.Formality) (set useMask) {
	first := slices.Index(requiredSlots[:], slot) * formalityLevelCount
	for level := max(formality.Min, 0); level <= min(formality.Max, formalityLevelCount-1); level++ {
		set |= 1 << (first + level)
	}
	return set
}

// computeUses ignores laundry and availability, because a dirty or lent item is not missing.
func computeUses(item *schemas.Item) (set useMask) {
	if item.RetiredAt != nil || item.Type == "swimsuit" {
		return 0
	}
	switch formality := garment.Formality(item.Formality); {
	case item.Slot == garment.OnePiece:
		set = computeSlotUses(garment.Top, formality) | computeSlotUses(garment.Bottom, formality)
	case garment.ServesAsTop(item.Slot, item.Type):
		set = computeSlotUses(garment.Top, formality)
	case slices.Contains(requiredSlots[:], item.Slot):
		set = computeSlotUses(item.Slot, formality)
	}
	isOuterwear := item.Slot == garment.Outerwear
	if (isOuterwear || item.Type == "umbrella") && (item.Rain == garment.RainResistant || item.Rain == garment.Waterproof) {
		set |= rainUse
	}
	for _, band := range coldBands {
		if item.Clo >= band.minClo && (isOuterwear || band.allowsMidLayer && item.Slot == garment.MidLayer) {
			set |= band.use
		}
	}
	return set
}

// joinItemWords returns the item's type and colours, which a stated dislike may name, separated by spaces.
func joinItemWords(item *schemas.Item) string {
	words := garment.NormalizeWord(item.Type)
	for _, color := range item.Colors {
		words += " " + garment.NormalizeColor(color)
	}
	return words
}

// preferenceLevel is the part of an item's preference that affects gaps: statedLike, strongDislike or empty.
type preferenceLevel = string

const (
	statedLike    preferenceLevel = "like"
	strongDislike preferenceLevel = "dislike"
)

func getPreferenceLevel(preference *schemas.Preference) preferenceLevel {
	switch {
	case preference.StrongDislike:
		return strongDislike
	case preference.Stated == statedLike:
		return statedLike
	}
	return ""
}

// itemState is the part of a clothing item that affects gaps.
type itemState struct {
	uses       useMask
	words      string
	preference preferenceLevel
	disliked   bool
}

// isDisliked lets a stated like of the item override a dislike of its type or colour.
func (i itemState) isDisliked(s *userSummary) bool {
	if i.uses == 0 || i.preference != "" {
		return i.uses != 0 && i.preference == strongDislike
	}
	return len(s.Dislikes) > 0 && slices.ContainsFunc(strings.Fields(i.words), s.dislikesWord)
}

// acceptableUses returns the item's uses, or none if it is disliked.
func (i itemState) acceptableUses() useMask {
	if i.disliked {
		return 0
	}
	return i.uses
}
