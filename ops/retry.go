package ops

import (
	"context"
	"time"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

// contentionTimeout is how long RetryContention keeps retrying.
const contentionTimeout = time.Minute

// RetryContention calls transact again while it fails with lock contention, for up to a minute.
func RetryContention(ctx context.Context, transact func() error) error {
	retryBackoff := backoff.Backoff{Min: 10 * time.Millisecond, Max: time.Second}
	for startedAt := time.Now(); ; {
		err := transact()
		if !postgres.IsContention(err) || time.Since(startedAt) > contentionTimeout || retryBackoff.Wait(ctx) != nil {
			return err
		}
	}
}
