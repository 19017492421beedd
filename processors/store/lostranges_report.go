package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

// LostRange is the offsets, from FirstOffset up to but not including EndOffset, that retention deleted before Consumer read them.
type LostRange struct {
	Consumer string
	Partition
	FirstOffset, EndOffset int64
}

// QueueSelectLostRanges queues a query for the last limit ranges that the consumer has recorded, newest first.
func QueueSelectLostRanges(db postgres.Queuer, consumer string, limit int, into *[]LostRange) {
	db.Queue(`
		select consumer, topic, partition, first_offset, end_offset from processing.lost_ranges where consumer = $1
		order by noticed_at desc limit $2`, consumer, limit,
	).Query(postgres.CollectInto(into))
}

// LogStart is the first retained offset of a partition that Consumer reads.
type LogStart struct {
	Consumer string
	Partition
	Offset int64
}

// ForEachLostRange visits the ranges that the consumers have recorded, and those that they will record because their
// position is before one of logStarts. Both come from one snapshot, so no range is visited twice.
func ForEachLostRange(ctx context.Context, pool *pgxpool.Pool, consumers []string, logStarts []LogStart, visit func(LostRange)) error {
	var lost LostRange
	rows, _ := pool.Query(ctx, `
		select consumer, topic, partition, first_offset, end_offset from processing.lost_ranges where consumer = any($1)
		union all
		select consumer, topic, partition, coalesce(next_offset, 0), start_offset
		from unnest($2::text[], $3::text[], $4::integer[], $5::bigint[]) log (consumer, topic, partition, start_offset)
		left join processing.positions using (consumer, topic, partition) where coalesce(next_offset, 0) < start_offset`,
		consumers,
		column.Extract(logStarts, func(s *LogStart) string { return s.Consumer }),
		column.Extract(logStarts, func(s *LogStart) string { return s.Topic }),
		column.Extract(logStarts, func(s *LogStart) int32 { return s.Number }),
		column.Extract(logStarts, func(s *LogStart) int64 { return s.Offset }))
	_, err := pgx.ForEachRow(rows, []any{&lost.Consumer, &lost.Topic, &lost.Number, &lost.FirstOffset, &lost.EndOffset}, func() error {
		visit(lost)
		return nil
	})
	return err
}
