package recommendation

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

var (
	morning       = time.Date(2026, 3, 5, 8, 0, 0, 0, time.UTC)
	discardLogger = slog.New(slog.DiscardHandler)
)

// fakeUser implements every port from memory.
type fakeUser struct {
	items       []Item
	preferences PreferenceSet
	lastWorn    map[string]time.Time
	profile     Profile
	plans       []Plan
}

func (user fakeUser) ListItems(context.Context, string) ([]Item, error) { return user.items, nil }
func (user fakeUser) GetPreferences(context.Context, string) (PreferenceSet, error) {
	return user.preferences, nil
}
func (user fakeUser) GetProfile(context.Context, string) (Profile, error) { return user.profile, nil }

func (user fakeUser) GetLastWornTimes(context.Context, string) (map[string]time.Time, error) {
	return user.lastWorn, nil
}

func (user fakeUser) ListPlans(_ context.Context, _ string, from, to time.Time) (plans []Plan, _ error) {
	for _, plan := range user.plans {
		if !plan.StartsAt.Before(from) && !plan.StartsAt.After(to) {
			plans = append(plans, plan)
		}
	}
	return plans, nil
}

func (user fakeUser) newService() Service {
	return Service{Wardrobe: user, Preferences: user, History: user, Context: ContextService{Profiles: user, Log: discardLogger}, Now: func() time.Time { return morning }, Log: discardLogger}
}

func (user fakeUser) mustRecommend(t testing.TB, request Request) Response {
	t.Helper()
	response, err := user.newService().Recommend(t.Context(), "user", request)
	if err != nil {
		t.Fatal(err)
	}
	return response
}

// newUserWithItems builds items from labels such as "navy coat" or "jeans", which are also their ids and names.
func newUserWithItems(labels string) fakeUser {
	var user fakeUser
	for label := range strings.SplitSeq(labels, ", ") {
		words := strings.Fields(label)
		garmentType, found := garment.FindType(words[len(words)-1])
		if !found {
			panic("unknown type in " + label)
		}
		user.items = append(user.items, Item{label, label, garmentType.Name, garmentType.Slot, words[:len(words)-1], garmentType.Formality, garmentType.Clo, garmentType.Rain, true})
	}
	return user
}

func (user fakeUser) findItem(id string) *Item {
	for i := range user.items {
		if user.items[i].ID == id {
			return &user.items[i]
		}
	}
	panic("no item " + id)
}

func newDryWeather(celsius float64) *weather.Conditions {
	return &weather.Conditions{TemperatureC: celsius}
}

func newWetWeather(celsius, mm float64) *weather.Conditions {
	return &weather.Conditions{TemperatureC: celsius, PrecipitationMm: mm}
}

func joinItemNames(o RecommendedOutfit) string {
	var all []string
	for _, item := range o.Items {
		all = append(all, item.Name)
	}
	return strings.Join(all, ", ")
}

func pickRandom[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// newRandomUser has items of the given types, many with overridden defaults, and random opinions and wears.
func newRandomUser(random *rand.Rand, count int, types []garment.Type) fakeUser {
	opinion := func() Opinion {
		score := 2*random.Float64() - 1
		return Opinion{score, random.Float64(), score < -0.6}
	}
	user := fakeUser{lastWorn: map[string]time.Time{}, preferences: PreferenceSet{
		Items:     map[string]Opinion{},
		Colors:    map[string]Opinion{pickRandom(random, garment.Colors).Name: opinion()},
		Types:     map[string]Opinion{pickRandom(random, types).Name: opinion()},
		WarmthClo: 0.4*random.Float64() - 0.2,
	}}
	for i := range count {
		garmentType, color := pickRandom(random, types), pickRandom(random, garment.Colors).Name
		id := fmt.Sprintf("%08x-0000-4000-8000-%012x", random.Uint32(), i)
		item := Item{id, color + " " + garmentType.Name, garmentType.Name, garmentType.Slot, []string{color}, garmentType.Formality, garmentType.Clo, garmentType.Rain, random.IntN(8) > 0}
		if random.IntN(3) == 0 {
			minLevel := random.IntN(6)
			item.Formality = garment.Formality{Min: minLevel, Max: minLevel + random.IntN(6-minLevel)}
			item.Clo *= 0.5 + random.Float64()
			item.Rain = pickRandom(random, garment.RainRatings)
		}
		if random.IntN(2) == 0 {
			user.preferences.Items[id] = opinion()
			user.lastWorn[id] = morning.Add(-time.Duration(random.IntN(30*24)) * time.Hour)
		}
		user.items = append(user.items, item)
	}
	return user
}
