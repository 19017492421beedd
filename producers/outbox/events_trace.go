package outbox

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/schemas"
)

// TracedRow is a row, without its Traceparent and Idempotency, and the publication state of all rows of its event.
type TracedRow struct {
	Row
	// CopyCount is the number of copies that repairs have made.
	CopyCount int
	IsPending bool
	// Refusal is the broker's error, or empty.
	Refusal string
}

// FindRowsByID returns the first limit rows that have eventID or correlationID, in id order.
func FindRowsByID(ctx context.Context, pool *pgxpool.Pool, eventID schemas.ID, correlationID string, limit int) ([]TracedRow, error) {
	return findTracedRows(ctx, pool, `event_id = $2 or correlation_id = $3`, limit, eventID, correlationID)
}

// FindCorrelatedRows returns the first limit rows of the users and topics that have correlationID and were created after a time, in id order.
func FindCorrelatedRows(ctx context.Context, pool *pgxpool.Pool, correlationID string, userIDs, topics []string, after time.Time, limit int) ([]TracedRow, error) {
	return findTracedRows(ctx, pool, `correlation_id = $2 and user_id = any($3) and topic = any($4) and created_at > $5`,
		limit, correlationID, userIDs, topics, after.UTC())
}

// findTracedRows passes args as the parameters of condition, from $2.
// Sorting by id + 0 keeps the planner from scanning the whole table through its primary key.
func findTracedRows(ctx context.Context, pool *pgxpool.Pool, condition string, limit int, args ...any) ([]TracedRow, error) {
	rows, _ := pool.Query(ctx, `
		select e.id, event_id, type, topic, user_id, correlation_id, created_at, value, copies.*
		from (select * from outbox.events where `+condition+` order by id + 0 limit $1) e, lateral (
			select count(*) filter (where resent) as copy_count, count(p.id) > 0 as is_pending, coalesce(max(refusal), '') as refusal
			from outbox.events left join outbox.pending p using (id) where event_id = e.event_id
		) copies order by e.id`, append([]any{limit}, args...)...)
	return pgx.CollectRows(rows, pgx.RowToStructByNameLax[TracedRow])
}
