package testutil

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// FreezeBackend simulates a frozen process: it runs sql in a transaction, then stops reading while Postgres sends rows.
func FreezeBackend(t testing.TB, pool *pgxpool.Pool, sql string) {
	frozen := make(chan struct{})
	RunInBackground(t, func(ctx context.Context) {
		_ = postgres.Transact(ctx, pool, func(tx *postgres.Tx) error {
			tx.Queue(sql)
			tx.Queue(`select repeat('x', 1000000) from generate_series(1, 1000)`).Query(func(pgx.Rows) error {
				close(frozen)
				<-ctx.Done()
				return ctx.Err()
			})
			return nil
		})
	})
	<-frozen
}
