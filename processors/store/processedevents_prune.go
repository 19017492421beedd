package store

import (
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// LogRange is the offsets that a partition's log holds, from StartOffset up to but not including EndOffset.
type LogRange struct {
	Topic                  string
	TopicID                schemas.ID
	Partition              int32
	StartOffset, EndOffset int64
}

// ConsumerLogs is what the partitions of a consumer's topics held at one moment.
type ConsumerLogs struct {
	Consumer string
	Ranges   []LogRange
}

const (
	// logRanges unpacks the parameters $2 to $6 of [ConsumerLogs.buildArgs].
	logRanges = `unnest($2::text[], $3::uuid[], $4::integer[], $5::bigint[], $6::bigint[]) log (topic, topic_id, partition, start_offset, end_offset)`

	// isPrunable holds for a row p that is older than $7, has no dead letter, and whose latest delivery retention has deleted.
	isPrunable = `p.outcome <> 'dead' and p.processed_at < now() - $7::interval
		and p."offset" < (select start_offset from ` + logRanges + ` where (log.topic, log.partition) = (p.topic, p.partition))
		and p.event_id not in (select event_id from processing.dead_letters where consumer = $1 and event_id is not null)`

	// zeroTopicID is every topic's id on a broker without topic ids.
	zeroTopicID = `'00000000-0000-0000-0000-000000000000'`
)

// buildArgs returns the logs as the parameters $1 to $6, followed by extraArgs.
func (l ConsumerLogs) buildArgs(extraArgs ...any) []any {
	return slices.Concat([]any{
		l.Consumer,
		column.Extract(l.Ranges, func(r *LogRange) string { return r.Topic }),
		column.Extract(l.Ranges, func(r *LogRange) schemas.ID { return r.TopicID }),
		column.Extract(l.Ranges, func(r *LogRange) int32 { return r.Partition }),
		column.Extract(l.Ranges, func(r *LogRange) int64 { return r.StartOffset }),
		column.Extract(l.Ranges, func(r *LogRange) int64 { return r.EndOffset }),
	}, extraArgs)
}

// PrunablePage is the result of [QueueSelectPrunable].
type PrunablePage struct {
	// LastEventID is the afterEventID of the next page. It is nil if the page had no rows.
	LastEventID *schemas.ID
	EventIDs    [][16]byte
}

// QueueSelectPrunable queues a query over the consumer's first limit processed events after afterEventID. It selects those
// that are older than maxAge, have no dead letter, and whose latest delivery is no longer in logs.
func QueueSelectPrunable(db postgres.Queuer, logs ConsumerLogs, maxAge time.Duration, afterEventID schemas.ID, limit int, page *PrunablePage) {
	db.Queue(`
		with page as (select * from processing.processed_events where consumer = $1 and event_id > $8 order by event_id limit $9)
		select (select event_id from page order by event_id desc limit 1), array(select event_id from page p where `+isPrunable+`)`,
		logs.buildArgs(maxAge, afterEventID, limit)...,
	).QueryRow(postgres.ScanInto(&page.LastEventID, &page.EventIDs))
}

// QueueDeletePrunable queues the deletion of those of eventIDs that [QueueSelectPrunable] would still select. It skips locked rows.
func QueueDeletePrunable(db postgres.Queuer, logs ConsumerLogs, maxAge time.Duration, eventIDs [][16]byte, deletedCount *int64) {
	db.Queue(`
		with deleted as (
			delete from processing.processed_events where ctid = any(array(
				select ctid from processing.processed_events p
				where consumer = $1 and event_id = any($8) and `+isPrunable+` for update skip locked))
			returning 1)
		select count(*) from deleted`, logs.buildArgs(maxAge, eventIDs)...,
	).QueryRow(postgres.ScanInto(deletedCount))
}

// LogProgress is the result of [QueueSelectLogProgress].
type LogProgress struct {
	// UnreadCount is the number of offsets in the logs after the consumer's positions.
	UnreadCount int64
	// MayHaveSkipped is true if the positions do not prove that the earlier offsets were read: the consumer has diverged,
	// an operator has moved it past retained records, or a position is in another topic of the same name.
	MayHaveSkipped bool
}

// QueueSelectLogProgress queues a comparison of the consumer's stored positions with logs.
func QueueSelectLogProgress(db postgres.Queuer, logs ConsumerLogs, progress *LogProgress) {
	db.Queue(`
		select coalesce(sum(greatest(0, end_offset - greatest(start_offset, s.next_offset))), 0)::bigint,
			bool_or(coalesce(nullif(s.topic_id, `+zeroTopicID+`) <> nullif(log.topic_id, `+zeroTopicID+`) or s.skipped_to > start_offset, false))
				or (select diverged <> '' from processing.consumers where name = $1)
		from `+logRanges+` left join processing.positions s on (s.consumer, s.topic, s.partition) = ($1, log.topic, log.partition)`,
		logs.buildArgs()...,
	).QueryRow(postgres.ScanInto(&progress.UnreadCount, &progress.MayHaveSkipped))
}
