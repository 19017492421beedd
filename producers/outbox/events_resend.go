package outbox

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// RowSummary holds the columns that decide whether a row is republished.
type RowSummary struct {
	ID            int64
	Topic, UserID string
	CreatedAt     time.Time
}

// resendPageRows is the size of a page of [ForEachResendablePage].
const resendPageRows = 1000

// LoadLastID returns an id no lower than that of any row so far.
func LoadLastID(ctx context.Context, pool *pgxpool.Pool) (lastID int64, err error) {
	err = pool.QueryRow(ctx, LastID).Scan(&lastID)
	return lastID, err
}

// ForEachResendablePage visits, in id order, the rows of topics that were created at or after since and whose id is at
// most maxID. It omits a copy if an earlier row of the same event is in that range. It holds no connection while visit runs.
func ForEachResendablePage(ctx context.Context, pool *pgxpool.Pool, topics []string, since time.Time, maxID int64, visit func([]RowSummary) error) error {
	var afterID int64
	for {
		rows, _ := pool.Query(ctx, `
			select id, topic, user_id, created_at from outbox.events e
			where id > $1 and id <= $2 and created_at >= $3 and topic = any($4)
				and not (resent and exists (select from outbox.events where event_id = e.event_id and id < e.id and created_at >= $3))
			order by id limit $5`, afterID, maxID, since.UTC(), topics, resendPageRows)
		page, err := pgx.CollectRows(rows, pgx.RowToStructByPos[RowSummary])
		if err != nil || len(page) == 0 {
			return err
		}
		afterID = page[len(page)-1].ID
		if err := visit(page); err != nil {
			return err
		}
	}
}
