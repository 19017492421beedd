package processors

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/bisect"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

const (
	// maxEventAttempts is how many times an event fails in its own transaction before it becomes a dead letter.
	maxEventAttempts = 3
	// maxContentionAttempts is how many times a transaction is run before lock contention counts as a transient error.
	maxContentionAttempts = 4
)

// applyOrIsolate applies the records in one transaction if it can. Otherwise it bisects them, which applies the valid ones,
// and repeats with the poison messages, now marked as failed, and the deliveries that they blocked.
// The last transaction stores the positions.
func (a *Applier) applyOrIsolate(ctx context.Context, records []*kgo.Record, options Options) (total OutcomeCounts, err error) {
	deliveries, err := decodeRecords(ctx, a.decoder, records)
	if err != nil {
		return total, err
	}
	if err := a.executor.emitter.openOutbox(ctx); err != nil {
		return total, err
	}
	for {
		counts, err := a.applyWithRetry(ctx, deliveries, options)
		total.Add(counts)
		if !shouldBisect(err, deliveries) {
			return total, err
		}
		search := poisonSearch{applier: a, options: options.withoutPositions(), blockedUserIDs: map[string]bool{}}
		err = search.bisectBatch(ctx, deliveries, err)
		total.Add(search.counts)
		if err != nil {
			return total, err
		}
		deliveries = slices.Concat(search.poison, search.blocked)
	}
}

// shouldBisect reports whether a subset of deliveries might succeed after err.
func shouldBisect(err error, deliveries []*delivery) bool {
	isTooSlow := errors.Is(err, context.DeadlineExceeded) && !errors.As(err, new(transientError)) && len(deliveries) > 1
	return err != nil && (isTooSlow || !isTransient(err))
}

// applyWithRetry calls applyTransaction, and again after a deadlock or a lock timeout.
func (a *Applier) applyWithRetry(ctx context.Context, deliveries []*delivery, options Options) (OutcomeCounts, error) {
	retryBackoff := backoff.Backoff{Min: 5 * time.Millisecond, Max: 100 * time.Millisecond}
	for attempt := 1; ; attempt++ {
		counts, err := a.applyTransaction(ctx, deliveries, options)
		if !postgres.IsContention(err) || attempt == maxContentionAttempts || retryBackoff.Wait(ctx) != nil {
			return counts, err
		}
		a.metrics.retries.Inc()
	}
}

// poisonSearch is one bisection of a failed batch.
type poisonSearch struct {
	applier *Applier
	options Options
	counts  OutcomeCounts
	poison  []*delivery
	// blocked holds the deliveries that follow a poison message of their user. They wait until its dead letter is stored,
	// because a consistency token treats a processed event as proof that the user's earlier events were processed.
	blocked        []*delivery
	blockedUserIDs map[string]bool
}

// bisectBatch starts from deliveries that have failed together with batchErr.
func (s *poisonSearch) bisectBatch(ctx context.Context, deliveries []*delivery, batchErr error) error {
	failed, err := s.handleFailure(ctx, deliveries, batchErr)
	if err != nil {
		return err
	}
	return bisect.RunHalves(failed, func(subset []*delivery) ([]*delivery, error) { return s.applySubset(ctx, subset) })
}

// applySubset is a [bisect.Attempt].
func (s *poisonSearch) applySubset(ctx context.Context, deliveries []*delivery) (failed []*delivery, err error) {
	var ready []*delivery
	for _, d := range deliveries {
		if d.event != nil && s.blockedUserIDs[d.event.Meta().UserID] {
			s.blocked = append(s.blocked, d)
		} else {
			ready = append(ready, d)
		}
	}
	if len(ready) == 0 {
		return nil, nil
	}
	counts, err := s.applier.applyWithRetry(ctx, ready, s.options)
	s.counts.Add(counts)
	if !shouldBisect(err, ready) {
		return nil, err
	}
	return s.handleFailure(ctx, ready, err)
}

// handleFailure returns the deliveries to retry. A single one that has no attempts left is added to poison instead.
func (s *poisonSearch) handleFailure(ctx context.Context, deliveries []*delivery, failure error) (toRetry []*delivery, err error) {
	if len(deliveries) > 1 {
		return deliveries, nil
	}
	if len(deliveries) == 0 || deliveries[0].failure != nil {
		return nil, failure // the handler was not called
	}
	d := deliveries[0]
	d.attemptCount++
	if !s.options.DeadLetterAllFailures {
		if d.attemptCount < maxEventAttempts && !isMarkedPermanent(failure) {
			return deliveries, backoff.Sleep(ctx, time.Duration(d.attemptCount)*10*time.Millisecond)
		}
		isOpen := s.options.CircuitBreaker.recordFailure(d)
		if isOpen {
			return nil, fmt.Errorf("%w: %s: %w", errCircuitOpen, d.event.Meta().EventType, failure)
		}
	}
	d.failure = failure
	s.poison, s.blockedUserIDs[d.event.Meta().UserID] = append(s.poison, d), true
	return nil, nil
}
