package recommendation

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

// hourAsTemperature is a Forecasts that returns the requested hour as the temperature.
type hourAsTemperature struct{ err error }

func (f hourAsTemperature) At(_ context.Context, _ weather.Place, at time.Time) (weather.Report, error) {
	return weather.Report{Conditions: *newDryWeather(float64(at.Hour())), Credit: "credit"}, f.err
}

func TestResolve_ChoosesOccasionAndHour(t *testing.T) {
	t.Parallel()
	usual := Profile{Location: &weather.Place{}, UsualOccasions: []string{"office", "date"}}
	farEast := usual
	farEast.TimeZone = time.FixedZone("", 9*3600)
	dinner, interview := Plan{"dinner", morning.Add(11 * time.Hour)}, Plan{"interview", morning.Add(2 * time.Hour)}
	for _, c := range []struct {
		name             string
		user             fakeUser
		request          Request
		occasion, source string
		hour             float64
	}{
		{"request", fakeUser{profile: usual, plans: []Plan{interview}}, Request{Occasion: "party"}, "party", FromRequest, 8},
		{"nearest plan", fakeUser{profile: usual, plans: []Plan{dinner, interview}}, Request{}, "interview", FromPlan, 10},
		{"later today", fakeUser{profile: usual, plans: []Plan{dinner}}, Request{}, "dinner", FromPlan, 19},
		{"tomorrow, locally", fakeUser{profile: farEast, plans: []Plan{dinner}}, Request{}, "office", FromUsual, 8},
		{"not at that time", fakeUser{profile: usual, plans: []Plan{dinner}}, Request{At: morning}, "office", FromUsual, 8},
		{"nothing known", fakeUser{profile: Profile{Location: &weather.Place{}}}, Request{}, "everyday", FromDefault, 8},
	} {
		actual, notes, err := ContextService{c.user, hourAsTemperature{}, discardLogger}.Resolve(t.Context(), "user", c.request, morning)
		if err != nil || len(notes) > 0 || actual.Occasion != c.occasion || actual.OccasionSource != c.source ||
			actual.Weather.TemperatureC != c.hour || actual.WeatherSource != FromForecast || actual.WeatherCredit != "credit" {
			t.Errorf("%s: got %+v, %v, %v", c.name, actual, notes, err)
		}
	}
}

func TestResolve_PrefersRequestWeatherAndExplainsItsAbsence(t *testing.T) {
	t.Parallel()
	located := fakeUser{profile: Profile{Location: &weather.Place{}}}
	for expectedNote, s := range map[string]ContextService{
		"no forecast service":       {located, nil, discardLogger},
		"location":                  {fakeUser{}, hourAsTemperature{}, discardLogger},
		"no forecast for that time": {located, hourAsTemperature{weather.ErrNoForecast}, discardLogger},
		"unavailable":               {located, hourAsTemperature{errUnavailable}, discardLogger},
	} {
		actual, notes, err := s.Resolve(t.Context(), "user", Request{}, morning)
		if err != nil || actual.Weather != nil || actual.WeatherSource != FromNone || len(notes) != 1 || !strings.Contains(notes[0], expectedNote) {
			t.Errorf("%s: got %+v, %v, %v", expectedNote, actual, notes, err)
		}
		actual, notes, err = s.Resolve(t.Context(), "user", Request{Weather: newDryWeather(30)}, morning)
		if err != nil || actual.Weather.TemperatureC != 30 || actual.WeatherSource != FromRequest || len(notes) > 0 {
			t.Errorf("%s, with weather given: got %+v, %v, %v", expectedNote, actual, notes, err)
		}
	}
}
