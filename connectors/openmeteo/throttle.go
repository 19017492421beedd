package openmeteo

import (
	"sync"
	"time"
)

const (
	initialBackoff = time.Second
	maxBackoff     = 5 * time.Minute
	maxRetryDelay  = oneDay // caps the delay that the server requests
)

// quota counts calls in fixed windows aligned to the clock.
type quota struct {
	period time.Duration
	limit  int
	start  time.Time
	used   int
}

// throttle decides whether the server may be called now.
type throttle struct {
	mu           sync.Mutex
	quotas       []quota
	backoff      time.Duration // doubles with each consecutive failure
	blockedUntil time.Time
}

func newThrottle(isFreeTier bool) *throttle {
	if !isFreeTier {
		return &throttle{}
	}
	return &throttle{quotas: []quota{
		{period: time.Minute, limit: 600},
		{period: time.Hour, limit: 5_000},
		{period: oneDay, limit: 10_000},
	}}
}

// tryAcquire counts a call and returns true, unless a backoff or a quota forbids it.
func (t *throttle) tryAcquire(now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if now.Before(t.blockedUntil) {
		return false
	}
	for i := range t.quotas {
		q := &t.quotas[i]
		if start := now.Truncate(q.period); start.After(q.start) {
			q.start, q.used = start, 0
		}
		if q.used == q.limit {
			return false
		}
	}
	for i := range t.quotas {
		t.quotas[i].used++
	}
	return true
}

func (t *throttle) recordSuccess() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.backoff = 0
}

// recordFailure blocks calls for the next backoff, or for retryDelay if that is longer.
func (t *throttle) recordFailure(now time.Time, retryDelay time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !now.Before(t.blockedUntil) { // calls that were in flight together count as one failure
		t.backoff = min(max(2*t.backoff, initialBackoff), maxBackoff)
	}
	if until := now.Add(max(t.backoff, min(retryDelay, maxRetryDelay))); until.After(t.blockedUntil) {
		t.blockedUntil = until
	}
}
