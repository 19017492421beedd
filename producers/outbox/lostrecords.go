package outbox

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

// lostRecordUsers is a subquery with the user_id of each stored lost record.
const lostRecordUsers = `(select key as user_id from outbox.lost_records)`

// StoreLostRecords queues the addition of records to a recovery's work list.
func StoreLostRecords(db postgres.Pipeline, rows []Row) {
	db.Queue(`
		insert into outbox.lost_records (key, event_id, topic, traceparent, idempotency, value)
		select * from unnest($1::text[], $2::uuid[], $3::text[], $4::text[], $5::text[], $6::bytea[]) on conflict do nothing`,
		column.Extract(rows, func(r *Row) string { return r.UserID }),
		column.Extract(rows, func(r *Row) [16]byte { return r.EventID }),
		column.Extract(rows, func(r *Row) string { return r.Topic }),
		column.Extract(rows, func(r *Row) string { return r.Traceparent }),
		column.Extract(rows, func(r *Row) string { return r.Idempotency }),
		column.Extract(rows, func(r *Row) []byte { return r.Value }))
}

// ForEachLostRecordPage visits a user's records in the work list: all, or only those that still have no row.
// Event ids put them in the order of their writes.
func ForEachLostRecordPage(ctx context.Context, db postgres.Pipeline, userID string, includeRestored bool, visit func([]Row) error) error {
	return forEachPage(ctx, db, `
		select key as user_id, event_id, topic, traceparent, idempotency, value from outbox.lost_records lost
		where key = $1 and ($2 or (select true from outbox.events where event_id = lost.event_id limit 1) is null) order by event_id`,
		[]any{userID, includeRestored}, visit)
}

// DeleteLostRecords queues the deletion of the whole work list.
func DeleteLostRecords(db postgres.Pipeline) { db.Queue(`delete from outbox.lost_records`) }

// ListLostRecordUserIDs returns a page of the users who have records in a recovery's work list.
func ListLostRecordUserIDs(ctx context.Context, pool *pgxpool.Pool, page postgres.UserPage) ([]string, error) {
	return postgres.ListUserIDs(ctx, pool, page, lostRecordUsers)
}

// CountLostRecordUsers returns the number of users who have records in a recovery's work list.
func CountLostRecordUsers(ctx context.Context, pool *pgxpool.Pool) (userCount int64, err error) {
	err = pool.QueryRow(ctx, `select count(distinct user_id) from `+lostRecordUsers+` lost`).Scan(&userCount)
	return userCount, err
}
