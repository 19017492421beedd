package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// ConsumerOutcome is what one consumer did with an event, and the offset of its latest delivery.
type ConsumerOutcome struct {
	Outcome Outcome
	Offset  int64
}

// QueueLoadConsumerOutcomes returns the outcomes that the consumers have recorded, by event id and then by consumer.
// The next flush fills the map.
func QueueLoadConsumerOutcomes(db postgres.Queuer, consumers []string, eventIDs [][16]byte) map[schemas.ID]map[string]ConsumerOutcome {
	outcomes := map[schemas.ID]map[string]ConsumerOutcome{}
	var eventID schemas.ID
	var consumer string
	var row ConsumerOutcome
	db.Queue(`
		select event_id, consumer, outcome, "offset" from unnest($2::uuid[]) given (id),
		lateral (select * from processing.processed_events where consumer = any($1) and event_id = given.id offset 0) p`, consumers, eventIDs,
	).Query(postgres.ForEach([]any{&eventID, &consumer, &row.Outcome, &row.Offset}, func() error {
		if outcomes[eventID] == nil {
			outcomes[eventID] = map[string]ConsumerOutcome{}
		}
		outcomes[eventID][consumer] = row
		return nil
	}))
	return outcomes
}

// TracedDelivery is the latest delivery of an event to a consumer.
type TracedDelivery struct {
	EventID     schemas.ID
	Consumer    string
	Outcome     Outcome
	ProcessedAt time.Time
	// Error is that of its dead letter, or empty.
	Error string
	Partition
	Offset int64
}

// ListTracedDeliveries returns the deliveries of the events to the consumers. That includes the undecodable records which
// name one of the events: such a record has an id of its own, and only its dead letter has the event's.
func ListTracedDeliveries(ctx context.Context, pool *pgxpool.Pool, consumers []string, eventIDs [][16]byte) ([]TracedDelivery, error) {
	rows, _ := pool.Query(ctx, `
		select given.event_id, p.consumer, p.outcome, p.processed_at, coalesce(d.error, ''), p.topic, p.partition, p."offset"
		from (
			select id, id, consumer from unnest($1::uuid[]) id, unnest($2::text[]) consumer
			union select event_id, id, consumer from processing.dead_letters where event_id = any($1) and consumer = any($2)
		) given (event_id, stored_id, consumer)
		join processing.processed_events p on (p.consumer, p.event_id) = (given.consumer, given.stored_id)
		left join processing.dead_letters d on (d.consumer, d.id) = (p.consumer, p.event_id)`, eventIDs, consumers)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[TracedDelivery])
}
