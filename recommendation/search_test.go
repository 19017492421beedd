package recommendation

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

func randomRequest(random *rand.Rand, p fakeUser) Request {
	request := Request{Occasion: pickRandom(random, occasion.ListNames()), Limit: 1 + random.IntN(maxLimit)}
	if random.IntN(6) > 0 {
		request.Weather = &weather.Conditions{
			TemperatureC: 55*random.Float64() - 20, PrecipitationMm: pickRandom(random, []float64{0, 0, 1, 8}), WindMs: 14 * random.Float64(),
		}
	}
	for range random.IntN(3) * random.IntN(3) {
		request.Include = append(request.Include, pickRandom(random, p.items).ID)
	}
	for range random.IntN(3) {
		request.Exclude = append(request.Exclude, pickRandom(random, p.items).ID)
	}
	return request
}

// forRandomCases checks seeded cases, skipping the requests that are rejected.
func forRandomCases(t *testing.T, cases, maxItems int, check func(seed int, p fakeUser, request Request, response Response)) {
	t.Helper()
	acceptedCount := 0
	for seed := range cases {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		p := newRandomUser(random, maxItems-random.IntN(maxItems)*random.IntN(2), garment.Types)
		request := randomRequest(random, p)
		response, err := p.newService().Recommend(t.Context(), "user", request)
		if _, isRejected := errors.AsType[*apierror.Error](err); isRejected && len(request.Include) > 0 {
			continue
		} else if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		acceptedCount++
		check(seed, p, request, response)
	}
	if acceptedCount < cases/2 {
		t.Fatalf("only %d of %d cases were answered", acceptedCount, cases)
	}
}

// isValidOutfit reports, independently of the search, whether a set of items is an outfit.
func isValidOutfit(o outfit) bool {
	var all, chosen [roleCount]int
	for _, p := range o {
		all[p.role]++
		if !p.included {
			chosen[p.role]++
		}
	}
	for r := range roleUnscored {
		if chosen[r] > 0 && all[r] > 1 {
			return false
		}
	}
	return max(all[roleTop], all[roleBottom])+all[roleOnePiece] <= 1 && all[roleKnit]+all[roleOverLayer] <= 2 && all[roleShoes] <= 1 && all[roleCoat] <= 1
}

func TestRecommend_FirstOutfitMatchesExhaustiveSearch(t *testing.T) {
	t.Parallel()
	forRandomCases(t, 1500, 15, func(seed int, p fakeUser, request Request, response Response) {
		named, _ := occasion.FindByName(request.Occasion)
		m := newCostModel(rankingInput{morning, named, request.Weather, p.preferences, p.lastWorn})
		var items outfit
		for i, item := range p.items {
			if item.Usable && !slices.Contains(request.Exclude, item.ID) {
				items = append(items, new(m.scoreItem(candidate{&p.items[i], slices.Contains(request.Include, item.ID)})))
			}
		}
		slices.SortFunc(items, compareByID)

		minCost := infiniteCost
		var visitSubsets func(o, rest outfit)
		visitSubsets = func(o, rest outfit) {
			switch {
			case !isValidOutfit(o):
			case len(rest) == 0:
				minCost = min(minCost, m.outfitCost(o))
			default:
				visitSubsets(append(o, rest[0]), rest[1:])
				if !rest[0].included {
					visitSubsets(o, rest[1:])
				}
			}
		}
		visitSubsets(nil, items)

		first := slices.DeleteFunc(items, func(p *scoredItem) bool {
			return len(response.Outfits) == 0 || !containsItem(response.Outfits[0], p.ID)
		})
		if actual := m.outfitCost(first); actual != minCost || !isValidOutfit(first) {
			t.Fatalf("seed %d: the first outfit costs %d, the best of all %d: %+v", seed, actual, minCost, response)
		}
	})
}

func containsItem(o RecommendedOutfit, id string) bool {
	return slices.ContainsFunc(o.Items, func(item RecommendedItem) bool { return item.ID == id })
}

