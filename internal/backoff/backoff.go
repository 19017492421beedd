// Package backoff provides exponential backoff for retries.
package backoff

import (
	"context"
	"math/rand/v2"
	"time"
)

// Backoff is a delay that doubles from Min to Max. Jitter shortens each by up to half, so that retries do not synchronize.
type Backoff struct {
	Min, Max  time.Duration
	lastDelay time.Duration
}

// Wait sleeps for the next delay. It returns ctx's error if ctx ends first.
func (b *Backoff) Wait(ctx context.Context) error {
	b.lastDelay = min(max(2*b.lastDelay, b.Min), b.Max)
	return Sleep(ctx, b.lastDelay/2+rand.N(b.lastDelay/2+1))
}

// Reset sets the next delay to Min.
func (b *Backoff) Reset() { b.lastDelay = 0 }

// Sleep waits for duration. It returns ctx's error if ctx ends first.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
	return ctx.Err()
}
