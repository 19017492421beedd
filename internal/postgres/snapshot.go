package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Queuer is the part of a [Pipeline] that adds statements. A [pgx.Batch] is one too.
type Queuer interface {
	Queue(sql string, args ...any) *pgx.QueuedQuery
}

// ReadSnapshot runs read in a read-only transaction whose statements all see the same snapshot.
// It has the settings and timeouts of [Transact], and what read leaves queued is sent with the commit.
func ReadSnapshot(ctx context.Context, pool *pgxpool.Pool, read func(*Tx) error) error {
	return transactWithSettings(ctx, pool, `set transaction isolation level repeatable read, read only`, func(tx *Tx) error {
		tx.Queue(transactionSettings)
		return read(tx)
	})
}
