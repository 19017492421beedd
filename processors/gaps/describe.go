package gaps

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/schemas"
)

// The statuses of a gap.
const (
	Open      = "open"
	Resolved  = "resolved"
	Dismissed = "dismissed"
)

// The transitions of a gap that are not named after a status.
const (
	changeOpened  = "opened"
	changeUpdated = "updated"
)

const (
	reasonMissing  = "missing"
	reasonDisliked = "only_disliked"
	reasonRain     = "no_rain_protection"
	reasonCold     = "not_warm_enough"
)

const maxItemIDs = 50

// dislikedItem is an item that the user dislikes, directly or by its type or colour.
type dislikedItem struct {
	id   schemas.ID
	uses useMask
}

// buildGap builds the gap for the category at categoryIndex. disliked must be sorted by id.
func buildGap(userID string, categoryIndex int, needs unmetNeeds, s *userSummary, disliked []dislikedItem) schemas.Gap {
	c := categories[categoryIndex]
	gap := schemas.Gap{ID: schemas.DeriveID("gap", userID, c.name), Category: c.name, Status: Open, Priority: needs.getPriority(), ItemIDs: []schemas.ID{}}
	for _, i := range disliked {
		if i.uses&needs.unmet != 0 && len(gap.ItemIDs) < maxItemIDs {
			gap.ItemIDs = append(gap.ItemIDs, i.id)
		}
	}

	var itemPhrase, needPhrase string
	switch categoryIndex {
	case rainCategoryIndex:
		gap.Reason, itemPhrase, needPhrase = reasonRain, "coats or umbrellas", "the rain that you have been out in"
		gap.Wanted = suggestItem(s, garment.Outerwear, "raincoat", "trench", "parka")
		gap.Wanted.Rain = garment.Waterproof
	case coldCategoryIndex:
		band := coldBands[slices.IndexFunc(coldBands, func(c coldBand) bool { return c.use&needs.unmet != 0 })]
		gap.Reason, itemPhrase, needPhrase = reasonCold, "warm coats", "the "+band.name+" weather that you have been out in"
		if band.allowsMidLayer {
			itemPhrase = "sweaters or jackets"
		}
		gap.Wanted = suggestItem(s, garment.Outerwear, "coat", "parka", "puffer")
		gap.Wanted.Clo = max(gap.Wanted.Clo, band.minClo)
	default:
		gap.Reason, itemPhrase, needPhrase = reasonMissing, slotPhrases[c.slot], formatOccasions(cmp.Or(needs.missing, needs.disliked))
		gap.Wanted = suggestItem(s, c.slot, suggestedTypes[c.name]...)
		gap.Wanted.Formality = computeFormalityRange(needs.missing | needs.disliked)
	}

	gap.Explanation = fmt.Sprintf("You have no %s that suit %s.", itemPhrase, needPhrase)
	if needs.missing == 0 {
		gap.Reason, gap.Explanation = reasonDisliked, fmt.Sprintf("The only %s you have for %s are ones you dislike.", itemPhrase, needPhrase)
	}
	if slices.Contains(s.Dismissals[c.name].Value, gap.Reason) {
		gap.Status = Dismissed
	}
	return gap
}

// resolveGap keeps the gap's last details, so that readers can see what it was.
func resolveGap(gap schemas.Gap) schemas.Gap {
	gap.Status, gap.Explanation = Resolved, "This is no longer a gap in your wardrobe."
	return gap
}

// classifyTransition names the transition from one state of a gap to the next. It is empty if there is none.
func classifyTransition(before, after schemas.Gap) string {
	switch {
	case reflect.DeepEqual(before, after):
		return ""
	case before.Status == after.Status:
		return changeUpdated
	case after.Status == Open:
		return changeOpened
	}
	return after.Status
}

var slotPhrases = map[garment.Slot]string{garment.Top: "tops", garment.Bottom: "trousers or skirts", garment.Footwear: "shoes"}

// suggestedTypes lists the types that suit each category, the best first.
var suggestedTypes = map[string][]string{
	"sport_top": {"t_shirt", "sports_top", "tank"}, "sport_bottom": {"joggers", "shorts", "leggings"}, "sport_footwear": {"sneakers", "sandals"},
	"casual_top": {"shirt", "polo", "t_shirt"}, "casual_bottom": {"jeans", "chinos", "trousers"}, "casual_footwear": {"sneakers", "boots", "flats"},
	"smart_top": {"shirt", "blouse", "dress_shirt"}, "smart_bottom": {"chinos", "trousers", "skirt"}, "smart_footwear": {"loafers", "boots", "flats"},
	"formal_top": {"dress_shirt", "blouse", "kurta"}, "formal_bottom": {"dress_trousers", "skirt"}, "formal_footwear": {"dress_shoes", "loafers", "heels"},
}

// suggestItem describes an item of the first of typeNames that the user does not dislike. If they dislike all,
// it generates a custom type, since an item of a disliked type would not resolve the gap.
func suggestItem(s *userSummary, slot garment.Slot, typeNames ...string) schemas.Wanted {
	typeIndex := slices.IndexFunc(typeNames, func(name string) bool { return !s.dislikesWord(name) })
	t, _ := garment.FindType(typeNames[max(typeIndex, 0)])
	if typeIndex < 0 {
		t.Name = "other_" + slot
	}
	for ordinal := 2; s.dislikesWord(t.Name); ordinal++ {
		t.Name = fmt.Sprintf("other_%s_%d", slot, ordinal)
	}
	return schemas.Wanted{Type: t.Name, Slot: slot, Formality: schemas.Formality(t.Formality), Clo: t.Clo, Rain: t.Rain}
}

func decodeOccasionMask(occasionMask uint64) (found []occasion.Occasion) {
	for occasionIndex, o := range occasion.All {
		if occasionMask>>occasionIndex&1 == 1 {
			found = append(found, o)
		}
	}
	return found
}

// computeFormalityRange returns the range that covers all the occasions, so that one item suits every one.
func computeFormalityRange(occasionMask uint64) schemas.Formality {
	all := schemas.Formality{Min: formalityLevelCount - 1}
	for _, o := range decodeOccasionMask(occasionMask) {
		all.Min, all.Max = min(all.Min, o.Formality.Min), max(all.Max, o.Formality.Max)
	}
	return all
}

// occasionPhrases holds the occasions whose phrase is not the name plus "s".
var occasionPhrases = map[string]string{
	"outdoor": "time outdoors", "everyday": "everyday wear", "travel": "travel", "party": "parties",
	"office": "the office", "black_tie": "black-tie events",
}

func formatOccasions(occasionMask uint64) string {
	var words []string
	for _, o := range decodeOccasionMask(occasionMask) {
		word, irregular := occasionPhrases[o.Name]
		if !irregular {
			word = strings.ReplaceAll(o.Name, "_", " ") + "s"
		}
		words = append(words, word)
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return words[0]
}
