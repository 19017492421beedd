package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// PositionSummary is the part of a stored [Position] that is compared with Kafka's topics.
type PositionSummary struct {
	Partition
	TopicID    schemas.ID
	NextOffset int64
	// IsReplaced is set by [MarkPartitionReplaced].
	IsReplaced bool
}

// ListPositions returns the positions of consumers.
func ListPositions(ctx context.Context, pool *pgxpool.Pool, consumers []string) ([]PositionSummary, error) {
	rows, _ := pool.Query(ctx, `select topic, partition, topic_id, next_offset, replaced from processing.positions where consumer = any($1)`, consumers)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[PositionSummary])
}

// QueueDeletePositions deletes the positions of consumers in topics, and those of every consumer in replacedTopics.
func QueueDeletePositions(db postgres.Queuer, consumers, topics, replacedTopics []string) {
	db.Queue(`delete from processing.positions where consumer = any($1) and topic = any($2) or topic = any($3)`, consumers, topics, replacedTopics)
}
