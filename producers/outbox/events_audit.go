package outbox

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// ForEachRowID visits every row, in one snapshot and in no particular order.
func ForEachRowID(ctx context.Context, pool *pgxpool.Pool, visit func(id int64, createdAt time.Time, isPending bool)) error {
	var id int64
	var createdAt time.Time
	var isPending bool
	rows, _ := pool.Query(ctx, `select id, created_at, p.id is not null from outbox.events left join outbox.pending p using (id)`)
	return postgres.ForEach([]any{&id, &createdAt, &isPending}, func() error {
		visit(id, createdAt, isPending)
		return nil
	})(rows)
}

// ListUsersWithRejectedRows returns the users whose later rows wait behind one that the broker has rejected.
func ListUsersWithRejectedRows(ctx context.Context, pool *pgxpool.Pool) (userIDs []string, err error) {
	err = pool.QueryRow(ctx, `
		select array(select distinct user_id from outbox.pending join outbox.events using (id) where refusal is not null)`).Scan(&userIDs)
	return userIDs, err
}

// RowState is a row without its value.
type RowState struct {
	ID            int64
	EventID       schemas.ID
	CreatedAt     time.Time
	Topic, UserID string
	// RowIDs are the ids of all rows of its event, in ascending order.
	RowIDs    []int64
	IsPending bool
}

// SelectRowStates queues a query for those of the rows that still exist.
func SelectRowStates(db postgres.Queuer, ids []int64, into *[]RowState) {
	db.Queue(`
		select e.id, e.event_id, e.created_at, e.topic, e.user_id,
			array(select id from outbox.events where event_id = e.event_id order by id),
			(select true from outbox.pending where id = e.id) is not null
		from unnest($1::bigint[]) given (id), lateral (select * from outbox.events where id = given.id limit 1) e`, ids,
	).Query(postgres.CollectInto(into))
}

// StoredEvent is what the rows of one event have in common.
type StoredEvent struct {
	// CreatedAt is the time of its first row.
	CreatedAt     time.Time
	Topic, UserID string
	Value         []byte
	// RowIDs are the ids of all its rows, in no particular order.
	RowIDs []int64
}

// VisitStoredEvents queues a query that visits each of eventIDs that has a row, with its index. It holds one value at a time.
func VisitStoredEvents(db postgres.Queuer, eventIDs [][16]byte, visit func(index int, event StoredEvent)) {
	var index int
	var event StoredEvent
	db.Queue(`
		select given.number - 1, e.* from unnest($1::uuid[]) with ordinality given (event_id, number),
		lateral (
			select min(created_at) over (), topic, user_id, value, array_agg(id) over ()
			from outbox.events where event_id = given.event_id limit 1
		) e`, eventIDs,
	).Query(postgres.ForEach([]any{&index, &event.CreatedAt, &event.Topic, &event.UserID, &event.Value, &event.RowIDs}, func() error {
		visit(index, event)
		return nil
	}))
}
