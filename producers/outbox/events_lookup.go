package outbox

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// RowRef identifies a row and its event. ID is 0 if there is no such row.
type RowRef struct {
	ID      int64
	EventID schemas.ID
	Topic   string
}

// RowRange is a user's rows on one topic whose id is at most MaxID.
type RowRange struct {
	UserID, Topic string
	MaxID         int64
}

// SelectLastOriginals queues a query for the last row of each range, in the order of ranges. It ignores a repair's copies.
func SelectLastOriginals(db postgres.Queuer, ranges []RowRange, into *[]RowRef) {
	db.Queue(`
		select coalesce(last.id, 0), coalesce(last.event_id, '00000000-0000-0000-0000-000000000000'), r.topic
		from unnest($1::text[], $2::text[], $3::bigint[]) with ordinality r (user_id, topic, max_id, index)
		left join lateral (
			select id, event_id from outbox.events
			where user_id = r.user_id and topic = r.topic and id <= r.max_id and not resent order by id desc limit 1
		) last on true order by r.index`,
		column.Extract(ranges, func(r *RowRange) string { return r.UserID }),
		column.Extract(ranges, func(r *RowRange) string { return r.Topic }),
		column.Extract(ranges, func(r *RowRange) int64 { return r.MaxID }),
	).Query(postgres.CollectInto(into))
}

// SelectOriginals queues a query for the row of each event, in the order of eventIDs. It ignores a repair's copies.
func SelectOriginals(db postgres.Queuer, eventIDs []schemas.ID, into *[]RowRef) {
	db.Queue(`
		select coalesce(e.id, 0), given.event_id, coalesce(e.topic, '') from unnest($1::uuid[]) with ordinality given (event_id, index)
		left join lateral (select id, topic from outbox.events where event_id = given.event_id and not resent limit 1) e on true
		order by given.index`, eventIDs,
	).Query(postgres.CollectInto(into))
}

// SelectAbsentEventIDs queues a query for those of eventIDs that have no row, not even a copy.
func SelectAbsentEventIDs(db postgres.Queuer, eventIDs [][16]byte, into *[][16]byte) {
	db.Queue(`
		select array(select event_id from unnest($1::uuid[]) given (event_id)
			where (select true from outbox.events where event_id = given.event_id limit 1) is null)`, eventIDs,
	).QueryRow(postgres.ScanInto(into))
}

// LoadLastIDs returns the id of each user's last row on each topic, by user id and then by topic. It omits users without rows.
func LoadLastIDs(ctx context.Context, pool *pgxpool.Pool, userIDs, topics []string) (map[string]map[string]int64, error) {
	lastIDs := map[string]map[string]int64{}
	var userID, topic string
	var lastID int64
	rows, _ := pool.Query(ctx, `
		select u.id, t.name, last.id from unnest($1::text[]) u (id), unnest($2::text[]) t (name),
		lateral (select id from outbox.events where user_id = u.id and topic = t.name order by id desc limit 1) last`, userIDs, topics)
	return lastIDs, postgres.ForEach([]any{&userID, &topic, &lastID}, func() error {
		if lastIDs[userID] == nil {
			lastIDs[userID] = map[string]int64{}
		}
		lastIDs[userID][topic] = lastID
		return nil
	})(rows)
}

// ExportValues queues a query that visits the record value of each of the user's events, oldest first.
func ExportValues(db postgres.Queuer, userID string, visit func(value []byte) error) {
	db.Queue(`select value from outbox.events where user_id = $1 and not resent order by id`, userID).Query(postgres.ForEachValue(visit))
}
