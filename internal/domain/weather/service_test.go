package weather

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

var noon = time.Date(2026, 3, 5, 12, 30, 0, 0, time.UTC)

// slowProvider forecasts only noon, with the requested latitude as the temperature.
type slowProvider struct {
	delay time.Duration
	calls atomic.Int64
}

func (p *slowProvider) Forecast(ctx context.Context, place Place, _ time.Time) (Forecast, error) {
	p.calls.Add(1)
	select {
	case <-ctx.Done():
		return Forecast{}, ctx.Err()
	case <-time.After(p.delay):
		return Forecast{Hours: [24]*Conditions{12: {TemperatureC: place.Latitude}}, Credit: "credit"}, nil
	}
}

// runWithFakeClock runs a test in which waiting takes no real time.
func runWithFakeClock(t *testing.T, delay time.Duration, test func(*testing.T, *Service, *slowProvider)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		provider := &slowProvider{delay: delay}
		s := NewService(provider, time.Now, slog.New(slog.DiscardHandler))
		defer s.Close()
		test(t, s, provider)
	})
}

func TestService_SharesOneCallAfterFirstCallerTimesOut(t *testing.T) {
	runWithFakeClock(t, time.Second, func(t *testing.T, s *Service, provider *slowProvider) {
		shortCtx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := s.At(shortCtx, Place{Latitude: 43.7}, noon); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the first caller got %v", err)
		}
		var callers sync.WaitGroup
		for i := range 20 {
			callers.Go(func() {
				actual, err := s.At(t.Context(), Place{Latitude: 43.7 + float64(i)/10_000}, noon.In(time.FixedZone("", 13*3600)))
				if err != nil || actual != (Report{Conditions{TemperatureC: 43.7}, "credit"}) {
					t.Errorf("got %v, %v", actual, err)
				}
			})
		}
		callers.Wait()
		if _, err := s.At(t.Context(), Place{Latitude: 43.7}, noon.Add(time.Hour)); !errors.Is(err, ErrNoForecast) || provider.calls.Load() != 1 {
			t.Errorf("an unknown hour gave %v, after %d calls", err, provider.calls.Load())
		}
	})
}

func TestService_CachesResultsUntilTTL(t *testing.T) {
	for name, c := range map[string]struct {
		delay, ttl time.Duration
		expected   error
	}{"forecast": {0, forecastTTL, nil}, "timeout": {time.Hour, failureTTL, context.DeadlineExceeded}} {
		t.Run(name, func(t *testing.T) {
			runWithFakeClock(t, c.delay, func(t *testing.T, s *Service, provider *slowProvider) {
				for _, calls := range []int64{1, 1, 2} {
					if _, err := s.At(t.Context(), Place{}, noon); !errors.Is(err, c.expected) || provider.calls.Load() != calls {
						t.Errorf("got %v after %d calls, expected %v after %d", err, provider.calls.Load(), c.expected, calls)
					}
					time.Sleep(c.ttl / 2)
				}
			})
		})
	}
}

func TestService_BoundsCacheSize(t *testing.T) {
	runWithFakeClock(t, 0, func(t *testing.T, s *Service, _ *slowProvider) {
		for day := range cacheSize + 10 {
			if _, err := s.At(t.Context(), Place{}, noon.AddDate(0, 0, day)); err != nil {
				t.Fatal(err)
			}
		}
		if s.lookups.Len() != cacheSize {
			t.Errorf("the cache has %d entries, expected %d", s.lookups.Len(), cacheSize)
		}
	})
}
