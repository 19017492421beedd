package store

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// LoadDivergence returns the stored divergence of any one of consumers, or "" if none has diverged.
func LoadDivergence(ctx context.Context, pool *pgxpool.Pool, consumers []string) (reason string, err error) {
	err = pool.QueryRow(ctx, `select coalesce(max(diverged), '') from processing.consumers where name = any($1)`, consumers).Scan(&reason)
	return reason, err
}

// QueueMarkDiverged stores reason as the divergence of those of consumers that have none.
func QueueMarkDiverged(db postgres.Queuer, consumers []string, reason string) {
	db.Queue(`update processing.consumers set diverged = $2 where name = any($1) and diverged = ''`, consumers, reason)
}

// QueueClearDivergences clears the divergence and the last error, and increments the epoch, of consumers and of every
// other consumer that has diverged.
func QueueClearDivergences(db postgres.Queuer, consumers []string) {
	db.Queue(`update processing.consumers set diverged = '', trouble = '', epoch = epoch + 1 where name = any($1) or diverged <> ''`, consumers)
}
