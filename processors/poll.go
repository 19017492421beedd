package processors

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/backoff"
)

const (
	// A member lingers after a batch of at least minLingerRecords, which shows a steady stream, and of fewer than
	// maxLingerRecords, above which a larger batch is no more efficient.
	minLingerRecords = 8
	maxLingerRecords = 500
	maxLinger        = 60 * time.Millisecond
	// secondPollTimeout allows for one fetch round trip.
	secondPollTimeout = 5 * time.Millisecond
)

// computeLinger returns how long to let records accumulate after a batch. A transaction costs about the same for ten
// events as for a hundred, so under a steady stream a member that never lingered would take database capacity from writes.
// It returns 0 for sparse traffic and for a backlog.
func computeLinger(recordCount int, batchDuration time.Duration) time.Duration {
	if recordCount < minLingerRecords || recordCount >= maxLingerRecords {
		return 0
	}
	return min(5*batchDuration, maxLinger)
}

// pollBatch returns the next batch, which is empty if the poll timed out.
func (m *member) pollBatch(ctx context.Context, linger time.Duration) ([]*kgo.Record, error) {
	recordLimit := m.applier.batchSizer.getLimit()
	switch deferredCount, _ := m.uncommitted.deferred.getSize(); {
	case deferredCount > 0:
		return m.pollRecords(ctx, deferralRetryInterval, recordLimit)
	case linger == 0:
		return m.pollRecords(ctx, stateCheckInterval, recordLimit)
	}
	_ = backoff.Sleep(ctx, linger)
	// The client fetched once when the last batch began, and fetches newer records only after that fetch is polled.
	buffered, err := m.pollRecords(ctx, stateCheckInterval, recordLimit)
	if err != nil || len(buffered) == 0 || len(buffered) >= min(maxLingerRecords, recordLimit) {
		return buffered, err
	}
	newer, err := m.pollRecords(ctx, secondPollTimeout, recordLimit-len(buffered))
	return append(buffered, newer...), err
}

func (m *member) pollRecords(ctx context.Context, timeout time.Duration, recordLimit int) (records []*kgo.Record, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	fetches := m.fetchLimiter.Poll(ctx, m.client, recordLimit)
	fetches.EachError(func(topic string, _ int32, fetchErr error) {
		if !errors.Is(fetchErr, ctx.Err()) {
			err = fmt.Errorf("consume %s: %w", topic, fetchErr)
		}
	})
	return fetches.Records(), err
}
