package producers

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// userLock is the outcome of trying to lock a user's row.
type userLock struct {
	generation        int64
	isLockedByOtherTx bool
	// isNew means that there is no row to lock. Inserting it first then acts as the lock: of two inserts, one fails.
	isNew      bool
	hasWritten bool
}

type userLocks map[string]*userLock

// queueLocks queues the acquisition of every lock that is free. The same statement reads mayLackEvents, which saves a statement.
func (u userLocks) queueLocks(db postgres.Pipeline, calls []*Call, mayLackEvents *bool) {
	for _, call := range calls {
		u[call.Request.UserID] = &userLock{}
	}
	var userID string
	var generation *int64
	var exists bool
	db.Queue(`
		select requested.id, locked.generation,
			locked.generation is not null or (select true from writes.users where user_id = requested.id) is not null,
			(`+outbox.MayLackEvents+`)
		from unnest($1::text[]) requested (id)
		left join lateral (select generation from writes.users where user_id = requested.id for update skip locked) locked on true`,
		slices.Collect(maps.Keys(u)),
	).Query(postgres.ForEach([]any{&userID, &generation, &exists, mayLackEvents}, func() error {
		if generation != nil {
			u[userID].generation = *generation
		}
		u[userID].isLockedByOtherTx, u[userID].isNew = exists && generation == nil, !exists
		return nil
	}))
}

// queueInsertNew queues a row for each new user who has written.
func (u userLocks) queueInsertNew(db postgres.Pipeline) {
	var newUserIDs []string
	for userID, user := range u {
		if user.isNew && user.hasWritten {
			newUserIDs = append(newUserIDs, userID)
		}
	}
	if len(newUserIDs) > 0 {
		slices.Sort(newUserIDs)
		db.Queue(`insert into writes.users (user_id) select unnest($1::text[])`, newUserIDs)
	}
}

// LockUsers queues the acquisition of the users' locks, for a repair: it waits for them, and inserts missing rows.
// The next flush fills in their generations.
func LockUsers(db postgres.Pipeline, userIDs []string) map[string]int64 {
	db.Queue(`insert into writes.users (user_id) select unnest($1::text[]) order by 1 on conflict do nothing`, userIDs)
	return queueGenerations(db, userIDs, `order by user_id for update`)
}

// SetGeneration queues a change to the generation of a user who is locked.
func SetGeneration(db postgres.Pipeline, userID string, generation int64) {
	db.Queue(`update writes.users set generation = $2 where user_id = $1`, userID, generation)
}

// LoadGenerations returns the generation of each of the users who has ever written.
func LoadGenerations(ctx context.Context, db postgres.Pipeline, userIDs []string) (map[string]int64, error) {
	generations := queueGenerations(db, userIDs, "")
	return generations, db.Flush(ctx)
}

func queueGenerations(db postgres.Pipeline, userIDs []string, clause string) map[string]int64 {
	generations := map[string]int64{}
	var id string
	var generation int64
	db.Queue(`select user_id, generation from writes.users where user_id = any($1) `+clause, userIDs).
		Query(postgres.ForEach([]any{&id, &generation}, func() error {
			generations[id] = generation
			return nil
		}))
	return generations
}

// LoadGeneration returns a user's generation, for a request that depends on data read before its transaction.
func LoadGeneration(ctx context.Context, pool *pgxpool.Pool, userID string) (generation int64, err error) {
	err = pool.QueryRow(ctx, `select coalesce(max(generation), 0) from writes.users where user_id = $1`, userID).Scan(&generation)
	return generation, err
}
