package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// DeleteLostRanges deletes the consumer's lost ranges that were detected before cutoff, the start of a full rebuild.
func DeleteLostRanges(ctx context.Context, pool *pgxpool.Pool, consumer string, cutoff time.Time) error {
	_, err := postgres.Exec(ctx, pool, `delete from processing.lost_ranges where consumer = $1 and noticed_at < $2`, consumer, cutoff)
	return err
}