func TestRecommend_OutfitsAreDistinctAndSatisfyConstraints(t *testing.T) {
	t.Parallel()
	mainSlots := []garment.Slot{garment.Top, garment.Bottom, garment.OnePiece, garment.Footwear}
	forRandomCases(t, 600, 120, func(seed int, p fakeUser, request Request, response Response) {
		if len(response.Outfits) > request.Limit {
			t.Fatalf("seed %d: %d outfits for a limit of %d", seed, len(response.Outfits), request.Limit)
		}
		seen := map[string]bool{}
		for i, o := range response.Outfits {
			var main []string
			for _, item := range o.Items {
				if !p.findItem(item.ID).Usable || slices.Contains(request.Exclude, item.ID) {
					t.Fatalf("seed %d: %s was offered", seed, item.Name)
				}
				if slices.Contains(mainSlots, item.Slot) {
					main = append(main, item.ID)
				}
			}
			for _, id := range request.Include {
				if !containsItem(o, id) {
					t.Fatalf("seed %d: outfit %d lacks %s", seed, i, id)
				}
			}
			if seen[fmt.Sprint(main)] || i > 0 && o.Score > response.Outfits[i-1].Score || len(o.Reasons) == 0 {
				t.Fatalf("seed %d: outfit %d is a repeat, out of order or unexplained: %+v", seed, i, response.Outfits)
			}
			seen[fmt.Sprint(main)] = true
		}
	})
}

func TestRecommend_IgnoresInputOrder(t *testing.T) {
	t.Parallel()
	forRandomCases(t, 300, 300, func(seed int, p fakeUser, request Request, expected Response) {
		rand.New(rand.NewPCG(uint64(seed), 2)).Shuffle(len(p.items), reflect.Swapper(p.items))
		slices.Reverse(request.Include)
		if actual := p.mustRecommend(t, request); !reflect.DeepEqual(actual, expected) {
			t.Fatalf("seed %d: got %+v, expected %+v", seed, actual, expected)
		}
	})
}

func BenchmarkRecommend(b *testing.B) {
	reshape := func(change func(i int, item *Item)) func(*fakeUser) {
		return func(p *fakeUser) {
			p.preferences, p.lastWorn = PreferenceSet{}, nil
			for i := range p.items {
				change(i, &p.items[i])
			}
		}
	}
	clashing := map[garment.Slot][]string{
		garment.Top: {"red", "coral", "rust"}, garment.OnePiece: {"red", "rust"}, garment.Bottom: {"green"},
		garment.MidLayer: {"pink", "purple"}, garment.Footwear: {"teal", "yellow"}, garment.Outerwear: {"lavender", "green"},
	}
	for _, c := range []struct {
		name    string
		adjust  func(*fakeUser)
		request Request
	}{
		{"mild", func(*fakeUser) {}, Request{Occasion: "everyday", Weather: newDryWeather(17)}},
		{"cold_rain", func(*fakeUser) {}, Request{Occasion: "office", Weather: newWetWeather(2, 6)}},
		{"ten_outfits", func(*fakeUser) {}, Request{Occasion: "office", Weather: newWetWeather(2, 6), Limit: 10}},
		{"alike", reshape(func(_ int, item *Item) {
			item.Colors, item.Clo, item.Formality = []string{"black"}, 0.2, garment.Formality{Min: 1, Max: 3}
		}), Request{Occasion: "dinner", Weather: newDryWeather(8)}},
		{"all_unfit", reshape(func(_ int, item *Item) {
			item.Clo, item.Formality, item.Rain = item.Clo/3, garment.Formality{}, garment.RainDamaged
		}), Request{Occasion: "black_tie", Weather: newWetWeather(-20, 8)}},
		{"all_clash", reshape(func(i int, item *Item) {
			if colors := clashing[item.Slot]; colors != nil {
				item.Colors = []string{colors[i%len(colors)]}
			}
		}), Request{Occasion: "everyday", Weather: newDryWeather(0)}},
	} {
		for _, count := range []int{200, 2000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, count), func(b *testing.B) {
				p := newRandomUser(rand.New(rand.NewPCG(7, 7)), count, garment.Types)
				c.adjust(&p)
				b.ReportAllocs()
				for b.Loop() {
					p.mustRecommend(b, c.request)
				}
			})
		}
	}
}
