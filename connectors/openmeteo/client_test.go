package openmeteo

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

const testAPIKey = "secret-key"

var (
	today   = time.Date(2026, 3, 5, 0, 0, 0, 0, time.UTC)
	toronto = weather.Place{Latitude: 43.7, Longitude: -79.4}
)

// clientFixture is a client with its own server and clock.
type clientFixture struct {
	*Client
	clock time.Time
	calls atomic.Int64
}

func newClientFixture(t *testing.T, apiKey string, handler http.HandlerFunc) *clientFixture {
	t.Helper()
	r := &clientFixture{clock: today.Add(6 * time.Hour)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.calls.Add(1)
		handler(w, request)
	}))
	t.Cleanup(server.Close)
	var err error
	r.Client, err = New(Config{server.URL, apiKey, func() time.Time { return r.clock }})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func respondWith(status int, retryAfter, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// serveForecast responds as the provider's documentation specifies. Each value is its row's index; rows 3, 5 and 7 have a null.
func serveForecast(w http.ResponseWriter, request *http.Request) {
	query := request.URL.Query()
	first, _ := time.Parse("2006-01-02T15:04", query.Get("start_hour"))
	last, _ := time.Parse("2006-01-02T15:04", query.Get("end_hour"))
	if request.URL.Path != "/v1/forecast" || query.Get("latitude") != "43.7" || query.Get("timeformat") != "unixtime" || first.IsZero() {
		respondWith(http.StatusBadRequest, "", `{"error":true,"reason":"Invalid parameters"}`)(w, request)
		return
	}
	if !last.Before(today.AddDate(0, 0, 16)) {
		respondWith(http.StatusBadRequest, "", `{"error":true,"reason":"Parameter 'end_hour' is out of allowed range"}`)(w, request)
		return
	}
	hourly := map[string][]any{}
	for row := range int(last.Sub(first).Hours()) + 1 {
		hourly["time"] = append(hourly["time"], first.Unix()+3600*int64(row))
		for name := range strings.SplitSeq(query.Get("hourly"), ",") {
			hourly[name] = append(hourly[name], row)
		}
	}
	hourly["temperature_2m"][3], hourly["precipitation"][5], hourly["wind_speed_10m"][7] = nil, nil, nil
	wind := map[string]string{"": "km/h", "ms": "m/s"}[query.Get("wind_speed_unit")]
	_ = json.NewEncoder(w).Encode(map[string]any{"hourly": hourly, "hourly_units": units{"unixtime", "°C", "mm", wind}})
}

func TestForecast_TakesRainFromNextRow(t *testing.T) {
	t.Parallel()
	actual, err := newClientFixture(t, "", serveForecast).Forecast(t.Context(), toronto, today)
	if err != nil || actual.Credit != Credit || actual.Hours[3] != nil || actual.Hours[4] != nil {
		t.Fatalf("got %+v, %v", actual, err)
	}
	for hour, expected := range map[int]weather.Conditions{
		7: {TemperatureC: 7, PrecipitationMm: 8}, 23: {TemperatureC: 23, PrecipitationMm: 24, WindMs: 23},
	} {
		if *actual.Hours[hour] != expected {
			t.Errorf("hour %d is %+v, expected %+v", hour, *actual.Hours[hour], expected)
		}
	}
}

func TestForecast_EndsAtHorizon(t *testing.T) {
	t.Parallel()
	r := newClientFixture(t, "", serveForecast)
	if actual, err := r.Forecast(t.Context(), toronto, today.AddDate(0, 0, 15)); err != nil || actual.Hours[22] == nil {
		t.Errorf("the last day gave %v", err)
	}
	if _, err := r.Forecast(t.Context(), toronto, today.AddDate(0, 0, 16)); !errors.Is(err, weather.ErrNoForecast) || r.calls.Load() != 1 {
		t.Errorf("the day after gave %v, in %d calls", err, r.calls.Load())
	}
	r.clock = r.clock.Add(oneDay) // ahead of the server's
	if _, err := r.Forecast(t.Context(), toronto, today.AddDate(0, 0, 16)); !errors.Is(err, weather.ErrNoForecast) {
		t.Errorf("the server's rejection gave %v", err)
	}
}

func TestForecast_BacksOffAfterFailure(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		handler  http.HandlerFunc
		backoffs []time.Duration
	}{
		"seconds":  {respondWith(429, "120", ""), []time.Duration{2 * time.Minute}},
		"date":     {respondWith(503, "Thu, 05 Mar 2026 06:10:00 GMT", ""), []time.Duration{10 * time.Minute}},
		"minutely": {respondWith(429, "", `{"error":true,"reason":"Minutely API request limit exceeded."}`), []time.Duration{time.Minute}},
		"daily":    {respondWith(429, "", `{"error":true,"reason":"Daily API request limit exceeded."}`), []time.Duration{18 * time.Hour}},
		"doubling": {respondWith(503, "", "<html>"), []time.Duration{time.Second, 2 * time.Second, 4 * time.Second, 8 * time.Second}},
	} {
		r := newClientFixture(t, testAPIKey, c.handler)
		for _, backoff := range append(c.backoffs, 0) {
			if _, err := r.Forecast(t.Context(), toronto, today); err == nil || errors.Is(err, weather.ErrBackingOff) {
				t.Errorf("%s: when due, got %v", name, err)
			}
			r.clock = r.clock.Add(backoff - time.Millisecond)
			if _, err := r.Forecast(t.Context(), toronto, today); !errors.Is(err, weather.ErrBackingOff) {
				t.Errorf("%s: within %v, got %v", name, backoff, err)
			}
			r.clock = r.clock.Add(time.Millisecond)
		}
	}
}

