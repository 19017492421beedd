package store

import (
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// ConsumerStatus is the stored part of a processor's status.
type ConsumerStatus struct {
	// IsPaused is false during a suspension.
	IsPaused              bool
	Divergence, LastError string
	DeadLetterCount       int64
	// NextOffsetSum is the sum of the consumer's positions.
	NextOffsetSum int64
}

// QueueSelectConsumerStatus queues a query for the consumer's status. It omits an error that is older than errorTTL.
func QueueSelectConsumerStatus(db postgres.Queuer, consumer string, errorTTL time.Duration, into *ConsumerStatus) {
	db.Queue(`
		select paused, diverged, case when trouble_at > now() - $2::interval then trouble else '' end,
			(select count(*) from processing.dead_letters where consumer = $1),
			(select coalesce(sum(next_offset), 0)::bigint from processing.positions where consumer = $1)
		from processing.consumers where name = $1`, consumer, errorTTL,
	).QueryRow(postgres.ScanInto(&into.IsPaused, &into.Divergence, &into.LastError, &into.DeadLetterCount, &into.NextOffsetSum))
}
