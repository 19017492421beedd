package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/schemas"
)

// DeadLetterSummary is a dead letter without its record.
type DeadLetterSummary struct {
	ID        schemas.ID
	Topic     string
	Partition int32
	Offset    int64
	Error     string
	// EventID is nil, and Type and UserID are empty, if unknown.
	EventID      *schemas.ID
	Type, UserID string
	Attempts     int
	FailedAt     time.Time
}

// ListDeadLetterSummaries returns the first limit dead letters after afterID that match filter, in id order.
func ListDeadLetterSummaries(ctx context.Context, pool *pgxpool.Pool, filter DeadLetterFilter, afterID schemas.ID, limit int) ([]DeadLetterSummary, error) {
	rows, _ := pool.Query(ctx, `select id, topic, partition, "offset", error, event_id, event_type, coalesce(user_id, ''), attempts, failed_at`+
		fromFilteredDeadLetters+`and id > $8 order by id limit $9`, filter.buildArgs(afterID, limit)...)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[DeadLetterSummary])
}

// DeadLetterGroup counts the dead letters that have the same error.
type DeadLetterGroup struct {
	Error            string
	Count, UserCount int64
	MinID            schemas.ID
	LastFailedAt     time.Time
}

// GroupDeadLetters groups the dead letters that match filter by error, and returns the limit largest groups.
func GroupDeadLetters(ctx context.Context, pool *pgxpool.Pool, filter DeadLetterFilter, limit int) ([]DeadLetterGroup, error) {
	rows, _ := pool.Query(ctx, `select error, count(*), count(distinct user_id), min(id::text)::uuid, max(failed_at)`+
		fromFilteredDeadLetters+`group by error order by 2 desc, 1 limit $8`, filter.buildArgs(limit)...)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[DeadLetterGroup])
}

// FindDeadLetter returns the consumer's dead letter whose own id is id.
func FindDeadLetter(ctx context.Context, pool *pgxpool.Pool, consumer string, id schemas.ID) (letter DeadLetter, exists bool, err error) {
	rows, _ := pool.Query(ctx, `select `+DeadLetterColumns+` from processing.dead_letters where consumer = $1 and id = $2`, consumer, id)
	letter, err = pgx.CollectOneRow(rows, ScanDeadLetter)
	if errors.Is(err, pgx.ErrNoRows) {
		return letter, false, nil
	}
	return letter, err == nil, err
}
