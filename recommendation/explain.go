package recommendation

import (
	"fmt"
	"math"
	"strings"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
)

// Item names follow a colon, so that no sentence depends on whether a name is singular or plural.

// describeOutfit converts an outfit to its response, with reasons and trade-offs.
func (c *candidatesByRole) describeOutfit(o outfit) RecommendedOutfit {
	e := explanation{candidatesByRole: c, outfit: o, reasons: []string{}, tradeoffs: []string{}}
	for _, slot := range o.listMissingSlots() {
		e.addTradeoff("Incomplete: there is no %s to wear.", slot)
	}
	e.addItemList(&e.reasons, "Built around your choice", func(item *scoredItem) bool { return item.included })
	e.explainFormality()
	e.explainWarmth()
	e.explainRain()
	e.explainPreferences()
	e.explainClashes()

	items := make([]RecommendedItem, len(o))
	for i, item := range o {
		items[i] = RecommendedItem{item.ID, item.Name, item.Slot}
		if item == o.findKnitAsTop() {
			items[i].Slot = garment.Top
		}
	}
	if len(e.reasons) == 0 {
		e.addReason("Among the closest matches in what you can wear now.")
	}
	return RecommendedOutfit{items, c.computeScore(o), e.reasons, e.tradeoffs}
}

type explanation struct {
	*candidatesByRole
	outfit             outfit
	reasons, tradeoffs []string
}

func (e *explanation) addReason(format string, args ...any) {
	e.reasons = append(e.reasons, fmt.Sprintf(format, args...))
}

func (e *explanation) addTradeoff(format string, args ...any) {
	e.tradeoffs = append(e.tradeoffs, fmt.Sprintf(format, args...))
}

// addItemList appends a sentence that names the items matching predicate, and reports whether there are any.
func (e *explanation) addItemList(sentences *[]string, prefix string, predicate func(*scoredItem) bool) bool {
	var names []string
	for _, item := range e.outfit {
		if predicate(item) {
			names = append(names, item.Name)
		}
	}
	if len(names) > 0 {
		*sentences = append(*sentences, prefix+": "+strings.Join(names, ", ")+".")
	}
	return len(names) > 0
}

var occasionPhrases = map[string]string{
	"home": "a day at home", "workout": "a workout", "outdoor": "the outdoors", "everyday": "everyday wear",
	"date": "a date", "party": "a party", "office": "the office", "important_meeting": "an important meeting",
	"interview": "an interview", "funeral": "a funeral", "wedding": "a wedding", "black_tie": "black tie",
}

func (e *explanation) occasionPhrase() string {
	if phrase, found := occasionPhrases[e.occasion.Name]; found {
		return phrase
	}
	return strings.ReplaceAll(e.occasion.Name, "_", " ")
}

func (e *explanation) explainFormality() {
	phrase := e.occasionPhrase()
	isTooCasual := e.addItemList(&e.tradeoffs, "Too casual for "+phrase, func(item *scoredItem) bool { return item.formalityOffset < 0 })
	isTooFormal := e.addItemList(&e.tradeoffs, "Dressier than needed for "+phrase, func(item *scoredItem) bool { return item.formalityOffset > 0 })
	isWrongPurpose := e.addItemList(&e.tradeoffs, "Not made for "+phrase, func(item *scoredItem) bool {
		return item.role != roleCoat && item.formalityOffset == 0 && e.purposeCost(item) >= wrongPurposeCost
	})
	isTooBright := e.addItemList(&e.tradeoffs, "Colourful for "+phrase, e.isTooColorful)
	if !isTooCasual && !isTooFormal && !isWrongPurpose && !isTooBright {
		e.addReason("Everything suits %s.", phrase)
	}
}

func (e *explanation) explainWarmth() {
	if len(e.outfit.listMissingSlots()) > 0 {
		return // the warmth of a partial outfit is only an estimate
	}
	indoors, outdoors := e.outfit.sumWarmth()
	if e.outdoors {
		temperaturePhrase := fmt.Sprintf("%d °C", int(math.Round(e.weather.TemperatureC)))
		if e.weather.TemperatureC-e.apparentC >= 2 {
			temperaturePhrase += " and wind"
		}
		exposed := e.addItemList(&e.tradeoffs, "Chilly for "+temperaturePhrase, e.isTooExposed)
		switch deviation := e.outdoorDeviation(outdoors); {
		case deviation <= -noticeableClo:
			e.addTradeoff("You may be cold outside at %s.", temperaturePhrase)
		case deviation >= noticeableClo, deviation >= noticeableClo/2 && e.degreesAbove(hotAboveC) > 0:
			e.addTradeoff("You may be too warm outside at %s.", temperaturePhrase)
		case e.outfit.findByRole(roleCoat) == nil && e.degreesBelow(warmAccessoriesBelowC) > 0:
			e.addTradeoff("There is no coat for %s.", temperaturePhrase)
		case !exposed:
			e.addReason("Comfortable at %s.", temperaturePhrase)
		}
	}
	switch deviation := e.indoorDeviation(indoors); {
	case deviation <= -noticeableClo/2:
		e.addTradeoff("You may feel cool indoors.")
	case deviation >= noticeableClo/2:
		e.addTradeoff("You may feel warm indoors.")
	}
}

