package weather

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	cacheSize      = 10_000 // entries, each one place and day of about 1 kB
	forecastTTL    = time.Hour
	failureTTL     = 30 * time.Second
	requestTimeout = 1500 * time.Millisecond
)

// Service caches a provider's forecasts, shares concurrent calls, and bounds each by requestTimeout.
type Service struct {
	provider Provider
	now      func() time.Time
	log      *slog.Logger

	mu      sync.Mutex
	lookups *simplelru.LRU[cacheKey, *lookup]
	running sync.WaitGroup
}

type cacheKey struct {
	place Place
	day   time.Time
}

// lookup is one call to the provider, shared by all callers while it runs and until it expires.
type lookup struct {
	done      chan struct{} // closed once the fields below are set
	forecast  Forecast
	err       error
	expiresAt time.Time
}

// NewService returns a cache in front of provider. A nil log means slog.Default.
func NewService(provider Provider, now func() time.Time, log *slog.Logger) *Service {
	lookups, _ := simplelru.NewLRU[cacheKey, *lookup](cacheSize, nil) // fails only on a size below 1
	return &Service{provider: provider, now: now, log: cmp.Or(log, slog.Default()), lookups: lookups}
}

// At returns the weather in the hour that contains at, or ErrNoForecast.
// The coordinates sent to the provider are rounded to about a kilometre.
func (s *Service) At(ctx context.Context, place Place, at time.Time) (Report, error) {
	at = at.UTC()
	l := s.getOrStartLookup(ctx, cacheKey{Place{roundCoordinate(place.Latitude), roundCoordinate(place.Longitude)}, at.Truncate(24 * time.Hour)})
	select {
	case <-ctx.Done():
		return Report{}, ctx.Err()
	case <-l.done:
	}
	if l.err != nil {
		return Report{}, l.err
	}
	hour := l.forecast.Hours[at.Hour()]
	if hour == nil {
		return Report{}, ErrNoForecast
	}
	return Report{*hour, l.forecast.Credit}, nil
}

// Close waits for provider calls whose callers have returned. Call it after the last At.
func (s *Service) Close() { s.running.Wait() }

func (s *Service) getOrStartLookup(ctx context.Context, key cacheKey) *lookup {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l, found := s.lookups.Get(key); found && !l.isExpired(s.now()) {
		return l
	}
	l := &lookup{done: make(chan struct{})}
	s.lookups.Add(key, l)
	// The call outlives the caller who started it, since others may be waiting.
	s.running.Go(func() { s.runLookup(context.WithoutCancel(ctx), key, l) })
	return l
}

func (s *Service) runLookup(ctx context.Context, key cacheKey, l *lookup) {
	defer close(l.done)
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	l.forecast, l.err = s.provider.Forecast(ctx, key.place, key.day)
	if l.err == nil {
		l.expiresAt = s.now().Add(forecastTTL)
		return
	}
	l.expiresAt = s.now().Add(failureTTL)
	if !errors.Is(l.err, ErrNoForecast) && !errors.Is(l.err, ErrBackingOff) {
		s.log.WarnContext(ctx, "the weather provider request failed", "error", l.err)
	}
}

func (l *lookup) isExpired(now time.Time) bool {
	select {
	case <-l.done:
		return !now.Before(l.expiresAt)
	default:
		return false
	}
}

func roundCoordinate(degrees float64) float64 { return math.Round(degrees*100) / 100 }
