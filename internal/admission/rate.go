package admission

import (
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// maxTrackedKeys bounds a limiterCache's memory. The least recently used key is evicted, which resets its limit.
const maxTrackedKeys = 100_000

// RateLimiter limits each credential's requests per second, with a burst of one second's requests.
type RateLimiter struct{ limiters limiterCache[string] }

// NewRateLimiter returns a limiter that has counted no requests.
func NewRateLimiter() RateLimiter { return RateLimiter{newLimiterCache[string]()} }

// Allow counts a request, and reports whether the credential is within perSecond.
func (r RateLimiter) Allow(credential string, perSecond int) bool {
	return r.limiters.getOrCreate(credential, rate.Limit(perSecond), perSecond).Allow()
}

type limiterCache[Key comparable] struct{ *lru.Cache[Key, *rate.Limiter] }

func newLimiterCache[Key comparable]() limiterCache[Key] {
	cache, _ := lru.New[Key, *rate.Limiter](maxTrackedKeys) // fails only for a size below 1
	return limiterCache[Key]{cache}
}

func (c limiterCache[Key]) getOrCreate(key Key, limit rate.Limit, burst int) *rate.Limiter {
	if existing, found := c.Get(key); found {
		return existing
	}
	created := rate.NewLimiter(limit, burst)
	if existing, found, _ := c.PeekOrAdd(key, created); found {
		return existing
	}
	return created
}
