package preferences

import (
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/schemas"
)

// evidenceSums is the sum of a subject's evidence. It is stored in preferences.tallies.
//
// Old evidence is not decayed in place. Instead an entry's weight doubles for every half-life since 1970, and the sums
// are divided by the newest entry's factor when they are read. The sums are arbitrary-precision integers, so they do
// not depend on order, and subtracting an entry is exact.
type evidenceSums struct {
	entryCount    int
	weight        big.Int // Σ weight
	weightedValue big.Int // Σ weight × value
	newestWornAt  time.Time
	itemAttributes
}

// fractionBits is the fixed-point precision of the sums.
const fractionBits = 24

func countHalfLives(at time.Time) float64 {
	const maxHalfLives = 900 // four centuries, which keeps a sum within a float64
	return min(max(float64(at.Unix())/halfLife.Seconds(), 0), maxHalfLives)
}

func scaleToFixedPoint(amount float64, at time.Time) *big.Int {
	whole, fraction := math.Modf(countHalfLives(at))
	n := big.NewInt(int64(math.Round(amount * math.Exp2(fraction+fractionBits))))
	return n.Lsh(n, uint(whole))
}

// addEntry adds an entry if sign is 1, and subtracts it if sign is -1. The caller sets newestWornAt and the attributes.
func (s *evidenceSums) addEntry(sign int, value, weight float64, wornAt time.Time) {
	weight *= float64(sign)
	s.entryCount += sign
	s.weight.Add(&s.weight, scaleToFixedPoint(weight, wornAt))
	s.weightedValue.Add(&s.weightedValue, scaleToFixedPoint(weight*value, wornAt))
}

func (s *evidenceSums) mergeSums(other *evidenceSums) {
	s.entryCount += other.entryCount
	s.weight.Add(&s.weight, &other.weight)
	s.weightedValue.Add(&s.weightedValue, &other.weightedValue)
	if other.newestWornAt.After(s.newestWornAt) {
		s.newestWornAt = other.newestWornAt
	}
}

// computePreference derives a preference from sums. A stated like or dislike overrides the evidence.
func computePreference(target subject, sums *evidenceSums, stated string) schemas.Preference {
	p := schemas.Preference{Kind: target.kind, Subject: target.name, EvidenceCount: sums.entryCount, Stated: stated}
	switch {
	case stated == like:
		p.Score, p.Confidence = 1, 1
	case stated == dislike:
		p.Score, p.Confidence, p.StrongDislike = -1, 1, true
	case sums.entryCount > 0:
		scale := math.Exp2(-countHalfLives(sums.newestWornAt) - fractionBits)
		weight, _ := sums.weight.Float64()
		weightedValue, _ := sums.weightedValue.Float64()
		total := weight*scale + priorWeight
		p.Score, p.Confidence = roundScore(weightedValue*scale/total), roundScore(weight*scale/total)
		// Only for items: disliking one pair of black shoes must not exclude all shoes or all black items.
		p.StrongDislike = target.kind == KindItem && p.Score <= maxStrongDislikeScore && sums.entryCount >= minStrongDislikeWears
	}
	return p
}

// roundScore keeps four decimal places. It converts through an integer to avoid negative zero.
func roundScore(x float64) float64 { return float64(int(math.Round(x*1e4))) / 1e4 }

func computeWarmthClo(warmth schemas.Preference) float64 {
	return roundScore(warmth.Score * maxWarmthClo)
}

// computeAllPreferences returns all of a user's preferences. A colour or type sums the evidence of the items that have it.
func computeAllPreferences(sumsByName map[string]*evidenceSums, stated statedPreferences) []schemas.Preference {
	sumsBySubject := make(map[subject]*evidenceSums, len(sumsByName))
	getSums := func(target subject) *evidenceSums {
		if sumsBySubject[target] == nil {
			sumsBySubject[target] = &evidenceSums{}
		}
		return sumsBySubject[target]
	}
	for name, sums := range sumsByName {
		sumsBySubject[parseEvidenceSubject(name)] = sums
		if name != Warmth {
			getSums(subject{KindType, sums.typeName}).mergeSums(sums)
		}
		for color := range strings.FieldsSeq(sums.colors) {
			getSums(subject{KindColor, color}).mergeSums(sums)
		}
	}
	for word := range stated {
		getSums(parseStatedSubject(word))
	}
	all := make([]schemas.Preference, 0, len(sumsBySubject))
	for target, sums := range sumsBySubject {
		all = append(all, computePreference(target, sums, stated.getForSubject(target)))
	}
	return all
}
