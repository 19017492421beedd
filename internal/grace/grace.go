// Package grace lets in-flight work finish during a shutdown.
package grace

import (
	"context"
	"time"
)

// WithPeriod returns a context that ends period after parent does, or when it is cancelled.
func WithPeriod(parent context.Context, period time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { time.AfterFunc(period, cancel) })
	return ctx, func() { stop(); cancel() }
}
