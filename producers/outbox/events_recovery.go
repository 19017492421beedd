package outbox

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

const selectOriginalsSQL = `
	select id, event_id, created_at, topic, user_id, type, correlation_id, traceparent, idempotency, value
	from outbox.events where not resent and `

// ForEachRowPage visits the users' rows that were created after a time, in order and without a repair's copies.
func ForEachRowPage(ctx context.Context, db postgres.Pipeline, userIDs []string, after time.Time, visit func([]Row) error) error {
	return forEachPage(ctx, db, selectOriginalsSQL+`user_id = any($1) and created_at > $2 order by id`, []any{userIDs, after.UTC()}, visit)
}

func forEachPage(ctx context.Context, db postgres.Pipeline, sql string, args []any, visit func([]Row) error) error {
	return postgres.ForEachPage(ctx, db, sql, args, pgx.RowToStructByNameLax[Row], func(rows []Row, _ int) error { return visit(rows) })
}

// EraseOtherCorrelations is [DeleteUserRows], except for the rows that have correlationID.
// Those of an erasure stay: it may not have been published yet, and a later recovery repeats only one that was.
func EraseOtherCorrelations(db postgres.Pipeline, userIDs []string, correlationID string) {
	db.Queue(`delete from outbox.events where user_id = any($1) and correlation_id <> $2 and type <> 'UserErased'`, userIDs, correlationID)
}

// TakePendingRequests deletes the pending rows of the requests that begin with firstEventIDs, and visits them in id
// order, a page at a time. db must be in a transaction. Rows that visit appends are not visited.
func TakePendingRequests(ctx context.Context, db postgres.Pipeline, firstEventIDs []schemas.ID, visit func([]Row) error) error {
	return forEachPage(ctx, db, `
		select id, event_id, created_at, topic, user_id, type, correlation_id, traceparent, idempotency, value
		from outbox.events where id = any(array(
			select e.id from outbox.events first join outbox.events e using (correlation_id, user_id, created_at)
			where first.event_id = any($1) and (select true from outbox.pending where id = e.id)))
		order by id`, []any{firstEventIDs},
		func(rows []Row) error {
			db.Queue(`delete from outbox.events where id = any($1)`, column.Extract(rows, func(row *Row) int64 { return row.ID }))
			return visit(rows)
		})
}
