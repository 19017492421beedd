package gaps

import (
	"slices"
	"strings"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	// needWindowSeconds is how long before the latest wear an outing still creates a need.
	needWindowSeconds = 180 * 24 * 60 * 60
	// frequentOutingCount is the number of outings in the window from which a need is frequent.
	frequentOutingCount = 3
)

// situation is an occasion's name, followed by words for its weather or by "planned": "office rain cold".
type situation = string

const (
	plannedSuffix = " planned"
	rainSuffix    = " rain"
)

// outing is a wear or a plan. One that was retracted or cancelled is zero.
type outing struct {
	situation   situation
	unixSeconds int64 // Unix seconds
}

func newWearOuting(wear *schemas.Wear) outing {
	if wear.Retracted {
		return outing{}
	}
	o := outing{wear.Occasion, wear.WornAt.Unix()}
	if wear.Weather == nil {
		return o
	}
	if weather.Conditions(*wear.Weather).IsRainy() {
		o.situation += rainSuffix
	}
	if i := slices.IndexFunc(coldBands, func(c coldBand) bool { return wear.Weather.TemperatureC <= c.maxCelsius }); i >= 0 {
		o.situation += " " + coldBands[i].name
	}
	return o
}

func newPlanOuting(plan *schemas.Plan) outing {
	if plan.Cancelled {
		return outing{}
	}
	return outing{plan.Occasion + plannedSuffix, plan.StartsAt.Unix()}
}

// parseSituation returns the occasion's index in [occasion.All] and the needs of the weather. The index is -1 for an
// unknown occasion and for "home", which creates no need in any weather.
func parseSituation(s situation) (occasionIndex int, weatherNeeds useMask) {
	name, rest, _ := strings.Cut(s, " ")
	occasionIndex = slices.IndexFunc(occasion.All, func(o occasion.Occasion) bool { return o.Name == name })
	if occasionIndex < 0 || name == "home" {
		return -1, 0
	}
	if strings.Contains(s, rainSuffix) {
		weatherNeeds |= rainUse
	}
	for _, band := range coldBands {
		if strings.HasSuffix(rest, band.name) {
			weatherNeeds |= band.use
		}
	}
	return occasionIndex, weatherNeeds
}

// collectNeeds returns the union of the situations' needs.
func collectNeeds(situations ...situation) (all useMask) {
	for _, s := range situations {
		if occasionIndex, weatherNeeds := parseSituation(s); occasionIndex >= 0 {
			all |= weatherNeeds
			for _, slot := range requiredSlots {
				all |= computeSlotUses(slot, occasion.All[occasionIndex].Formality)
			}
		}
	}
	return all
}

// dressCodes group the occasions by the least formality that they allow.
var dressCodes = [...]string{"sport", "casual", "smart", "formal"}

func getDressCodeIndex(formality garment.Formality) int {
	return [formalityLevelCount]int{0, 1, 2, 2, 3, 3}[formality.Min]
}

// category is a kind of gap, of which a user has at most one. dressCode and slot are empty for the weather categories.
type category struct{ name, dressCode, slot string }

// The indexes in categories that follow those of the dress codes.
const (
	rainCategoryIndex = len(dressCodes)*len(requiredSlots) + iota
	coldCategoryIndex
	categoryCount
)

var categories = func() (all []category) {
	for _, code := range dressCodes {
		for _, slot := range requiredSlots {
			all = append(all, category{code + "_" + slot, code, slot})
		}
	}
	return append(all, category{name: "rain_protection"}, category{name: "cold_protection"})
}()

// findCategoryIndex returns the index in categories, or -1.
func findCategoryIndex(name string) int {
	return slices.IndexFunc(categories, func(c category) bool { return c.name == name })
}
