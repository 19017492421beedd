package recommendation

import (
	"math/bits"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// traitMask is a bit set of the traits that can clash within an outfit: one bit per ten degrees of hue, and two for style.
type traitMask uint64

const (
	hueStep               = 10
	hueCount              = 360 / hueStep
	hueTraits   traitMask = 1<<hueCount - 1
	sportyTrait traitMask = 1 << hueCount
	dressyTrait traitMask = sportyTrait << 1
)

// clashingTraits holds, for each trait's bit position, the traits that clash with it.
var clashingTraits = func() (table [hueCount + 2]traitMask) {
	for a := range hueCount {
		for b := range hueCount {
			distance := hueStep * min((a-b+hueCount)%hueCount, (b-a+hueCount)%hueCount)
			if clashFromHue <= distance && distance <= clashToHue {
				table[a] |= 1 << b
			}
		}
	}
	table[hueCount], table[hueCount+1] = dressyTrait, sportyTrait
	return table
}()

// colorInfo is the user's opinion of a colour, and its hue bit, which is 0 for a neutral or unknown colour.
type colorInfo struct {
	Opinion
	hue traitMask
}

// lookUpColor caches by spelling, since a wardrobe has many items and few colours.
func (m *costModel) lookUpColor(name string) colorInfo {
	s, seen := m.colorCache[name]
	if !seen {
		key := garment.NormalizeColor(name)
		s.Opinion = m.preferences.Colors[key]
		wornAsNeutral := key == "blue" || key == "olive"
		if color, known := garment.FindColor(key); known && !color.Neutral && !wornAsNeutral {
			s.hue = 1 << (color.Hue / hueStep)
		} else if stated := m.preferences.Types[key]; !known && stated.Confidence == 1 {
			s.Opinion = stated // a stated word that is not a built-in colour is stored as a type
		}
		m.colorCache[name] = s
	}
	return s
}

func (m *costModel) computeTraits(item *Item, r role) (traits traitMask) {
	if r == roleThermal || r == roleUmbrella {
		return 0
	}
	if len(item.Colors) > 0 && item.Type != "jeans" { // jeans count as neutral
		traits = m.lookUpColor(item.Colors[0]).hue
	}
	switch {
	case r >= roleCoat:
	case item.Formality.Min >= 2:
		traits |= dressyTrait
	case item.Formality.Max <= 1 && r != roleTop: // a T-shirt clashes with no style
		traits |= sportyTrait
	}
	return traits
}

// countClashesWith counts the clashing pairs that other would add to this mask.
func (m traitMask) countClashesWith(other traitMask) (pairs int) {
	for added := other &^ m; added != 0; added &= added - 1 {
		trait := bits.TrailingZeros64(uint64(added))
		pairs += bits.OnesCount64(uint64(m & clashingTraits[trait]))
		m |= 1 << trait
	}
	return pairs
}

// countClashes counts the clashing pairs within the mask.
func (m traitMask) countClashes() int { return traitMask(0).countClashesWith(m) }
