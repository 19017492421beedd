package preferences

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/schemas"
)

func TestExtractEvidence_ValuesAndWeights(t *testing.T) {
	t.Parallel()
	shoes, shirt := schemas.DeriveID("shoes"), schemas.DeriveID("shirt")
	buildVerdicts := func(sentiment float64, source string) []schemas.Verdict {
		return []schemas.Verdict{{ItemID: shoes, Sentiment: sentiment, Source: source}}
	}
	for name, c := range map[string]struct {
		feedback schemas.Feedback
		expected [][2]float64 // value and weight
	}{
		"a rating alone":                {schemas.Feedback{Rating: 5}, [][2]float64{{1, 0.25}, {1, 0.25}}},
		"a complaint explains a rating": {schemas.Feedback{Rating: 2, Reading: buildVerdicts(-0.9, "comment")}, [][2]float64{{-0.9, 0.8}}},
		"praise leaves it unexplained":  {schemas.Feedback{Rating: 2, Reading: buildVerdicts(1, "structured")}, [][2]float64{{1, 1}, {-0.5, 0.25}}},
		"too cold affects no item":      {schemas.Feedback{Rating: 1, Warmth: -1}, [][2]float64{{1, 0.8}}},
		"withdrawn":                     {schemas.Feedback{Rating: 1, Withdrawn: true}, nil},
	} {
		c.feedback.Items = []schemas.WornItem{{ID: shoes}, {ID: shirt}}
		var actual [][2]float64
		for _, p := range extractEvidence(&c.feedback) {
			actual = append(actual, [2]float64{p.value, p.weight})
		}
		if !slices.Equal(actual, c.expected) {
			t.Errorf("%s: got %v, expected %v", name, actual, c.expected)
		}
	}
}

func TestEvidenceSums_MatchFormulaAfterSubtraction(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		sum := evidenceSums{newestWornAt: time.Unix(1.5e9+random.Int64N(5e8), 0)}
		var r, s float64
		for i := range 1 + random.IntN(20) {
			v, w, days := 2*random.Float64()-1, random.Float64(), min(i, 1)*random.IntN(2000)
			sum.addEntry(1, v, w, sum.newestWornAt.Add(-time.Duration(days)*24*time.Hour))
			w *= math.Exp2(-float64(days) / 180)
			r, s = r+w*(1+v)/2, s+w*(1-v)/2
		}
		sum.addEntry(1, -0.7, 0.8, sum.newestWornAt.AddDate(60, 0, 0))
		sum.addEntry(-1, -0.7, 0.8, sum.newestWornAt.AddDate(60, 0, 0))
		actual := computePreference(subject{kind: KindItem}, &sum, "")
		if math.Abs(actual.Score-(r-s)/(r+s+2)) > 1e-4 || math.Abs(actual.Confidence-(r+s)/(r+s+2)) > 1e-4 {
			t.Fatalf("got %+v for R %v and S %v", actual, r, s)
		}
	}
}

func TestStatedPreference_AppliesToOneKind(t *testing.T) {
	t.Parallel()
	id := schemas.NewID().String()
	stated := extractStatedPreferences(&schemas.Profile{Likes: []string{id, "denim"}, Dislikes: []string{"warmth"}})
	for target, expected := range map[subject]string{
		{KindItem, id}: like, {KindColor, "denim"}: like, {KindType, "denim"}: "", {KindType, "warmth"}: dislike, {KindWarmth, Warmth}: "",
	} {
		if actual := stated.getForSubject(target); actual != expected {
			t.Errorf("%v: got %q, expected %q", target, actual, expected)
		}
	}
}
