package gaps

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Each lookup is a lateral subquery with a limit or an offset, which forces the planner to use one index probe per row.

const itemColumns = `version, taste_version, uses, disliked, words, taste`

func (r *itemRow) scanTargets() []any {
	return []any{&r.version, &r.preferenceVersion, (*int32)(&r.uses), &r.disliked, &r.words, &r.preference}
}

func buildItemKeyColumns(rows []*itemRow) []any {
	return []any{
		column.Extract(rows, func(r **itemRow) string { return (*r).userID }),
		column.Extract(rows, func(r **itemRow) [16]byte { return (*r).id }),
	}
}

func readItems(db postgres.Pipeline, rows []*itemRow) {
	if len(rows) == 0 {
		return
	}
	var ordinal int
	var found itemRow
	db.Queue(`
		select i.*, n from unnest($1::text[], $2::uuid[]) with ordinality w (user_id, id, n),
		lateral (select `+itemColumns+` from gaps.items where user_id = w.user_id and id = w.id limit 1) i`, buildItemKeyColumns(rows)...,
	).Query(postgres.ForEach(append(found.scanTargets(), &ordinal), func() error {
		row := rows[ordinal-1]
		row.version, row.preferenceVersion, row.itemState, row.stored = found.version, found.preferenceVersion, found.itemState, found.itemState
		return nil
	}))
}

// readOtherItems adds to each user the items that the batch does not refer to, except those with no uses that are not disliked.
func readOtherItems(db postgres.Pipeline, users []*userState, visit func(*itemRow)) {
	if len(users) == 0 {
		return
	}
	var ordinal int
	var found itemRow
	db.Queue(`
		select i.*, n from unnest($1::text[]) with ordinality w (user_id, n),
		lateral (select `+itemColumns+`, id from gaps.items where user_id = w.user_id and (uses <> 0 or disliked) offset 0) i`, getUserIDs(users),
	).Query(postgres.ForEach(append(found.scanTargets(), (*[16]byte)(&found.id), &ordinal), func() error {
		if u := users[ordinal-1]; u.items[found.id] == nil {
			found.userID, found.stored = u.id, found.itemState
			u.items[found.id] = new(found)
			visit(u.items[found.id])
		}
		return nil
	}))
}

func writeItems(db postgres.Pipeline, rows []*itemRow) {
	if len(rows) == 0 {
		return
	}
	db.Queue(`
		insert into gaps.items select * from unnest($1::text[], $2::uuid[],
			$3::bigint[], $4::bigint[], $5::integer[], $6::boolean[], $7::text[], $8::text[])
		on conflict (user_id, id) do update set (`+itemColumns+`) =
			(excluded.version, excluded.taste_version, excluded.uses, excluded.disliked, excluded.words, excluded.taste)`,
		append(buildItemKeyColumns(rows),
			column.Extract(rows, func(r **itemRow) int64 { return (*r).version }),
			column.Extract(rows, func(r **itemRow) int64 { return (*r).preferenceVersion }),
			column.Extract(rows, func(r **itemRow) int32 { return int32((*r).uses) }),
			column.Extract(rows, func(r **itemRow) bool { return (*r).disliked }),
			column.Extract(rows, func(r **itemRow) string { return (*r).words }),
			column.Extract(rows, func(r **itemRow) string { return (*r).preference }))...)
}

func readDislikedItems(db postgres.Pipeline, users []*userState) {
	if len(users) == 0 {
		return
	}
	var ordinal int
	var found dislikedItem
	db.Queue(`
		select n, i.* from unnest($1::text[]) with ordinality w (user_id, n),
		lateral (select id, uses from gaps.items where user_id = w.user_id and disliked offset 0) i order by id`, getUserIDs(users),
	).Query(postgres.ForEach([]any{&ordinal, (*[16]byte)(&found.id), (*int32)(&found.uses)}, func() error {
		users[ordinal-1].disliked = append(users[ordinal-1].disliked, found)
		return nil
	}))
}

func buildOutingKeyColumns(rows []*outingRow) []any {
	return []any{
		column.Extract(rows, func(r **outingRow) string { return (*r).userID }),
		column.Extract(rows, func(r **outingRow) bool { return (*r).isPlan }),
		column.Extract(rows, func(r **outingRow) [16]byte { return (*r).id }),
	}
}

func readOutings(db postgres.Pipeline, rows []*outingRow) {
	if len(rows) == 0 {
		return
	}
	var ordinal int
	var found outingRow
	db.Queue(`
		select n, o.* from unnest($1::text[], $2::boolean[], $3::uuid[]) with ordinality w (user_id, planned, id, n),
		lateral (select version, at, situation from gaps.outings where (user_id, planned, id) = (w.user_id, w.planned, w.id) limit 1) o`,
		buildOutingKeyColumns(rows)...,
	).Query(postgres.ForEach([]any{&ordinal, &found.version, &found.unixSeconds, &found.situation}, func() error {
		row := rows[ordinal-1]
		row.version, row.outing, row.stored = found.version, found.outing, found.outing
		return nil
	}))
}

