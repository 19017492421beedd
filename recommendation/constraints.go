package recommendation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// candidate is an item that the hard constraints allow.
type candidate struct {
	*Item
	included bool
}

// slotCapacity is how many items an outfit can have in a slot. Accessories and base layers have no limit.
var slotCapacity = map[garment.Slot]int{
	garment.Top: 1, garment.Bottom: 1, garment.OnePiece: 1, garment.MidLayer: 2, garment.Outerwear: 1, garment.Footwear: 1,
}

// applyConstraints returns the items that the hard constraints allow. It rejects an include that no outfit can satisfy.
func applyConstraints(items []Item, include, exclude []string) ([]candidate, error) {
	if len(include) > maxInclude {
		return nil, apierror.Invalid("include", "must have at most %d items; got %d", maxInclude, len(include))
	}
	excluded := make(map[string]bool, len(exclude))
	for _, id := range exclude {
		excluded[strings.ToLower(id)] = true
	}

	var included []*Item
	for i, id := range include {
		field := fmt.Sprintf("include[%d]", i)
		id = strings.ToLower(id)
		index := slices.IndexFunc(items, func(item Item) bool { return item.ID == id })
		switch {
		case index < 0:
			return nil, apierror.Invalid(field, "the wardrobe has no item %.60q", id)
		case excluded[id]:
			return nil, apierror.Invalid(field, "%q is also excluded", items[index].Name)
		case !items[index].Usable:
			return nil, apierror.Invalid(field, "%q is not usable: it is dirty or unavailable", items[index].Name)
		case slices.Contains(included, &items[index]):
			continue
		}
		if conflicting := findSlotConflict(&items[index], included); conflicting != nil {
			return nil, apierror.Invalid(field, "%q cannot be worn with %q: an outfit has no slot for both", items[index].Name, conflicting.Name)
		}
		included = append(included, &items[index])
	}

	allowed := make([]candidate, 0, len(items))
	for i := range items {
		item := &items[i]
		if isIncluded := slices.Contains(included, item); isIncluded || item.Usable && !excluded[item.ID] && findSlotConflict(item, included) == nil {
			allowed = append(allowed, candidate{item, isIncluded})
		}
	}
	return allowed, nil
}

// findSlotConflict returns the worn item that leaves no slot capacity for item, or nil.
func findSlotConflict(item *Item, worn []*Item) *Item {
	replaces := func(a, b *Item) bool {
		return a.Slot == garment.OnePiece && (b.Slot == garment.Top || b.Slot == garment.Bottom)
	}
	sameSlotCount := 0
	for _, other := range worn {
		if other.Slot == item.Slot {
			sameSlotCount++
			if sameSlotCount == slotCapacity[item.Slot] {
				return other
			}
		}
		if replaces(item, other) || replaces(other, item) {
			return other
		}
	}
	return nil
}
