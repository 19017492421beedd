package postgres

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/backoff"
)

const (
	// writableProbeInterval is the time between probes while sessions are writable.
	writableProbeInterval = time.Second
	// readOnlyProbeInterval is the time between probes while they are not. Each opens a connection.
	readOnlyProbeInterval = 250 * time.Millisecond
	probeTimeout          = 2 * time.Second
	// minResetInterval limits how often a pool reconnects, so that reads keep most of its capacity.
	minResetInterval = time.Second
)

// ErrReadOnly means that a session cannot write.
var ErrReadOnly = errors.New("the Postgres session is read-only: the server is a standby, or default_transaction_read_only is on")

// IsReadOnly reports whether an error came from a read-only session.
func IsReadOnly(err error) bool {
	const readOnlyTransaction = "25006"
	return Code(err) == readOnlyTransaction || errors.Is(err, ErrReadOnly)
}

// CheckWritable returns [ErrReadOnly] if a session from the pool cannot write, and then discards that session.
func CheckWritable(ctx context.Context, pool *pgxpool.Pool) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return transactWithSettings(ctx, pool, durableCommit, func(tx *Tx) error {
		var readOnly bool
		tx.Queue(`select current_setting('transaction_read_only')::boolean`).QueryRow(func(row pgx.Row) error { return row.Scan(&readOnly) })
		err := tx.Flush(ctx)
		if readOnly {
			return ErrReadOnly
		}
		return err
	})
}

// RequirePrimary queues a check that fails with [ErrReadOnly] on a standby, for a read that must see every commit.
func RequirePrimary(db Pipeline) {
	db.Queue(`select where pg_is_in_recovery()`).Query(ForEach(nil, func() error { return ErrReadOnly }))
}

// WaitUntilWritable returns when a session can write or ctx ends. It reports whether it had to wait.
func WaitUntilWritable(ctx context.Context, pool *pgxpool.Pool) (waited bool) {
	for CheckWritable(ctx, pool) != nil && backoff.Sleep(ctx, readOnlyProbeInterval) == nil {
		waited = true
	}
	if waited {
		pool.Reset() // read-only sessions may have been opened since the last reset
	}
	return waited
}

// MonitorWritability logs when sessions become read-only and writable again, until ctx ends.
// Its probes replace read-only sessions, so the first write after an idle period does not get one.
func MonitorWritability(ctx context.Context, pool *pgxpool.Pool, logger *slog.Logger) {
	for ctx.Err() == nil {
		err := CheckWritable(ctx, pool)
		if IsReadOnly(err) {
			logger.Warn("writes fail until Postgres is writable", "error", err)
			WaitUntilWritable(ctx, pool)
			if ctx.Err() == nil {
				logger.Info("Postgres is writable again")
			}
		}
		_ = backoff.Sleep(ctx, writableProbeInterval)
	}
}

// recentlyResetPools holds each pool for minResetInterval after its reset.
var recentlyResetPools sync.Map

// discardReadOnlySession closes conn and resets its pool: a session can stay read-only after the database has become
// writable, or after its address has moved to the new primary. conn must still be in its transaction, because
// a pooler then closes its own server connection too.
func discardReadOnlySession(ctx context.Context, pool *pgxpool.Pool, conn *pgx.Conn) {
	_ = conn.Close(ctx)
	_, recentlyReset := recentlyResetPools.LoadOrStore(pool, struct{}{})
	if !recentlyReset {
		pool.Reset()
		time.AfterFunc(minResetInterval, func() { recentlyResetPools.Delete(pool) })
	}
}