func TestThrottle_EnforcesFreeTierLimits(t *testing.T) {
	t.Parallel()
	free, allowed := newThrottle(true), 0
	for tick := range 24 * 60 * 1000 {
		if free.tryAcquire(today.Add(time.Duration(tick) * time.Minute / 1000)) {
			allowed++
		}
		if expected, due := map[int]int{999: 600, 59_999: 5_000, 1_439_999: 10_000}[tick]; due && allowed != expected {
			t.Errorf("allowed %d, expected %d", allowed, expected)
		}
	}
}

func TestForecast_ErrorsOmitAPIKey(t *testing.T) {
	t.Parallel()
	const metric = `"hourly_units":{"time":"unixtime","temperature_2m":"°C","precipitation":"mm","wind_speed_10m":"m/s"}`
	cancelledCtx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for expected, handler := range map[string]http.HandlerFunc{
		"units are":           respondWith(200, "", "{"+strings.Replace(metric, "°C", "°F", 1)+"}"),
		"lacks":               respondWith(200, "", "{"+metric+`,"hourly":{"time":[0,3600],"temperature_2m":[1]}}`),
		"decode the response": respondWith(200, "", "<html>"),
		"[key] is wrong": func(w http.ResponseWriter, r *http.Request) {
			respondWith(400, "", `{"reason":"`+r.URL.Query().Get("apikey")+` is wrong"}`)(w, r)
		},
		"canceled": func(_ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() },
	} {
		ctx := t.Context()
		if expected == "canceled" {
			ctx = cancelledCtx
		}
		_, err := newClientFixture(t, testAPIKey, handler).Forecast(ctx, toronto, today)
		if err == nil || !strings.Contains(err.Error(), expected) || strings.Contains(err.Error(), testAPIKey) {
			t.Errorf("got %v, expected %s", err, expected)
		}
	}
}

func TestNew_RejectsInvalidURL(t *testing.T) {
	t.Parallel()
	for _, requestURL := range []string{"", "localhost:1", "http://localhost/?apikey=" + testAPIKey} {
		if _, err := New(Config{URL: requestURL}); err == nil || strings.Contains(err.Error(), testAPIKey) {
			t.Errorf("%q gave %v", requestURL, err)
		}
	}
}
