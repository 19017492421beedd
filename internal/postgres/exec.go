package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Exec runs one statement that writes, in one round trip. Unlike [pgxpool.Pool.Exec], it commits durably whatever
// synchronous_commit is, and discards a read-only session. Unlike [Transact], it sets no lock timeout.
func Exec(ctx context.Context, pool *pgxpool.Pool, sql string, args ...any) (tag pgconn.CommandTag, err error) {
	err = transactWithSettings(ctx, pool, durableCommit, func(tx *Tx) error {
		tx.Queue(sql, args...).Exec(func(result pgconn.CommandTag) error {
			tag = result
			return nil
		})
		return nil
	})
	return tag, err
}

// ExecReturning is [Exec] for a statement that returns one row. The statement runs when the row is scanned.
func ExecReturning(ctx context.Context, pool *pgxpool.Pool, sql string, args ...any) pgx.Row {
	return scanFunc(func(destinations ...any) error {
		return transactWithSettings(ctx, pool, durableCommit, func(tx *Tx) error {
			tx.Queue(sql, args...).QueryRow(func(row pgx.Row) error { return row.Scan(destinations...) })
			return nil
		})
	})
}

type scanFunc func(destinations ...any) error

func (f scanFunc) Scan(destinations ...any) error { return f(destinations...) }
