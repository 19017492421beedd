package processors

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
)

const (
	minRejoinDelay = 100 * time.Millisecond
	maxRejoinDelay = 5 * time.Second
	// errorLogInterval is the time between warnings while the consumer keeps failing.
	errorLogInterval = time.Minute
)

// consumer keeps a processor in its group: whenever its [member] fails, it starts another.
type consumer struct {
	*instance
	applier     *Applier
	deadLetters *DeadLetterQueue
	offsets     *OffsetChecker

	// breaker counts only live records, so that a failing replay cannot stop consumption.
	breaker CircuitBreaker
	// isFailing is true from an error until the next successful batch or idle check.
	isFailing atomic.Bool
}

func (c *consumer) consumeWithRetry(ctx context.Context) {
	rejoinBackoff := backoff.Backoff{Min: minRejoinDelay, Max: maxRejoinDelay}
	logThrottle := &rate.Sometimes{Interval: errorLogInterval}
	var previous staleMember
	var loggedDivergence bool
	for {
		startedAt := time.Now()
		err := newMember(c).consumeUntilError(ctx, &previous)
		if ctx.Err() != nil {
			return
		}
		if errors.Is(err, errRejoinRequired) {
			continue
		}
		if errors.Is(err, errPaused) {
			_ = backoff.Sleep(ctx, stateCheckInterval)
			continue
		}
		if time.Since(startedAt) > 2*maxRejoinDelay {
			rejoinBackoff.Reset()
		}
		c.metrics.retries.Inc()

		// A divergence is logged at once, because it often follows a less specific error and only it names the remedy.
		isDivergence, wasFailing := errors.Is(err, ErrDiverged), c.isFailing.Swap(true)
		if !wasFailing || isDivergence && !loggedDivergence {
			logThrottle = &rate.Sometimes{Interval: errorLogInterval}
		}
		logThrottle.Do(func() {
			c.logger.Warn("consumption failed; retrying with offsets held", "error", err)
			loggedDivergence = isDivergence
		})
		c.saveLastError(ctx, formatError(err))
		if postgres.IsReadOnly(err) && postgres.WaitUntilWritable(ctx, c.config.DB) {
			rejoinBackoff.Reset()
		}
		_ = rejoinBackoff.Wait(ctx)
	}
}

func (c *consumer) markHealthy(ctx context.Context) {
	if c.isFailing.Swap(false) {
		c.logger.Info("consumption resumed")
		c.saveLastError(ctx, "")
	}
}

// saveLastError ignores its own failure: status reports detect an unreachable database themselves.
func (c *consumer) saveLastError(ctx context.Context, message string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	_ = store.SaveLastError(ctx, c.config.DB, c.processor.Name, message)
}
