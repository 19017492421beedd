package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Partition identifies a partition of a Kafka topic.
type Partition struct {
	Topic  string
	Number int32
}

// String returns "topic:number".
func (p Partition) String() string { return fmt.Sprintf("%s:%d", p.Topic, p.Number) }

// Position is a consumer's progress in a partition. It is committed with the state, before the group's offset.
type Position struct {
	Partition
	// TopicID is zero if the broker has no topic ids.
	TopicID schemas.ID
	// NextOffset is the offset of the first record that is not stored.
	NextOffset int64
	// LastOffset and LastTimestampMs identify the last record that was read. LastOffset is -1 if that is unknown.
	LastOffset, LastTimestampMs int64
}

// QueueLoadPositions returns the consumer's positions.
func QueueLoadPositions(db postgres.Pipeline, consumer string) map[Partition]Position {
	positions := map[Partition]Position{}
	var row Position
	db.Queue(`
		select topic, partition, topic_id, next_offset, last_offset, last_timestamp_ms from processing.positions where consumer = $1`, consumer,
	).Query(postgres.ForEach([]any{&row.Topic, &row.Number, &row.TopicID, &row.NextOffset, &row.LastOffset, &row.LastTimestampMs}, func() error {
		positions[row.Partition] = row
		return nil
	}))
	return positions
}

// QueueAdvancePositions upserts positions. It never lowers an offset, and never replaces a non-zero topic id.
func QueueAdvancePositions(db postgres.Pipeline, consumer string, positions ...Position) {
	if len(positions) == 0 {
		return
	}
	db.Queue(`
		insert into processing.positions as p (consumer, topic, partition, topic_id, next_offset, last_offset, last_timestamp_ms)
		select $1, * from unnest($2::text[], $3::integer[], $4::uuid[], $5::bigint[], $6::bigint[], $7::bigint[]) order by 2, 3
		on conflict (consumer, topic, partition) do update set
			next_offset = greatest(p.next_offset, excluded.next_offset),
			topic_id = coalesce(nullif(p.topic_id, '00000000-0000-0000-0000-000000000000'), excluded.topic_id),
			last_offset = greatest(p.last_offset, excluded.last_offset),
			last_timestamp_ms = case when excluded.last_offset > p.last_offset then excluded.last_timestamp_ms else p.last_timestamp_ms end`,
		consumer,
		column.Extract(positions, func(p *Position) string { return p.Topic }),
		column.Extract(positions, func(p *Position) int32 { return p.Number }),
		column.Extract(positions, func(p *Position) [16]byte { return p.TopicID }),
		column.Extract(positions, func(p *Position) int64 { return p.NextOffset }),
		column.Extract(positions, func(p *Position) int64 { return p.LastOffset }),
		column.Extract(positions, func(p *Position) int64 { return p.LastTimestampMs }))
}

// SkipToPosition advances to position past unread records. It also stores the offset as skipped_to, because the
// skipped records may include duplicates, which the pruning of processed events must allow for.
func SkipToPosition(ctx context.Context, pool *pgxpool.Pool, consumer string, position Position) error {
	return postgres.Transact(ctx, pool, func(tx *postgres.Tx) error {
		QueueAdvancePositions(tx, consumer, position)
		tx.Queue(`update processing.positions set skipped_to = $4 where (consumer, topic, partition) = ($1, $2, $3)`,
			consumer, position.Topic, position.Number, position.NextOffset)
		return nil
	})
}

// MarkPartitionReplaced records that the partition has a different record at the position's LastOffset.
func MarkPartitionReplaced(ctx context.Context, pool *pgxpool.Pool, consumer string, partition Partition) error {
	_, err := postgres.Exec(ctx, pool, `update processing.positions set replaced = true where (consumer, topic, partition) = ($1, $2, $3)`,
		consumer, partition.Topic, partition.Number)
	return err
}