func writeOutings(db postgres.Pipeline, rows []*outingRow) {
	if len(rows) == 0 {
		return
	}
	db.Queue(`
		insert into gaps.outings select * from unnest($1::text[], $2::boolean[], $3::uuid[], $4::bigint[], $5::bigint[], $6::text[])
		on conflict (user_id, planned, id) do update set version = excluded.version, at = excluded.at, situation = excluded.situation`,
		append(buildOutingKeyColumns(rows),
			column.Extract(rows, func(r **outingRow) int64 { return (*r).version }),
			column.Extract(rows, func(r **outingRow) int64 { return (*r).unixSeconds }),
			column.Extract(rows, func(r **outingRow) string { return (*r).situation }))...)
}

// userSituation identifies one entry of a user's RecentTimes.
type userSituation struct {
	user      *userState
	situation situation
}

// reloadRecentTimes reloads the stale entries, and all entries of repairedUsers, from gaps.outings.
func reloadRecentTimes(ctx context.Context, db postgres.Pipeline, stale []userSituation, repairedUsers []*userState) error {
	if len(stale)+len(repairedUsers) == 0 {
		return nil
	}
	for _, u := range repairedUsers {
		clear(u.summary.RecentTimes)
	}
	stale = filterSlice(stale, func(p userSituation) bool { return !p.user.isRepair })
	for _, p := range stale {
		delete(p.user.summary.RecentTimes, p.situation)
	}
	var ordinal int
	var found outing
	newRowCallback := func(getUser func(int) *userState) func() error {
		return func() error {
			getUser(ordinal - 1).summary.RecentTimes.addOuting(found)
			return nil
		}
	}
	fields := []any{&ordinal, &found.situation, &found.unixSeconds}
	db.Queue(`
		select n, o.* from unnest($1::text[], $2::text[]) with ordinality w (user_id, situation, n),
		lateral (
			select situation, at from gaps.outings where user_id = w.user_id and situation = w.situation and situation <> ''
			order by at desc limit $3) o`,
		column.Extract(stale, func(p *userSituation) string { return p.user.id }), column.Extract(stale, func(p *userSituation) string { return p.situation }), frequentOutingCount,
	).Query(postgres.ForEach(fields, newRowCallback(func(i int) *userState { return stale[i].user })))
	db.Queue(`
		select n, o.* from unnest($1::text[]) with ordinality w (user_id, n),
		lateral (select situation, at from gaps.outings where user_id = w.user_id offset 0) o`, getUserIDs(repairedUsers),
	).Query(postgres.ForEach(fields, newRowCallback(func(i int) *userState { return repairedUsers[i] })))
	return db.Flush(ctx)
}

func readAnnouncements(db postgres.Pipeline, userIDs []string, visit func(announcement)) {
	var a announcement
	var state pgtype.DriverBytes
	db.Queue(`select user_id, version, state from gaps.announced where user_id = any($1)`, userIDs).
		Query(postgres.ForEach([]any{&a.userID, &a.version, &state}, func() error {
			if err := json.Unmarshal(state, &a.Gap); err != nil {
				return err
			}
			visit(a)
			a = announcement{}
			return nil
		}))
}

func writeTransitions(db postgres.Pipeline, rows []transition) {
	if len(rows) == 0 {
		return
	}
	db.Queue(`
		with transitions as (
			select * from unnest($1::text[], $2::text[], $3::bigint[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[], $9::uuid[], $10::json[])
				t (user_id, category, version, change, status, reason, priority, explanation, cause, state)),
		logged as (insert into gaps.log select user_id, category, version, change, status, reason, priority, explanation, cause from transitions)
		insert into gaps.announced select user_id, category, version, state from transitions
		on conflict (user_id, category) do update set version = excluded.version, state = excluded.state, changed_at = excluded.changed_at`,
		column.Extract(rows, func(t *transition) string { return t.userID }),
		column.Extract(rows, func(t *transition) string { return t.Category }),
		column.Extract(rows, func(t *transition) int64 { return t.version }),
		column.Extract(rows, func(t *transition) string { return t.change }),
		column.Extract(rows, func(t *transition) string { return t.Status }),
		column.Extract(rows, func(t *transition) string { return t.Reason }),
		column.Extract(rows, func(t *transition) string { return t.Priority }),
		column.Extract(rows, func(t *transition) string { return t.Explanation }),
		column.Extract(rows, func(t *transition) *[16]byte { return (*[16]byte)(t.causeID) }),
		column.Extract(rows, func(t *transition) schemas.Gap { return t.Gap }))
}
