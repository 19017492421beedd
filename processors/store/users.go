package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// LockedUsers holds the rows that a transaction has locked, by user id.
type LockedUsers struct {
	// Generations has an entry for every locked user.
	Generations map[string]int64
	// AnnouncedCounts omits the users whose count is 0.
	AnnouncedCounts map[string]int64
}

// insertMissingUsersSQL looks each row up first, because "on conflict" waits for a transaction that has updated it.
const insertMissingUsersSQL = `
	insert into processing.users (consumer, user_id) select $1, id from unnest($2::text[]) requested (id)
	where (select true from processing.users where consumer = $1 and user_id = requested.id) is null
	on conflict do nothing`

// InsertMissingUsers commits a row for each of userIDs that has none.
func InsertMissingUsers(ctx context.Context, pool *pgxpool.Pool, consumer string, userIDs []string) error {
	_, err := postgres.Exec(ctx, pool, insertMissingUsersSQL, consumer, userIDs)
	return err
}

// QueueLockUsers locks the users' rows, inserting the missing ones. It locks in sorted order, which prevents deadlocks.
func QueueLockUsers(db postgres.Pipeline, consumer string, userIDs []string) LockedUsers {
	return queueLockUsers(db, consumer, userIDs, `for update`)
}

// QueueTryLockUsers is like [QueueLockUsers], but omits the users whom another transaction has locked.
func QueueTryLockUsers(db postgres.Pipeline, consumer string, userIDs []string) LockedUsers {
	return queueLockUsers(db, consumer, userIDs, `for update skip locked`)
}

func queueLockUsers(db postgres.Pipeline, consumer string, userIDs []string, lockClause string) LockedUsers {
	userIDs = slices.Compact(slices.Sorted(slices.Values(userIDs)))
	db.Queue(insertMissingUsersSQL, consumer, userIDs)

	locked := LockedUsers{make(map[string]int64, len(userIDs)), map[string]int64{}}
	var userID string
	var generation, announcedCount int64
	db.Queue(`
		select requested.id, locked.generation, coalesce(locked.announced_count, $3) from unnest($2::text[]) requested (id),
		lateral (select generation, announced_count from processing.users where consumer = $1 and user_id = requested.id `+lockClause+`) locked`,
		consumer, userIDs, UnknownAnnouncedCount,
	).Query(postgres.ForEach([]any{&userID, &generation, &announcedCount}, func() error {
		locked.Generations[userID] = generation
		if announcedCount > 0 {
			locked.AnnouncedCounts[userID] = announcedCount
		}
		return nil
	}))
	return locked
}

// MarkUsersForRepair stores repairID for the users, who must be locked, and returns those who did not have it yet.
func MarkUsersForRepair(ctx context.Context, db postgres.Pipeline, consumer string, userIDs []string, repairID schemas.ID) (markedUserIDs []string, err error) {
	db.Queue(`
		update processing.users set repair = $3 where consumer = $1 and user_id = any($2) and repair is distinct from $3
		returning user_id`, consumer, userIDs, repairID,
	).Query(func(rows pgx.Rows) (err error) {
		markedUserIDs, err = pgx.CollectRows(rows, pgx.RowTo[string])
		return err
	})
	err = db.Flush(ctx)
	return markedUserIDs, err
}

// QueueRaiseGenerations stores each user's new generation, unless a higher one is stored, and resets their announced
// count if it rises. erasedAt holds the start of each generation; a missing entry means now.
func QueueRaiseGenerations(db postgres.Pipeline, consumer string, generations map[string]int64, erasedAt map[string]*time.Time) {
	userIDs := slices.Sorted(maps.Keys(generations))
	db.Queue(`
		insert into processing.users as u
		select $1, id, generation, coalesce(since, clock_timestamp()) from unnest($2::text[], $3::bigint[], $4::timestamptz[]) raised (id, generation, since)
		on conflict (consumer, user_id) do update
		set generation = greatest(u.generation, excluded.generation), erased_at = greatest(u.erased_at, excluded.erased_at),
			announced_count = case when excluded.generation > u.generation then 0 else u.announced_count end`,
		consumer, userIDs, column.Extract(userIDs, func(id *string) int64 { return generations[*id] }),
		column.Extract(userIDs, func(id *string) *time.Time { return erasedAt[*id] }))
}

// QueueLowerGeneration overwrites the user's generation, and sets their announced count to [UnknownAnnouncedCount].
func QueueLowerGeneration(db postgres.Pipeline, consumer, userID string, generation int64) {
	db.Queue(`
		update processing.users set generation = $3, announced_count = $4, erased_at = case when $3::bigint > 0 then least(erased_at, now()) end
		where consumer = $1 and user_id = $2`, consumer, userID, generation, UnknownAnnouncedCount)
}

// QueueLoadErasureTimes returns the time of each user's last erasure. It omits the users who were never erased.
func QueueLoadErasureTimes(db postgres.Pipeline, consumer string, userIDs []string) map[string]time.Time {
	erasureTimes := map[string]time.Time{}
	var userID string
	var erasedAt time.Time
	db.Queue(`
		select requested.id, erased_at from unnest($2::text[]) requested (id),
		lateral (select erased_at from processing.users where consumer = $1 and user_id = requested.id and erased_at is not null limit 1) u`,
		consumer, userIDs,
	).Query(postgres.ForEach([]any{&userID, &erasedAt}, func() error {
		erasureTimes[userID] = erasedAt
		return nil
	}))
	return erasureTimes
}
