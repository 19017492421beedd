package producers

import (
	"context"
	"errors"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// These bound the memory and duration of a batch that several requests share.
const (
	maxBatchBytes = 2 << 20
	// maxUserBytes is one user's share of a batch.
	maxUserBytes = 512 << 10
	// estimatedRowBytes is charged for a row until it is loaded. A row above this size counts as large.
	estimatedRowBytes = 2 << 10
	// maxLargeRowBytes is how much of one user's large rows a shared batch decodes.
	maxLargeRowBytes = 64 << 10
)

var (
	// errDeferred means that a request did not run because its batch was full. It runs in the next one.
	errDeferred = errors.New("the batch is at its byte limit")
	// errNeedsDedicatedTx means that a request did not run because it exceeds maxLargeRowBytes or maxLoadRounds.
	errNeedsDedicatedTx = errors.New("the request exceeds the limits of a shared batch")
)

// byteBudget counts the bytes that one round of a batch reads and writes. The first request always fits, so each batch makes progress.
type byteBudget struct {
	totalBytes int
	userBytes  map[string]int
}

func (b *byteBudget) isExhausted(userID string) bool {
	return b.totalBytes >= maxBatchBytes || b.userBytes[userID] >= maxUserBytes
}

func (b *byteBudget) chargeBytes(userID string, byteCount int) {
	b.totalBytes += byteCount
	b.userBytes[userID] += byteCount
}

func (b *byteBudget) reset() {
	b.totalBytes = 0
	clear(b.userBytes)
}

// queueInChunks calls queue with consecutive chunks of about maxBatchBytes, and flushes between them, because the driver
// holds several copies of all that it sends at once. Rows that fit one chunk cost no round trip.
func queueInChunks[Row any](ctx context.Context, db postgres.Pipeline, rows []Row, getByteCount func(*Row) int, queue func([]Row)) error {
	start, byteCount := 0, 0
	for index := range rows {
		if byteCount >= maxBatchBytes {
			queue(rows[start:index])
			if err := db.Flush(ctx); err != nil {
				return err
			}
			start, byteCount = index, 0
		}
		byteCount += getByteCount(&rows[index])
	}
	if start < len(rows) {
		queue(rows[start:])
	}
	return nil
}
