package store

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// SkipLostRange records that retention deleted the unread records from firstOffset up to but not including
// logStart.NextOffset, and advances the consumer to logStart.
func SkipLostRange(ctx context.Context, pool *pgxpool.Pool, consumer string, firstOffset int64, logStart Position) error {
	return postgres.Transact(ctx, pool, func(tx *postgres.Tx) error {
		tx.Queue(`insert into processing.lost_ranges values ($1, $2, $3, $4, $5) on conflict do nothing`,
			consumer, logStart.Topic, logStart.Number, firstOffset, logStart.NextOffset)
		QueueAdvancePositions(tx, consumer, logStart)
		return nil
	})
}
