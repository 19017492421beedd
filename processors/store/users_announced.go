package store

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

// A user's announced count is the number of aggregates that the consumer has emitted events for in the current generation.
// announcedTable is the consumer's own table with one row for each of them.

// UnknownAnnouncedCount exceeds any row count, so a user who has it is treated as having lost rows.
const UnknownAnnouncedCount = math.MaxInt32

// QueueSaveAnnouncedCounts overwrites the announced counts of the users in counts.
func QueueSaveAnnouncedCounts(db postgres.Pipeline, consumer string, counts map[string]int64) {
	if len(counts) == 0 {
		return
	}
	userIDs := slices.Collect(maps.Keys(counts))
	db.Queue(`
		insert into processing.users (consumer, user_id, announced_count) select $1, * from unnest($2::text[], $3::bigint[])
		on conflict (consumer, user_id) do update set announced_count = excluded.announced_count`,
		consumer, userIDs, column.Extract(userIDs, func(id *string) int64 { return counts[*id] }))
}

// QueueRaiseAnnouncedCounts raises each user's count to their row count in announcedTable, and sets anyRaised if one rose.
func QueueRaiseAnnouncedCounts(db postgres.Pipeline, consumer, announcedTable string, userIDs []string, anyRaised *bool) {
	rowCount := buildRowCountSQL(announcedTable)
	db.Queue(`update processing.users u set announced_count = `+rowCount+` where consumer = $1 and user_id = any($2) and announced_count < `+rowCount,
		consumer, userIDs,
	).Exec(func(tag pgconn.CommandTag) error {
		*anyRaised = tag.RowsAffected() > 0
		return nil
	})
}

// InitializeAnnouncedCounts counts the rows of the users who predate the column announced_count, one page per statement.
// A user who is locked meanwhile is left for the next call, and has [UnknownAnnouncedCount] until then.
func InitializeAnnouncedCounts(ctx context.Context, pool *pgxpool.Pool, consumer, announcedTable string) error {
	for lastUserID := new(""); lastUserID != nil; {
		err := pool.QueryRow(ctx, `
			with counted as (
				update processing.users u set announced_count = `+buildRowCountSQL(announcedTable)+`
				where consumer = $1 and user_id = any(array(
					select user_id from processing.users where consumer = $1 and user_id > $2 and announced_count is null
					order by user_id limit 1000 for update skip locked))
				returning user_id)
			select max(user_id) from counted`, consumer, *lastUserID).Scan(&lastUserID)
		if err != nil {
			return fmt.Errorf("count the rows of %s: %w", announcedTable, err)
		}
	}
	return nil
}

// buildRowCountSQL returns a subquery that counts the rows in table of the processing.users row "u".
func buildRowCountSQL(table string) string {
	return `(select count(*) from ` + table + ` a where a.user_id = u.user_id)`
}
