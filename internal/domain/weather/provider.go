package weather

import (
	"context"
	"errors"
	"time"
)

// ErrNoForecast means that the provider has nothing for that hour, as for one past its horizon.
var ErrNoForecast = errors.New("no forecast for that time")

// ErrBackingOff means that no request was sent, because of the provider's rate limits or a recent failure.
var ErrBackingOff = errors.New("backing off from the weather provider")

// Place is a point on Earth, in degrees.
type Place struct {
	Latitude, Longitude float64
}

// Provider is a source of forecasts.
type Provider interface {
	// Forecast returns the hours of the UTC day that starts at day, or ErrNoForecast.
	// It returns once its context ends, and its errors contain no secret or location.
	Forecast(ctx context.Context, place Place, day time.Time) (Forecast, error)
}

// Forecast is the weather of one place and UTC day.
type Forecast struct {
	// Hours holds the conditions by starting UTC hour, or nil where they are unknown.
	Hours  [24]*Conditions
	Credit string
}

// Report is the weather of one hour, with the attribution that its provider requires.
type Report struct {
	Conditions Conditions
	Credit     string
}