// isTooExposed reports whether an item leaves skin noticeably cold. Tights cover the legs down to winterAccessoriesBelowC.
func (e *explanation) isTooExposed(item *scoredItem) bool {
	if item.showsLegs() && e.outfit.hasType("tights") {
		return e.degreesBelow(winterAccessoriesBelowC) > 0
	}
	return e.degreesTooCold(item) >= noticeableC
}

func (e *explanation) explainRain() {
	if e.rainLevel == 0 {
		return
	}
	precipitation := "rain"
	if e.isSnowing() {
		precipitation = "snow"
	}
	outer := e.outfit.findByRole(roleCoat)
	switch exposure := e.rainExposure(outer, e.outfit.findByRole(roleUmbrella) != nil); {
	case exposure == 0:
		e.addItemList(&e.reasons, "Keeps the "+precipitation+" off", func(item *scoredItem) bool {
			return item.role == roleUmbrella && e.isUmbrellaEffective() || item == outer && item.Rain == garment.Waterproof
		})
	case exposure == 1:
		e.addTradeoff("Nothing in this outfit keeps the %s off.", precipitation)
	case exposure == plainCoatExposure:
		e.addTradeoff("Gives some cover, but is not made for %s: %s.", precipitation, outer.Name)
	case e.rainLevel > 1:
		e.addTradeoff("Only water-resistant, in heavy %s: %s.", precipitation, outer.Name)
	default:
		e.addReason("Stands up to light %s: %s.", precipitation, outer.Name)
	}
	e.addItemList(&e.tradeoffs, "Does badly in "+precipitation, (*scoredItem).isDamagedByRain)
	e.addItemList(&e.tradeoffs, "Your feet may get wet", func(item *scoredItem) bool {
		return e.rainLevel > 1 && item.role == roleShoes && item.Rain == garment.RainNone && !item.isDamagedByRain()
	})
}

func (e *explanation) explainPreferences() {
	getItemScore := func(item *scoredItem) float64 { return e.preferences.Items[item.ID].Score }
	e.addItemList(&e.reasons, "You like", func(item *scoredItem) bool {
		return item.liking >= noticeableLike && item.disliked == 0 && getItemScore(item) > 0
	})
	e.addItemList(&e.reasons, "In a colour or style that you like", func(item *scoredItem) bool {
		return item.liking >= noticeableLike && item.disliked == 0 && getItemScore(item) == 0
	})

	e.addItemList(&e.tradeoffs, "You dislike this, but nothing else that you can wear now suits "+e.occasionPhrase(), e.isOnlySuitable)
	e.addItemList(&e.tradeoffs, "You dislike", func(item *scoredItem) bool { return item.disliked == 1 && !e.isOnlySuitable(item) })
	e.addItemList(&e.tradeoffs, "Not a favourite of yours", func(item *scoredItem) bool {
		return item.disliked < 1 && item.liking <= -noticeableLike && getItemScore(item) < 0
	})
	e.addItemList(&e.tradeoffs, "In a colour or style that you dislike", func(item *scoredItem) bool {
		return item.disliked < 1 && getItemScore(item) == 0 && (item.disliked > 0 || item.liking <= -noticeableLike)
	})
	e.addItemList(&e.tradeoffs, "Worn in the last few days", func(item *scoredItem) bool { return item.daysSinceWear <= recentWearDays/2 })
}

// isOnlySuitable reports whether a strongly disliked item suits the occasion, and no better-liked one in its role does.
func (e *explanation) isOnlySuitable(item *scoredItem) bool {
	if item.disliked < 1 || item.included || item.formalityOffset != 0 {
		return false
	}
	for _, other := range e.selectable[item.role] {
		if other.formalityOffset == 0 && other.disliked < 1 {
			return false
		}
	}
	return true
}

func (e *explanation) explainClashes() {
	all := e.outfit.unionTraits()
	clashing := e.addItemList(&e.tradeoffs, "These colours may clash", func(item *scoredItem) bool {
		return (all & hueTraits &^ item.traits).countClashesWith(item.traits&hueTraits) > 0
	})
	if !clashing && all&hueTraits != 0 {
		e.addReason("The colours go together.")
	}
	if (all &^ hueTraits).countClashes() > 0 {
		e.addItemList(&e.tradeoffs, "Mixes sporty with smart", func(item *scoredItem) bool { return item.traits&^hueTraits != 0 })
	}
}
