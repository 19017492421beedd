package recommendation

import (
	"math"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

// rankingInput is every input of a ranking except the items.
type rankingInput struct {
	at          time.Time
	occasion    occasion.Occasion
	weather     *weather.Conditions
	preferences PreferenceSet
	lastWorn    map[string]time.Time
}

// costModel holds the requirements derived from a rankingInput, and computes costs against them.
type costModel struct {
	rankingInput
	outdoors             bool    // the weather is known, and the occasion is not at home
	apparentC            float64 // the temperature minus wind chill
	outdoorClo           float64
	indoorMin, indoorMax float64
	rainLevel            float64 // 0 when dry, 1 in rain, 2 in heavy rain
	colorCache           map[string]colorInfo
}

func newCostModel(input rankingInput) *costModel {
	shift := input.preferences.WarmthClo
	if input.occasion.Name == "workout" {
		shift -= exerciseClo
	}
	m := &costModel{rankingInput: input, indoorMin: indoorMinClo + shift, indoorMax: indoorMaxClo + shift, colorCache: map[string]colorInfo{}}
	if input.weather == nil {
		return m
	}

	w := *input.weather
	m.apparentC = w.TemperatureC
	if m.apparentC < hotAboveC {
		m.apparentC -= min(maxChillC, chillPerMs*max(0, w.WindMs-windChillFromMs))
	}
	m.outdoorClo = max(garment.OutfitClo(0), weather.Conditions{TemperatureC: m.apparentC}.OutdoorClo()+shift)
	m.indoorMin = min(m.indoorMin, m.outdoorClo) // on a hot day, indoors requires no more than outdoors
	m.outdoors = input.occasion.Name != "home"
	if m.outdoors && w.IsRainy() {
		m.rainLevel = 1
		if w.PrecipitationMm >= weather.HeavyRainMm {
			m.rainLevel = 2
		}
	}
	return m
}

// degreesBelow and degreesAbove compare the apparent outdoor temperature with a threshold. Neither is negative.
func (m *costModel) degreesBelow(celsius float64) float64 {
	return m.clampOutdoorDegrees(celsius - m.apparentC)
}
func (m *costModel) degreesAbove(celsius float64) float64 {
	return m.clampOutdoorDegrees(m.apparentC - celsius)
}

func (m *costModel) clampOutdoorDegrees(degrees float64) float64 {
	if !m.outdoors {
		return 0
	}
	return max(0, degrees)
}

func (m *costModel) isFormal() bool { return m.occasion.Formality.Min >= formalLevel }

// centiclo is a sum of clo values in hundredths, so it can index an array. It saturates at maxWarmth, far above any need.
type centiclo int

const maxWarmth centiclo = 300

func toCenticlo(clo float64) centiclo {
	return centiclo(math.Round(min(max(clo*100, 0), float64(maxWarmth))))
}

func (w centiclo) addSaturating(other centiclo) centiclo { return min(w+other, maxWarmth) }

func (w centiclo) outfitClo() float64 { return garment.OutfitClo(float64(w) / 100) }

// indoorDeviation and outdoorDeviation are in clo: negative for too light, positive for too warm.
func (m *costModel) indoorDeviation(w centiclo) float64 {
	return distanceFromRange(w.outfitClo(), m.indoorMin, m.indoorMax)
}

func (m *costModel) outdoorDeviation(w centiclo) float64 {
	if !m.outdoors {
		return 0
	}
	return distanceFromRange(w.outfitClo(), m.outdoorClo-toleranceClo, m.outdoorClo+toleranceClo)
}

func (m *costModel) indoorCost(w centiclo) costPoints {
	deviation := m.indoorDeviation(w)
	return roundCost(indoorDeviationCost * deviation * deviation)
}

func (m *costModel) outdoorCost(w centiclo) costPoints {
	deviation := m.outdoorDeviation(w)
	if deviation < 0 {
		return roundCost(coldOutdoorsCost * deviation * deviation)
	}
	return roundCost(hotOutdoorsCost * deviation * deviation)
}

// weatherProtectionCost is the cost of rain and cold air, given the coat, which may be nil, and the umbrella.
func (m *costModel) weatherProtectionCost(coat *scoredItem, hasUmbrella bool) costPoints {
	cost := rainExposureCost * m.rainLevel * m.rainExposure(coat, hasUmbrella)
	if coat == nil {
		cost += noCoatCost * m.degreesBelow(coatBelowC)
	}
	return roundCost(cost)
}

// rainExposure is the fraction of rain that reaches the wearer.
func (m *costModel) rainExposure(coat *scoredItem, hasUmbrella bool) float64 {
	switch {
	case hasUmbrella && m.isUmbrellaEffective(), coat != nil && coat.Rain == garment.Waterproof:
		return 0
	case coat == nil || coat.Rain == garment.RainDamaged:
		return 1
	case coat.Rain == garment.RainResistant:
		return resistantCoatExposure
	}
	return plainCoatExposure
}

func (m *costModel) isUmbrellaEffective() bool {
	return m.rainLevel > 0 && m.weather.WindMs <= umbrellaMaxMs && !m.isSnowing() && m.occasion.Name != "workout"
}

func (m *costModel) isSnowing() bool { return m.rainLevel > 0 && m.weather.TemperatureC <= 0 }

func distanceFromRange(value, low, high float64) float64 { return value - min(max(value, low), high) }

func roundCost(value float64) costPoints { return costPoints(math.Round(value)) }
