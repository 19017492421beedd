package recommendation

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

func TestRecommend_UsesDislikedItemOnlyWithoutAlternative(t *testing.T) {
	t.Parallel()
	user := newUserWithItems("dress_shirt, dress_trousers, coat, oxfords, trainers, loafers")
	for _, id := range []string{"dress_shirt", "dress_trousers", "coat", "oxfords", "loafers"} {
		user.findItem(id).Formality = garment.Formality{Min: 3, Max: 5}
	}
	user.findItem("coat").Rain, user.findItem("trainers").Rain, user.findItem("loafers").Usable = garment.Waterproof, garment.Waterproof, false
	user.preferences.Items = map[string]Opinion{"oxfords": {-1, 1, true}, "trainers": {1, 1, false}}
	request := Request{Occasion: "important_meeting", Weather: &weather.Conditions{TemperatureC: 9, PrecipitationMm: 8, WindMs: 5}}

	best := user.mustRecommend(t, request).Outfits[0]
	const tradeoff = "You dislike this, but nothing else that you can wear now suits an important meeting: oxfords."
	if joinItemNames(best) != "dress_shirt, dress_trousers, oxfords, coat" || !slices.Contains(best.Tradeoffs, tradeoff) {
		t.Errorf("got %+v", best)
	}
	user.findItem("loafers").Usable = true
	best = user.mustRecommend(t, request).Outfits[0]
	if joinItemNames(best) != "dress_shirt, dress_trousers, loafers, coat" {
		t.Errorf("with new shoes, got %+v", best)
	}
}

func TestRecommend_ChoosesExpectedOutfit(t *testing.T) {
	t.Parallel()
	const formal = "dress_shirt, dress_trousers, oxfords, blazer, tie"
	for _, c := range []struct {
		name, owned string
		request     Request
		expected    string
	}{
		{"heat", "tee, jeans, shorts, sandals, boots, parka, scarf, belt", Request{Weather: newDryWeather(28)}, "tee, shorts, sandals"},
		{"no parka in warm rain", "tee, shorts, sneakers, parka", Request{Weather: newWetWeather(28, 8)}, "tee, shorts, sneakers"},
		{"no boots in warm rain", "tee, shorts, sneakers, boots", Request{Weather: newWetWeather(28, 8)}, "tee, shorts, sneakers"},
		{"unknown weather", "tee, jeans, shorts, sandals, sneakers, boots, coat", Request{}, "tee, jeans, sneakers"},
		{"umbrella", "tee, shorts, sneakers, raincoat, umbrella", Request{Weather: newWetWeather(28, 2)}, "tee, shorts, sneakers, umbrella"},
		{"one protection against rain", "shirt, jeans, boots, raincoat, umbrella", Request{Weather: newWetWeather(15, 2)}, "shirt, jeans, boots, raincoat"},
		{"mild", "shirt, jeans, boots, sneakers, gloves, umbrella", Request{Weather: newDryWeather(21)}, "shirt, jeans, sneakers"},
		{"frost", "shirt, jeans, shorts, boots, sandals, jacket, parka, gloves", Request{Weather: newDryWeather(-8)}, "shirt, jeans, boots, parka, gloves"},
		{"sweater as the top", "sweater, jeans, sneakers", Request{}, "jeans, sweater, sneakers"},
		{"interview", formal, Request{Occasion: "interview", Weather: newDryWeather(20)}, "dress_shirt, dress_trousers, blazer, oxfords, tie"},
		{"no gown at work", "gown, dress, heels", Request{Occasion: "interview"}, "dress, heels"},
		{"no coat at home", "tee, joggers, sneakers, parka", Request{Occasion: "home", Weather: newWetWeather(-5, 5)}, "tee, joggers, sneakers"},
		{"colours", "red shirt, green chinos, navy chinos, sneakers", Request{}, "red shirt, navy chinos, sneakers"},
		{"no cap in frost", "shirt, jeans, boots, parka, cap, beanie", Request{Weather: newDryWeather(-12)}, "shirt, jeans, boots, parka, beanie"},
		{"no skirt in frost", "shirt, skirt, trousers, boots, coat", Request{Occasion: "office", Weather: newDryWeather(-12)}, "shirt, trousers, boots, coat"},
		{"funeral", "pink dress, plain dress, heeled_sandals, heels", Request{Occasion: "funeral", Weather: newDryWeather(22)}, "plain dress, heels"},
		{"sports top only for sport", "sports_top, tee, jeans, sneakers", Request{Occasion: "outdoor"}, "tee, jeans, sneakers"},
		{"include", "shirt, jeans, dress, flats, bag", Request{Include: []string{"DRESS", "bag", "dress"}}, "dress, flats, bag"},
	} {
		if actual := joinItemNames(newUserWithItems(c.owned).mustRecommend(t, c.request).Outfits[0]); actual != c.expected {
			t.Errorf("%s: got %s, expected %s", c.name, actual, c.expected)
		}
	}
}

