package outbox

import (
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Row is one Kafka record.
type Row struct {
	ID            int64
	EventID       schemas.ID
	CreatedAt     time.Time
	Topic         string
	UserID        string
	Type          string
	CorrelationID string
	Traceparent   string
	// Idempotency identifies the request, on one event of each that had an idempotency key.
	Idempotency string
	Value       []byte
}

// The where clause assigns the transaction id before any outbox id is allocated. The relay's gap tracking depends on that.
const insertRowsSQL = `
	insert into outbox.events (event_id, created_at, topic, user_id, type, correlation_id, traceparent, idempotency, value)
	select event_id, created_at, topic, user_id, type, correlation_id, traceparent, idempotency, ` + valueWithCurrentIDSQL + `
	from unnest($1::uuid[], $2::timestamp[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[], $9::bytea[])
		as given (event_id, created_at, topic, user_id, type, correlation_id, traceparent, idempotency, value)
	where pg_current_xact_id() is not null`

// Append queues the insertion of rows as pending, with ids in their order.
func Append(db postgres.Pipeline, rows []Row) {
	queueRows(db, `with appended as (`+insertRowsSQL+` returning id) insert into outbox.pending (id) select id from appended`, rows)
}

// AppendPublished queues the insertion of rows that Kafka already holds.
func AppendPublished(db postgres.Pipeline, rows []Row) { queueRows(db, insertRowsSQL, rows) }

func queueRows(db postgres.Pipeline, sql string, rows []Row) {
	if len(rows) == 0 {
		return
	}
	db.Queue(sql,
		column.Extract(rows, func(r *Row) [16]byte { return r.EventID }),
		column.Extract(rows, func(r *Row) time.Time { return r.CreatedAt }),
		column.Extract(rows, func(r *Row) string { return r.Topic }),
		column.Extract(rows, func(r *Row) string { return r.UserID }),
		column.Extract(rows, func(r *Row) string { return r.Type }),
		column.Extract(rows, func(r *Row) string { return r.CorrelationID }),
		column.Extract(rows, func(r *Row) string { return r.Traceparent }),
		column.Extract(rows, func(r *Row) string { return r.Idempotency }),
		column.Extract(rows, func(r *Row) []byte { return r.Value }))
}

// Resend queues a copy of each row that still exists, with the same event id and bytes. It is a new row because
// Debezium sees only inserts. The next flush sets copyCount.
func Resend(db postgres.Pipeline, ids []int64, copyCount *int64) {
	db.Queue(`
		with appended as (
			insert into outbox.events (event_id, created_at, resent, topic, user_id, type, correlation_id, traceparent, idempotency, value)
			select event_id, now() at time zone 'UTC', true, topic, user_id, type, correlation_id, traceparent, idempotency, `+valueWithCurrentIDSQL+`
			from (select * from outbox.events where id = any($1) order by id for key share) originals
			where pg_current_xact_id() is not null
			returning id
		)
		insert into outbox.pending (id) select id from appended`, ids,
	).Exec(func(tag pgconn.CommandTag) error {
		*copyCount = tag.RowsAffected()
		return nil
	})
}

// DeleteUserRows queues the deletion of the users' rows, published or not.
func DeleteUserRows(db postgres.Pipeline, userIDs []string) {
	db.Queue(`delete from outbox.events where user_id = any($1)`, userIDs)
}

// LastID selects an id no lower than that of any row so far.
const LastID = `select case when is_called then last_value else 0 end from outbox.events_id_seq`

// IsIDCollision reports whether an append allocated an id that a row already has. The events are not at fault:
// outbox.events_id_seq lags, and [postgres.RepairSequences] raises it.
func IsIDCollision(err error) bool { return postgres.IsUniqueViolation(err, "outbox", "events_pkey") }
