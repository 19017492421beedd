package history

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/processors"
)

// maxStatementBytes bounds the JSON of one statement. Escaping can make it six times the size of the events.
const maxStatementBytes = 2 << 20

// applyUpdates reads nothing, so its statements are sent with the commit unless they exceed maxStatementBytes.
func applyUpdates(ctx context.Context, batch *processors.Batch, updates []update) error {
	wears, feedback := keepLatestVersions(updates)
	storeFeedback(batch, feedback)
	sql := upsertWears
	if len(batch.Rebuilt) > 0 {
		sql = insertWears
	}
	for {
		storedCount, err := storeWears(batch, sql, wears)
		wears = wears[storedCount:]
		if err != nil || len(wears) == 0 {
			return err
		}
		if err := batch.Flush(ctx); err != nil {
			return err
		}
	}
}

// buildKeyColumns returns the first three parameters of each statement here: user ids, wear ids and versions.
func buildKeyColumns(updates []update) []any {
	return []any{
		column.Extract(updates, func(u *update) string { return u.userID }),
		column.Extract(updates, func(u *update) [16]byte { return u.wearID }),
		column.Extract(updates, func(u *update) int64 { return u.version }),
	}
}

const upsertFeedback = `
	insert into history.feedback as stored (user_id, wear_id, version, rating, comment)
	select * from unnest($1::text[], $2::uuid[], $3::bigint[], $4::integer[], $5::text[])
	on conflict (user_id, wear_id) do update
	set version = excluded.version, rating = excluded.rating, comment = excluded.comment
	where excluded.version >= stored.version`

func storeFeedback(db processors.Pipeline, updates []update) {
	if len(updates) == 0 {
		return
	}
	db.Queue(upsertFeedback, append(buildKeyColumns(updates),
		column.Extract(updates, func(u *update) *int { return u.rating }),
		column.Extract(updates, func(u *update) string { return u.comment }))...)
}

const (
	// withNewWears takes the item ids of all wears as one array, $10, of which each wear has a slice.
	withNewWears = `
		with new as (
			select user_id, wear_id, version, worn_at, occasion, items, weather, ($10::uuid[])[first:last] item_ids
			from unnest($1::text[], $2::uuid[], $3::bigint[], $4::timestamptz[], $5::text[], $6::json[], $7::json[], $8::integer[], $9::integer[])
				new (user_id, wear_id, version, worn_at, occasion, items, weather, first, last))`
	insertNewWears  = `insert into history.wears as stored (user_id, wear_id, version, worn_at, occasion, items, weather, item_ids) select * from new`
	insertWornItems = `
		insert into history.worn_items (user_id, wear_id, worn_at, occasion, item_id)
		select user_id, wear_id, worn_at, occasion, unnest(item_ids)`

	// insertWears is for a rebuild, which has deleted the user's rows. Conflict handling would cost 50% more.
	insertWears = withNewWears + `, accepted as (` + insertNewWears + `)` + insertWornItems + ` from new`

	// upsertWears deletes the worn_items rows of an overwritten wear, except those that it would insert again unchanged.
	upsertWears = withNewWears + `, deleted as (
			delete from history.worn_items where ctid = any(array(
				select listed.ctid from new, lateral (
					select occasion, worn_at, item_ids from history.wears
					where user_id = new.user_id and wear_id = new.wear_id and version <= new.version limit 1) old,
				unnest(old.item_ids) item (id), lateral (
					select ctid from history.worn_items
					where (user_id, item_id, occasion, worn_at, wear_id) = (new.user_id, item.id, old.occasion, old.worn_at, new.wear_id)
						and (old.occasion, old.worn_at, true) is distinct from (new.occasion, new.worn_at, item.id = any(new.item_ids))
					limit 1) listed))
		), accepted as (` + insertNewWears + `
			on conflict (user_id, wear_id) do update
			set version = excluded.version, worn_at = excluded.worn_at, occasion = excluded.occasion,
				items = excluded.items, weather = excluded.weather, item_ids = excluded.item_ids
			where excluded.version >= stored.version
			returning user_id, wear_id, worn_at, occasion, item_ids
		)` + insertWornItems + ` from accepted on conflict do nothing`
)

// storeWears queues one statement, for as many of the leading updates as fit in maxStatementBytes.
func storeWears(db processors.Pipeline, sql string, updates []update) (storedCount int, err error) {
	count := len(updates)
	if count == 0 {
		return 0, nil
	}
	wornAt, occasions := make([]*time.Time, count), make([]*string, count)
	items, weather := make([][]byte, count), make([][]byte, count)
	first, last, itemIDs := make([]int32, count), make([]int32, count), [][16]byte{}
	byteCount := 0
	for i, u := range updates {
		first[i] = int32(len(itemIDs) + 1)
		if wear := u.wear; wear != nil {
			wornAt[i], occasions[i] = &wear.WornAt, &wear.Occasion
			var errs [2]error
			items[i], errs[0] = json.Marshal(wear.Items)
			weather[i], errs[1] = json.Marshal(wear.Weather)
			if err := errors.Join(errs[:]...); err != nil {
				return 0, err
			}
			for _, item := range wear.Items {
				itemIDs = append(itemIDs, item.ID)
			}
		}
		last[i] = int32(len(itemIDs))
		byteCount += len(items[i])
		if byteCount > maxStatementBytes {
			count = i + 1
			break
		}
	}
	db.Queue(sql, append(buildKeyColumns(updates[:count]), wornAt[:count], occasions[:count], items[:count], weather[:count], first[:count], last[:count], itemIDs)...)
	return count, nil
}