func TestRecommend_ReportsTradeoffs(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		owned, occasion string
		weather         *weather.Conditions
		expected        string
	}{
		{"dress_shirt, dress_trousers, oxfords, coat", "important_meeting", newWetWeather(19, 10), "Gives some cover, but is not made for rain: coat."},
		{"shirt, skirt, tights, boots, coat", "office", newDryWeather(-12), "Chilly for -12 °C: skirt."},
		{"dress, heeled_sandals, trench", "funeral", newWetWeather(5, 3), "Chilly for 5 °C: dress, heeled_sandals."},
		{"dress, tights, heeled_sandals, trench", "funeral", newWetWeather(5, 3), "Chilly for 5 °C: heeled_sandals."},
		{"dress, heeled_sandals", "wedding", newWetWeather(22, 3), "Does badly in rain: heeled_sandals."},
		{"red dress, heels", "funeral", nil, "Colourful for a funeral: red dress."},
	} {
		best := newUserWithItems(c.owned).mustRecommend(t, Request{Occasion: c.occasion, Weather: c.weather}).Outfits[0]
		if !slices.Contains(best.Tradeoffs, c.expected) {
			t.Errorf("%s: got %q, expected %q", c.owned, best.Tradeoffs, c.expected)
		}
	}
}

func TestRecommend_AppliesStatedCustomColor(t *testing.T) {
	t.Parallel()
	user := newUserWithItems("Clay shirt, white shirt, jeans, sneakers")
	user.preferences.Types = map[string]Opinion{"clay": {-1, 1, true}}
	if best := user.mustRecommend(t, Request{}).Outfits[0]; !containsItem(best, "white shirt") {
		t.Errorf("got %+v", best)
	}
}

func TestRecommend_BreaksTiesByPreferenceAndHistory(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]func(*fakeUser){
		"item":   func(user *fakeUser) { user.preferences.Items = map[string]Opinion{"white shirt": {0.5, 0.5, false}} },
		"colour": func(user *fakeUser) { user.preferences.Colors = map[string]Opinion{"grey": {-0.5, 0.5, false}} },
		"recent": func(user *fakeUser) { user.lastWorn = map[string]time.Time{"Gray shirt": morning.Add(-24 * time.Hour)} },
	} {
		user := newUserWithItems("Gray shirt, white shirt, jeans, sneakers")
		signal(&user)
		outfits := user.mustRecommend(t, Request{}).Outfits
		if len(outfits) != 2 || !containsItem(outfits[0], "white shirt") || !containsItem(outfits[1], "Gray shirt") {
			t.Errorf("%s: got %+v", name, outfits)
		}
	}
}

func TestRecommend_ListsMissingSlots(t *testing.T) {
	t.Parallel()
	actual := newUserWithItems("shirt, sweater, sneakers").mustRecommend(t, Request{Weather: newDryWeather(22)})
	if joinItemNames(actual.Outfits[0]) != "shirt, sneakers" || !slices.Equal(actual.Missing, []string{"bottom"}) {
		t.Errorf("got %+v", actual)
	}
	body, err := json.Marshal(fakeUser{}.mustRecommend(t, Request{Weather: newDryWeather(22)}))
	if err != nil || !strings.HasPrefix(string(body), `{"outfits":[],"missing":["top","bottom","footwear"]`) || strings.Contains(string(body), "null") {
		t.Errorf("an empty wardrobe gives %s, %v", body, err)
	}
}

func TestRecommend_RejectsInvalidRequests(t *testing.T) {
	t.Parallel()
	user := newUserWithItems("shirt, tee, dress, jeans, sweater, cardigan, blazer")
	user.findItem("jeans").Usable = false
	for expected, request := range map[string]Request{
		`occasion: unknown occasion "gala"; use one of: home,`: {Occasion: "gala"},
		`limit: must be`:                         {Limit: 11},
		`include[0]: the wardrobe has no`:        {Include: []string{"cape"}},
		`include[0]: "jeans" is not usable`:      {Include: []string{"jeans"}},
		`include[0]: "tee" is also excluded`:     {Include: []string{"tee"}, Exclude: []string{"tee"}},
		`include[1]: "tee" cannot be worn with`:  {Include: []string{"shirt", "tee"}},
		`include[1]: "dress" cannot be worn`:     {Include: []string{"shirt", "dress"}},
		`include[2]: "blazer" cannot be worn wi`: {Include: []string{"sweater", "cardigan", "blazer"}},
	} {
		_, err := user.newService().Recommend(t.Context(), "user", request)
		if _, isRejected := errors.AsType[*apierror.Error](err); !isRejected || !strings.HasPrefix(err.Error(), expected) {
			t.Errorf("got %v, expected %s", err, expected)
		}
	}
}

// failingSources fails or hangs on every read.
type failingSources struct{ fakeUser }

var errUnavailable = errors.New("down")

func (failingSources) ListItems(context.Context, string) ([]Item, error) { return nil, errUnavailable }
func (failingSources) GetPreferences(context.Context, string) (PreferenceSet, error) {
	return PreferenceSet{}, errUnavailable
}
func (failingSources) GetProfile(context.Context, string) (Profile, error) {
	return Profile{}, errUnavailable
}

func (failingSources) GetLastWornTimes(ctx context.Context, _ string) (map[string]time.Time, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestRecommend_RequiresOnlyWardrobe(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := newUserWithItems("shirt, jeans, sneakers").newService()
		s.Preferences, s.History, s.Context = failingSources{}, failingSources{}, ContextService{Profiles: failingSources{}, Log: discardLogger}
		actual, err := s.Recommend(t.Context(), "user", Request{})
		if err != nil || len(actual.Outfits) != 1 || len(actual.Notes) != 4 {
			t.Errorf("got %+v, %v; expected an outfit and notes on profile, weather, taste and history", actual, err)
		}
		s.Wardrobe = failingSources{}
		if _, err := s.Recommend(t.Context(), "user", Request{}); !errors.Is(err, errUnavailable) {
			t.Errorf("without the wardrobe, got %v", err)
		}
	})
}
