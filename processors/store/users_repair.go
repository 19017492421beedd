package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// ListUserIDs returns a page of the users of whom the consumer has processed an event.
func ListUserIDs(ctx context.Context, pool *pgxpool.Pool, consumer string, page postgres.UserPage) ([]string, error) {
	return postgres.ListUserIDs(ctx, pool, page, `(select user_id from processing.users where consumer = $3)`, consumer)
}

// UserGeneration is a user's generation in one consumer.
type UserGeneration struct {
	UserID     string
	Generation int64
}

// ListRaisedGenerations returns up to limit of the consumer's users after afterUserID whose generation is above 0, in id order.
func ListRaisedGenerations(ctx context.Context, pool *pgxpool.Pool, consumer, afterUserID string, limit int) ([]UserGeneration, error) {
	rows, _ := pool.Query(ctx, `
		select user_id, generation from processing.users where consumer = $1 and user_id > $2 and generation > 0
		order by user_id limit $3`, consumer, afterUserID, limit)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[UserGeneration])
}

// QueueSelectErasedSince queues a query for those of userIDs whom any of consumers has erased at or after since.
func QueueSelectErasedSince(db postgres.Queuer, consumers, userIDs []string, since time.Time, into *[]string) {
	db.Queue(`select array(select distinct user_id from processing.users where consumer = any($1) and user_id = any($2) and erased_at >= $3)`,
		consumers, userIDs, since).QueryRow(postgres.ScanInto(into))
}
