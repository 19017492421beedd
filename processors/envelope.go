package processors

import (
	"context"
	"fmt"
	"time"
)

// maxClockSkew is how far a publisher's clock may be ahead of this process's. Generations and versions are counts or
// Unix milliseconds, so one that is further ahead is invalid.
const maxClockSkew = 24 * time.Hour

// getMaxCounter returns the highest generation or version that a publisher can have reached by now.
func getMaxCounter() int64 { return time.Now().Add(maxClockSkew).UnixMilli() }

// IsReachable reports whether a publisher can have reached counter, a generation or a version, by now.
func IsReachable(counter int64) bool { return counter <= getMaxCounter() }

// validateEnvelopes fails each event whose generation or version no later event could exceed. Applying it would erase its
// user and block their later events, or block those of its aggregate. The users must be locked.
func validateEnvelopes(ctx context.Context, db Pipeline, config Config, deliveries []*delivery, generations map[string]int64) error {
	var newGeneration []*delivery
	maxCounter := getMaxCounter()
	for _, d := range deliveries {
		if d.event == nil {
			continue
		}
		switch meta := d.event.Meta(); {
		case meta.AggregateVersion > maxCounter:
			d.markInvalid(newUnreachableError("aggregateVersion", meta.AggregateVersion))
		case meta.Generation > generations[meta.UserID]:
			newGeneration = append(newGeneration, d)
		}
	}
	published, err := config.loadPublishedGenerations(ctx, db, listUserIDs(newGeneration))
	if err != nil {
		return err
	}
	for _, d := range newGeneration {
		switch meta := d.event.Meta(); {
		case published != nil && meta.Generation > published[meta.UserID]:
			d.markInvalid(fmt.Errorf("generation %d is above the user's generation on the write side, %d", meta.Generation, published[meta.UserID]))
		// A stored generation that is itself above maxCounter may still be incremented.
		case published == nil && meta.Generation > maxCounter && meta.Generation-generations[meta.UserID] > maxClockSkew.Milliseconds():
			d.markInvalid(newUnreachableError("generation", meta.Generation))
		}
	}
	return nil
}

func newUnreachableError(field string, value int64) error {
	return fmt.Errorf("%s %d is more than %s ahead of the clock in Unix milliseconds", field, value, maxClockSkew)
}

func (d *delivery) markInvalid(err error) {
	d.hasInvalidEnvelope, d.failure, d.attemptCount = true, err, 1
}

// loadPublishedGenerations returns each user's generation from [Config.Generations], or nil if that is not set.
func (c Config) loadPublishedGenerations(ctx context.Context, db Pipeline, userIDs []string) (map[string]int64, error) {
	if c.Generations == nil || len(userIDs) == 0 {
		return nil, nil
	}
	found, err := c.Generations(ctx, db, userIDs)
	if err != nil {
		return nil, fmt.Errorf("read the users' generations on the write side: %w", err)
	}
	published := make(map[string]int64, len(userIDs))
	for _, userID := range userIDs {
		published[userID] = found[userID]
	}
	return published, nil
}
