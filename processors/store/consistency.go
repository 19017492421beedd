package store

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// ConsumerUser is one user of one consumer.
type ConsumerUser struct{ Consumer, UserID string }

// AwaitedEvent is an event that a read waits for a consumer to handle.
type AwaitedEvent struct {
	ConsumerUser
	Topic    string
	EventID  schemas.ID
	OutboxID int64
}

// QueueSelectHandled queues a query for whether each event is handled, in the order of events.
// An event is handled once its consumer has recorded any outcome for it, or a rebuild has covered it.
func QueueSelectHandled(db postgres.Queuer, events []AwaitedEvent, isHandled *[]bool) {
	db.Queue(`
		select array(
			select coalesce(
				(select true from processing.processed_events where consumer = e.consumer and event_id = e.event_id),
				e.outbox_id <= (select (rebuilt_through ->> e.topic)::bigint from processing.users where consumer = e.consumer and user_id = e.user_id),
				false)
			from unnest($1::text[], $2::text[], $3::text[], $4::uuid[], $5::bigint[]) with ordinality e (consumer, user_id, topic, event_id, outbox_id, index)
			order by index)`,
		column.Extract(events, func(e *AwaitedEvent) string { return e.Consumer }),
		column.Extract(events, func(e *AwaitedEvent) string { return e.UserID }),
		column.Extract(events, func(e *AwaitedEvent) string { return e.Topic }),
		column.Extract(events, func(e *AwaitedEvent) [16]byte { return e.EventID }),
		column.Extract(events, func(e *AwaitedEvent) int64 { return e.OutboxID }),
	).QueryRow(postgres.ScanInto(isHandled))
}

// QueueSetRebuiltThrough queues a record that a rebuild has covered each user's outbox rows up to lastIDs[userID][topic].
// Reads then do not wait for those events, which an offset reset or retention may keep the consumer from ever receiving.
// The caller has locked the users, and read lastIDs before the rebuild's snapshot.
func QueueSetRebuiltThrough(db postgres.Queuer, consumer string, lastIDs map[string]map[string]int64) {
	db.Queue(`
		update processing.users set rebuilt_through = $3::jsonb -> user_id
		where consumer = $1 and user_id = any($2) and rebuilt_through is distinct from $3::jsonb -> user_id`,
		consumer, slices.Collect(maps.Keys(lastIDs)), lastIDs)
}

// isUnappliedEvent excludes the dead letters that do not represent a write: those without an event id or a valid envelope.
const isUnappliedEvent = `event_id is not null and not invalid_envelope`

// QueueSampleDeadEvents queues a query for the id of any one dead-lettered event of each user, in the order of users.
// It is nil for a user who has none.
func QueueSampleDeadEvents(db postgres.Queuer, users []ConsumerUser, eventIDs *[]*schemas.ID) {
	db.Queue(`
		select (select event_id from processing.dead_letters where consumer = u.consumer and user_id = u.user_id and `+isUnappliedEvent+` limit 1)
		from unnest($1::text[], $2::text[]) with ordinality u (consumer, user_id, index) order by index`,
		column.Extract(users, func(u *ConsumerUser) string { return u.Consumer }),
		column.Extract(users, func(u *ConsumerUser) string { return u.UserID }),
	).Query(func(rows pgx.Rows) (err error) {
		*eventIDs, err = pgx.CollectRows(rows, pgx.RowTo[*schemas.ID])
		return err
	})
}

// ForEachDeadEventPage visits the ids of all of a user's dead-lettered events. db must be in a transaction, which visit may use.
func ForEachDeadEventPage(ctx context.Context, db postgres.Pipeline, user ConsumerUser, visit func(eventIDs []schemas.ID) error) error {
	return postgres.ForEachPage(ctx, db, `select event_id from processing.dead_letters where consumer = $1 and user_id = $2 and `+isUnappliedEvent,
		[]any{user.Consumer, user.UserID}, pgx.RowTo[schemas.ID], func(eventIDs []schemas.ID, _ int) error { return visit(eventIDs) })
}
