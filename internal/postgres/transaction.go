// Package postgres holds what every module shares: pipelined transactions, error classes and migrations.
package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Pipeline runs statements in order, many per round trip.
type Pipeline interface {
	// Queue adds a statement. To read its result, set a callback on the returned query.
	Queue(sql string, args ...any) *pgx.QueuedQuery
	// Flush runs the queued statements and their callbacks.
	Flush(ctx context.Context) error
}

// durableCommit raises synchronous_commit from off, at which a crash loses acknowledged commits. It keeps any other
// value, since all of those flush the local WAL.
const durableCommit = `select set_config('synchronous_commit', coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), true)`

// transactionSettings are local to the transaction so that they hold behind a pooler too. The timeouts bound how long
// a stalled process blocks others. Plans prefer indexes, because one that was cached while a table was small must
// still use its index when the table is large.
const transactionSettings = durableCommit + `,
	set_config('lock_timeout', '2s', true),
	set_config('idle_in_transaction_session_timeout', '10s', true),
	set_config('plan_cache_mode', 'force_generic_plan', true),
	set_config('enable_seqscan', 'off', true),
	set_config('jit', 'off', true),
	pg_advisory_xact_lock_shared(` + ownTransactionLock + `)`

// Tx is a [Pipeline] inside a transaction, which begins with the first flush.
type Tx struct {
	pool        *pgxpool.Pool
	conn        *pgx.Conn
	queued      pgx.Batch
	afterCommit string
}

// Queue implements [Pipeline].
func (tx *Tx) Queue(sql string, args ...any) *pgx.QueuedQuery { return tx.queued.Queue(sql, args...) }

// Flush implements [Pipeline].
func (tx *Tx) Flush(ctx context.Context) error {
	batch := tx.queued
	tx.queued = pgx.Batch{}
	if batch.Len() == 0 {
		return nil
	}
	ctx, stop := startStallMonitor(ctx, tx.pool, tx.conn)
	defer stop()
	err := tx.conn.SendBatch(ctx, &batch).Close()
	if err != nil && errors.Is(context.Cause(ctx), errConnectionStalled) {
		return connectionLostError{errConnectionStalled}
	}
	return err
}

// AfterCommit sets a statement that shares the commit's round trip, runs after it, and has its error ignored.
func (tx *Tx) AfterCommit(sql string) { tx.afterCommit = sql }

// Transact runs work in a transaction. If work returns nil, the statements that it left queued are sent with the commit.
func Transact(ctx context.Context, pool *pgxpool.Pool, work func(*Tx) error) error {
	err := transactWithSettings(ctx, pool, transactionSettings, work)
	if IsContention(err) {
		EvictStalled(ctx, pool)
	}
	return err
}

func transactWithSettings(ctx context.Context, pool *pgxpool.Pool, settingsSQL string, work func(*Tx) error) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return connectionLostError{err}
	}
	defer conn.Release()
	tx := &Tx{pool: pool, conn: conn.Conn()}
	defer tx.rollBack(ctx)

	tx.Queue("begin isolation level read committed")
	tx.Queue(settingsSQL)
	err = work(tx)
	if err == nil {
		err = tx.commit(ctx)
	}
	if IsReadOnly(err) {
		discardReadOnlySession(ctx, pool, tx.conn)
	}
	if err != nil && tx.conn.IsClosed() {
		return connectionLostError{err}
	}
	return err
}

func (tx *Tx) commit(ctx context.Context) error {
	commitTag := pgconn.CommandTag{}
	tx.Queue("commit").Exec(func(tag pgconn.CommandTag) error {
		commitTag = tag
		return nil
	})
	if tx.afterCommit != "" {
		tx.Queue(tx.afterCommit)
	}
	err := tx.Flush(ctx)
	switch {
	case commitTag.String() == "COMMIT":
		return nil
	case err != nil:
		return err
	default:
		return pgx.ErrTxCommitRollback
	}
}

func (tx *Tx) rollBack(ctx context.Context) {
	if tx.conn.IsClosed() || tx.conn.PgConn().TxStatus() == 'I' {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_, _ = tx.conn.Exec(ctx, "rollback") // the pool drops a connection that is still in a transaction
}

// ForEach makes a query's callback that scans each row into destinations and then calls visit.
func ForEach(destinations []any, visit func() error) func(pgx.Rows) error {
	return func(rows pgx.Rows) error {
		_, err := pgx.ForEachRow(rows, destinations, visit)
		return err
	}
}
