// Package occasion defines the occasions that users dress for.
package occasion

import (
	"strings"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// Occasion is something to dress for.
type Occasion struct {
	Name       string            `json:"name"`
	Formality  garment.Formality `json:"formality"`
	Importance float64           `json:"importance" doc:"From 0 to 1: the weight of being suitably dressed"`
}

// Everyday is the occasion to assume when nothing is known.
const Everyday = "everyday"

// All lists the occasions.
var All = []Occasion{
	newOccasion("home", 0, 0, 0.1),
	newOccasion("workout", 0, 0, 0.4),
	newOccasion("outdoor", 0, 1, 0.3),
	newOccasion(Everyday, 1, 2, 0.3),
	newOccasion("travel", 1, 2, 0.3),
	newOccasion("date", 2, 3, 0.6),
	newOccasion("dinner", 2, 3, 0.5),
	newOccasion("party", 2, 3, 0.5),
	newOccasion("office", 2, 4, 0.6),
	newOccasion("important_meeting", 4, 4, 0.9),
	newOccasion("interview", 4, 4, 1),
	newOccasion("funeral", 4, 4, 1),
	newOccasion("wedding", 4, 5, 1),
	newOccasion("black_tie", 5, 5, 1),
}

func newOccasion(name string, minLevel, maxLevel int, importance float64) Occasion {
	return Occasion{name, garment.Formality{Min: minLevel, Max: maxLevel}, importance}
}

// FindByName finds an occasion by its exact name.
func FindByName(name string) (Occasion, bool) {
	for _, occasion := range All {
		if occasion.Name == name {
			return occasion, true
		}
	}
	return Occasion{}, false
}

// ListNames lists the names of all occasions.
func ListNames() []string {
	names := make([]string, len(All))
	for i, occasion := range All {
		names[i] = occasion.Name
	}
	return names
}

// CheckName returns a validation error for field, listing the valid names, unless name is an occasion.
func CheckName(field, name string) error {
	if _, known := FindByName(name); !known {
		return apierror.Invalid(field, "must be one of %s; got %.60q", strings.Join(ListNames(), ", "), name)
	}
	return nil
}
