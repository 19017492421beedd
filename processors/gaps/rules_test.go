package gaps

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/schemas"
)

func newDefaultItem(typeName string) *schemas.Item {
	t, _ := garment.FindType(typeName)
	return &schemas.Item{Type: t.Name, Slot: t.Slot, Formality: schemas.Formality(t.Formality), Clo: t.Clo, Rain: t.Rain, Laundry: "dirty", Availability: "lent"}
}

func addItem(s *userSummary, clothingItem *schemas.Item) {
	i := itemState{uses: computeUses(clothingItem), words: joinItemWords(clothingItem)}
	i.disliked = i.isDisliked(s)
	s.countItem(1, i)
}

func newOutingOnDay(day int, name string, conditions *schemas.Weather) outing {
	return newWearOuting(&schemas.Wear{Occasion: name, WornAt: time.Unix(int64(day)*86400, 0), Weather: conditions})
}

func TestAssessNeeds_OpensExpectedGaps(t *testing.T) {
	t.Parallel()
	wet, frost := &schemas.Weather{TemperatureC: 15, PrecipitationMm: 2}, &schemas.Weather{TemperatureC: -8}
	for name, c := range map[string]struct {
		owned, disliked string
		outings         []outing
		expected        string
	}{
		"no need, no gap":                 {"", "", nil, ""},
		"home creates no need":            {"", "", []outing{newOutingOnDay(0, "home", frost)}, ""},
		"a dress is top and bottom":       {"dress", "", []outing{newOutingOnDay(0, "interview", nil)}, "formal_footwear missing high"},
		"a sweater is a top":              {"sweater jeans", "", []outing{newOutingOnDay(0, "everyday", nil)}, "casual_footwear missing low"},
		"a blazer is not":                 {"blazer chinos flats", "", []outing{newOutingOnDay(0, "office", nil)}, "smart_top missing medium"},
		"a frequent need is more urgent":  {"dress", "", slices.Repeat([]outing{newOutingOnDay(0, "office", nil)}, 3), "smart_footwear missing high"},
		"a disliked type":                 {"dress heels", "heels", []outing{newOutingOnDay(0, "date", nil)}, "smart_footwear only_disliked medium"},
		"the window's last day":           {"dress", "", []outing{newOutingOnDay(0, "funeral", nil), newOutingOnDay(180, "home", nil)}, "formal_footwear missing high"},
		"past the window":                 {"dress", "", []outing{newOutingOnDay(0, "funeral", nil), newOutingOnDay(181, "home", nil)}, ""},
		"a plan does not move it":         {"dress flats", "", []outing{newOutingOnDay(0, "date", wet), {"date planned", 1e9}}, "rain_protection no_rain_protection medium"},
		"an umbrella meets the rain need": {"dress flats umbrella", "", []outing{newOutingOnDay(0, "date", wet)}, ""},
		"a jacket is too thin":            {"dress flats jacket", "", []outing{newOutingOnDay(0, "date", frost)}, "cold_protection not_warm_enough medium"},
		"a coat is thick enough":          {"dress flats coat", "", []outing{newOutingOnDay(0, "date", frost)}, ""},
		"one occasion of two is unmet":    {"gown loafers", "", []outing{newOutingOnDay(0, "wedding", nil), newOutingOnDay(0, "black_tie", nil)}, "formal_footwear missing high"},
	} {
		s := newUserSummary()
		s.Dislikes[c.disliked] = versioned[bool]{1, true}
		for typeName := range strings.FieldsSeq(c.owned) {
			addItem(&s, newDefaultItem(typeName))
		}
		for _, o := range c.outings {
			s.RecentTimes.addOuting(o)
		}
		var actual []string
		for categoryIndex, f := range assessNeeds(&s) {
			if f.unmet != 0 {
				gap := buildGap("u", categoryIndex, f, &s, nil)
				actual = append(actual, gap.Category, gap.Reason, gap.Priority)
			}
		}
		if strings.Join(actual, " ") != c.expected {
			t.Errorf("%s: got %q, expected %q", name, actual, c.expected)
		}
	}
}

func TestSuggestedItem_ResolvesItsGap(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 0))
	var seen [categoryCount]bool
	for range 2000 {
		s := newUserSummary()
		s.Dislikes["other_footwear"] = versioned[bool]{1, true}
		for range random.IntN(100) {
			s.Dislikes[garment.Types[random.IntN(len(garment.Types))].Name] = versioned[bool]{1, true}
		}
		for range random.IntN(12) {
			addItem(&s, newDefaultItem(garment.Types[random.IntN(len(garment.Types))].Name))
		}
		for range random.IntN(8) {
			conditions := &schemas.Weather{TemperatureC: float64(random.IntN(50) - 20), PrecipitationMm: float64(random.IntN(2))}
			s.RecentTimes.addOuting(newOutingOnDay(random.IntN(300), occasion.All[random.IntN(len(occasion.All))].Name, conditions))
		}
		for categoryIndex, f := range assessNeeds(&s) {
			if f.unmet == 0 {
				continue
			}
			w, after := buildGap("u", categoryIndex, f, &s, nil).Wanted, s
			addItem(&after, &schemas.Item{Type: w.Type, Slot: w.Slot, Formality: w.Formality, Clo: w.Clo, Rain: w.Rain})
			seen[categoryIndex] = true
			if assessNeeds(&after)[categoryIndex].unmet != 0 {
				t.Fatalf("%+v leaves %s open for %+v", w, categories[categoryIndex].name, s)
			}
		}
	}
	if slices.Contains(seen[:], false) {
		t.Errorf("some categories never opened: %v", seen)
	}
}
