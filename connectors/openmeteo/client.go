// Package openmeteo is a client for Open-Meteo's /v1/forecast that respects its rate limits and licence.
package openmeteo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/weather"
)

// Credit is the attribution that the data's licence requires.
const Credit = "Weather data by Open-Meteo.com (https://open-meteo.com/), CC BY 4.0"

const (
	oneDay           = 24 * time.Hour
	daysAhead        = 16 // today included
	daysBehind       = 92
	maxResponseBytes = 1 << 20
	hourLayout       = "2006-01-02T15:04"
	forecastPath     = "/v1/forecast"
)

// Config configures a [Client].
type Config struct {
	// URL is the server's address, with or without /v1/forecast. It has no default.
	URL string
	// APIKey is for the paid service. Without one, the client enforces the limits of the free service.
	APIKey string
	// Now is the clock. Nil means time.Now.
	Now func() time.Time
}

// Client is a weather.Provider. It never retries, because a recommendation without weather is better than a slow one.
type Client struct {
	endpoint url.URL
	apiKey   string
	now      func() time.Time
	http     *http.Client
	throttle *throttle
}

// New validates config. It sends no request. Its error omits config.URL, which may contain a key.
func New(config Config) (*Client, error) {
	endpoint, err := url.Parse(config.URL)
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || endpoint.Host == "" || endpoint.RawQuery != "" {
		return nil, errors.New("the weather URL must start with http:// or https://, name a host and have no query")
	}
	endpoint.Path = strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), forecastPath) + forecastPath
	if config.Now == nil {
		config.Now = time.Now
	}
	// A redirect would leak the key to another server, in the Referer header.
	rejectRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{*endpoint, config.APIKey, config.Now, &http.Client{CheckRedirect: rejectRedirect}, newThrottle(config.APIKey == "")}, nil
}

// Forecast implements weather.Provider.
func (c *Client) Forecast(ctx context.Context, place weather.Place, day time.Time) (weather.Forecast, error) {
	day = day.UTC()
	today := c.now().UTC().Truncate(oneDay)
	horizon := today.Add(daysAhead * oneDay)
	if !day.Before(horizon) || day.Before(today.Add(-daysBehind*oneDay)) {
		return weather.Forecast{}, weather.ErrNoForecast
	}
	// The rain of the day's last hour is reported at the next midnight, if the forecast reaches that far.
	last := day.Add(oneDay)
	if last.Equal(horizon) {
		last = last.Add(-time.Hour)
	}
	if !c.throttle.tryAcquire(c.now()) {
		return weather.Forecast{}, weather.ErrBackingOff
	}

	forecast, err := c.fetchForecast(ctx, c.buildURL(place, day, last), day)
	var statusErr *statusError
	switch {
	case err == nil:
		c.throttle.recordSuccess()
		return forecast, nil
	case !errors.As(err, &statusErr):
		c.throttle.recordFailure(c.now(), 0)
	case statusErr.status != http.StatusBadRequest:
		c.throttle.recordFailure(c.now(), statusErr.retryDelay(c.now()))
	case strings.Contains(statusErr.reason, "out of allowed range"):
		return weather.Forecast{}, weather.ErrNoForecast
	}
	return weather.Forecast{}, fmt.Errorf("open-meteo: %w", err)
}

func (c *Client) buildURL(place weather.Place, first, last time.Time) string {
	query := url.Values{
		"latitude":        {strconv.FormatFloat(place.Latitude, 'f', -1, 64)},
		"longitude":       {strconv.FormatFloat(place.Longitude, 'f', -1, 64)},
		"hourly":          {"temperature_2m,precipitation,wind_speed_10m"},
		"start_hour":      {first.Format(hourLayout)},
		"end_hour":        {last.Format(hourLayout)},
		"timezone":        {"GMT"},
		"timeformat":      {"unixtime"}, // its local times ignore clock changes
		"wind_speed_unit": {"ms"},
	}
	if c.apiKey != "" {
		query.Set("apikey", c.apiKey)
	}
	requestURL := c.endpoint
	requestURL.RawQuery = query.Encode()
	return requestURL.String()
}

func (c *Client) fetchForecast(ctx context.Context, requestURL string, day time.Time) (weather.Forecast, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, requestURL, nil)
	if err != nil {
		return weather.Forecast{}, stripURL(err)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return weather.Forecast{}, stripURL(err)
	}
	defer response.Body.Close()
	body := io.LimitReader(response.Body, maxResponseBytes)
	if response.StatusCode == http.StatusOK {
		return decodeForecast(body, day)
	}

	var problem struct {
		Reason string `json:"reason"`
	}
	_ = json.NewDecoder(body).Decode(&problem) // a proxy's error page has no reason, and the status is enough
	if c.apiKey != "" {
		problem.Reason = strings.NewReplacer(c.apiKey, "[key]", url.QueryEscape(c.apiKey), "[key]").Replace(problem.Reason)
	}
	return weather.Forecast{}, &statusError{response.StatusCode, problem.Reason, response.Header.Get("Retry-After")}
}

// stripURL removes the URL from an error, since it contains the key and the user's location.
func stripURL(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		return wrapper.Err
	}
	return err
}

// statusError is a response other than 200.
type statusError struct {
	status             int
	reason, retryAfter string
}

func (e *statusError) Error() string { return fmt.Sprintf("status %d: %.200q", e.status, e.reason) }

// retryDelay is how long the server asks the client to wait. Without Retry-After, a 429's reason names the exceeded limit.
func (e *statusError) retryDelay(now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(e.retryAfter, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if until, err := http.ParseTime(e.retryAfter); err == nil {
		return until.Sub(now)
	}
	switch {
	case e.status != http.StatusTooManyRequests:
		return 0
	case strings.HasPrefix(e.reason, "Daily"):
		return now.Truncate(oneDay).Add(oneDay).Sub(now)
	case strings.HasPrefix(e.reason, "Hourly"):
		return time.Hour
	}
	return time.Minute
}
