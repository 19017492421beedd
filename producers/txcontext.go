package producers

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// TxContext is one run of a use case: what it has read, and what it would change. It is not safe for concurrent use.
type TxContext struct {
	UserID string
	// Generation is incremented each time that the user is erased.
	Generation int64
	Now        time.Time

	cache *rowCache
	// loadRows loads the cache's requested rows in one round trip. If it is nil, a cache miss aborts the run, so that
	// the misses of many runs can share a round trip.
	loadRows func() error
	// restoration is nil for a request.
	restoration *Restoration

	// needsRows means that a cache miss aborted the run, whose result must be discarded.
	needsRows bool
	// err is the first failure of a Table method. It overrides the use case's own result.
	err error
	// readBytes is the size of the rows that the run has read, with estimatedRowBytes for each that is not loaded.
	readBytes int

	savedRows   map[rowKey]savedRow
	events      []schemas.Event
	clearTables func(db postgres.Pipeline, generation int64)
}

// savedRow has a decoded state, which is encoded only if the run succeeds or reads it back.
type savedRow struct {
	version int64
	isLive  bool
	state   any
}

// abortSignal is the panic value that unwinds a use case to [TxContext.runUseCase]. The reason is recorded in the
// TxContext first, so a use case that recovers the panic cannot make its run count.
type abortSignal struct{}

// runUseCase calls useCase, and converts an abort or a panic to a return. The result is void if tx.needsRows is set.
func (tx *TxContext) runUseCase(useCase func(*TxContext) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil && cause != (abortSignal{}) {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		err = cmp.Or(tx.err, err)
	}()
	return useCase(tx)
}

// abortOnError ends the run with err, unless it is nil.
func (tx *TxContext) abortOnError(err error) {
	if err != nil {
		tx.err = cmp.Or(tx.err, err)
		panic(abortSignal{})
	}
}

// getRow returns a row as this run has left it. It does not return until the row is loaded.
func (tx *TxContext) getRow(key rowKey) storedRow {
	if saved, isSaved := tx.savedRows[key]; isSaved {
		// A copy through JSON shares no slice or pointer with the saved state and its event.
		row, err := encodeRow(saved)
		tx.abortOnError(err)
		return row
	}
	row, isLoaded := tx.cache.rows[key]
	if !isLoaded {
		tx.requestRow(key)
		if tx.loadRows == nil {
			tx.needsRows = true
			panic(abortSignal{})
		}
		tx.abortOnError(tx.loadRows())
		row = tx.cache.rows[key]
	}
	tx.readBytes += len(row.state)
	return row
}

// requestRow adds a row to the cache's next load, unless it is loaded.
func (tx *TxContext) requestRow(key rowKey) {
	if _, isLoaded := tx.cache.rows[key]; !isLoaded && tx.cache.keysToLoad[key] != tx {
		tx.cache.keysToLoad[key] = tx
		tx.readBytes += estimatedRowBytes
	}
}

// Erase increments the user's generation, clears their stored responses and outbox rows, and emits UserErased.
// clearTables queues the deletion of all their other data. The request must set [Request.DedicatedTx].
func (tx *TxContext) Erase(clearTables func(db postgres.Pipeline, generation int64)) {
	tx.clearTables = clearTables
}

// TruncateToMicroseconds returns t as it will be after a round trip through Postgres or Avro.
func TruncateToMicroseconds(t time.Time) time.Time { return t.UTC().Truncate(time.Microsecond) }
