package store

import (
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Outcome is the result of processing a record.
type Outcome string

// The values of the column "outcome".
const (
	// Applied means that the handler accepted the event.
	Applied Outcome = "applied"
	// Skipped means that the handler ignored the event, or that the record predates its user's erasure.
	Skipped Outcome = "skipped"
	// Dead means that the record is a dead letter. It is the only outcome that is not final: a redelivery retries the event.
	Dead Outcome = "dead"
	// Discarded means that an operator discarded the dead letter.
	Discarded Outcome = "discarded"
)

// ProcessedEvent is the deduplication entry of one event, with the position of its latest delivery.
type ProcessedEvent struct {
	// ID is the event's id or, for a malformed record, an id derived from the record.
	ID        schemas.ID
	Outcome   Outcome
	Partition Partition
	Offset    int64
}

// StoredOutcome is the part of a [ProcessedEvent] that deduplication reads. It is zero for an event that has no entry.
type StoredOutcome struct {
	Outcome Outcome
	Offset  int64
}

// QueueLoadOutcomes returns the entries that exist for eventIDs. The users' locks keep the result valid until the
// commit; if they do not, the primary key fails [QueueInsertProcessedEvents].
// The ids are plain arrays because pgx encodes those without calling a method for each.
func QueueLoadOutcomes(db postgres.Pipeline, consumer string, eventIDs [][16]byte) map[schemas.ID]StoredOutcome {
	outcomes := map[schemas.ID]StoredOutcome{}
	var id schemas.ID
	var row StoredOutcome
	db.Queue(`
		select requested.id, p.outcome, p."offset" from unnest($2::uuid[]) requested (id),
		lateral (select * from processing.processed_events where consumer = $1 and event_id = requested.id limit 1) p`,
		consumer, eventIDs,
	).Query(postgres.ForEach([]any{&id, &row.Outcome, &row.Offset}, func() error {
		outcomes[id] = row
		return nil
	}))
	return outcomes
}

const insertProcessedEventsSQL = `
	insert into processing.processed_events as p (consumer, event_id, outcome, topic, partition, "offset")
	select $1, * from unnest($2::uuid[], $3::text[], $4::text[], $5::integer[], $6::bigint[])`

// QueueInsertProcessedEvents inserts new entries. An existing one fails the transaction.
func QueueInsertProcessedEvents(db postgres.Pipeline, consumer string, events []ProcessedEvent) {
	queueProcessedEvents(db, insertProcessedEventsSQL, consumer, events)
}

// QueueUpsertProcessedEvents replaces the outcomes of existing entries, and never lowers their offsets.
func QueueUpsertProcessedEvents(db postgres.Pipeline, consumer string, events []ProcessedEvent) {
	queueProcessedEvents(db, insertProcessedEventsSQL+`
		on conflict (consumer, event_id) do update set
			outcome = excluded.outcome,
			processed_at = case p.outcome when excluded.outcome then p.processed_at else now() end,
			"offset" = greatest(p."offset", excluded."offset")`, consumer, events)
}

func queueProcessedEvents(db postgres.Pipeline, sql, consumer string, events []ProcessedEvent) {
	if len(events) == 0 {
		return
	}
	db.Queue(sql, consumer,
		column.Extract(events, func(e *ProcessedEvent) [16]byte { return e.ID }),
		column.Extract(events, func(e *ProcessedEvent) string { return string(e.Outcome) }),
		column.Extract(events, func(e *ProcessedEvent) string { return e.Partition.Topic }),
		column.Extract(events, func(e *ProcessedEvent) int32 { return e.Partition.Number }),
		column.Extract(events, func(e *ProcessedEvent) int64 { return e.Offset }))
}
