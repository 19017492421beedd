package analytics

import (
	"maps"
	"slices"

	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/processors"
)

// saveChanges queues the batch's changes, and omits the statements that would have no rows.
func saveChanges(db processors.Pipeline, state *batchState) {
	saveItems(db, state.items)
	saveFacts(db, state.changedFacts)
	saveCounters(db, state.deltas, state.isRecount)
}

func saveItems(db processors.Pipeline, entries map[aggregateKey]*itemEntry) {
	var deletedAddresses []rowAddress
	var updatedEntries []*itemEntry
	var upsertedKeys []aggregateKey
	for key, entry := range entries {
		switch {
		case entry.current == entry.stored:
		case entry.current == itemState{}:
			deletedAddresses = append(deletedAddresses, entry.address)
		case entry.address.Valid && entry.current.itemDescription == entry.stored.itemDescription:
			updatedEntries = append(updatedEntries, entry)
		default:
			upsertedKeys = append(upsertedKeys, key)
		}
	}
	if len(deletedAddresses) > 0 {
		db.Queue(`delete from analytics.items where ctid = any($1)`, deletedAddresses)
	}
	if len(updatedEntries) > 0 {
		db.Queue(`
			update analytics.items set version = new.version, wears = new.wears
			from unnest($1::tid[], $2::bigint[], $3::bigint[]) new (address, version, wears) where ctid = new.address`,
			column.Extract(updatedEntries, func(e **itemEntry) rowAddress { return (*e).address }),
			column.Extract(updatedEntries, func(e **itemEntry) int64 { return (*e).current.version }),
			column.Extract(updatedEntries, func(e **itemEntry) int64 { return (*e).current.wears }))
	}
	if len(upsertedKeys) > 0 {
		upsertItems(db, upsertedKeys, column.Extract(upsertedKeys, func(key *aggregateKey) itemState { return entries[*key].current }))
	}
}

func upsertItems(db processors.Pipeline, keys []aggregateKey, items []itemState) {
	db.Queue(`
		insert into analytics.items (user_id, item_id, version, wears, name, type, known_type, acquired_on, price, currency, added_at, retired_at)
		select * from unnest($1::text[], $2::uuid[], $3::bigint[], $4::bigint[], $5::text[], $6::text[], $7::text[], $8::text[],
			$9::text[]::numeric[], $10::text[], $11::timestamptz[], $12::timestamptz[])
		on conflict (user_id, item_id) do update set
			version = excluded.version, wears = excluded.wears, name = excluded.name, type = excluded.type,
			known_type = excluded.known_type, acquired_on = excluded.acquired_on, price = excluded.price, currency = excluded.currency,
			added_at = excluded.added_at, retired_at = excluded.retired_at`,
		extractUserIDs(keys), extractIDs(keys),
		column.Extract(items, func(i *itemState) int64 { return i.version }),
		column.Extract(items, func(i *itemState) int64 { return i.wears }),
		column.Extract(items, func(i *itemState) string { return i.name }),
		column.Extract(items, func(i *itemState) string { return i.typeName }),
		column.Extract(items, func(i *itemState) string { return i.knownType }),
		column.Extract(items, func(i *itemState) string { return i.acquiredOn }),
		column.Extract(items, func(i *itemState) zeronull.Text { return zeronull.Text(i.price) }),
		column.Extract(items, func(i *itemState) string { return i.currency }),
		column.Extract(items, func(i *itemState) zeronull.Timestamptz { return zeronull.Timestamptz(i.addedAt) }),
		column.Extract(items, func(i *itemState) zeronull.Timestamptz { return zeronull.Timestamptz(i.retiredAt) }))
}

func saveFacts(db processors.Pipeline, changed map[aggregateKey]fact) {
	if len(changed) == 0 {
		return
	}
	keys := slices.Collect(maps.Keys(changed))
	facts := column.Extract(keys, func(key *aggregateKey) fact { return changed[*key] })
	// The item ids of all facts are sent as one array, of which each fact has a slice.
	itemIDs := [][16]byte{}
	ends := column.Extract(facts, func(f *fact) int32 {
		for _, id := range f.itemIDs {
			itemIDs = append(itemIDs, id)
		}
		return int32(len(itemIDs))
	})
	db.Queue(`
		insert into analytics.facts (user_id, kind, id, version, worn_at, rating, label, item_ids)
		select user_id, kind, id, version, worn_at, rating, label, ($10::uuid[])[last - length + 1:last]
		from unnest($1::text[], $2::text[], $3::uuid[], $4::bigint[], $5::timestamptz[], $6::integer[], $7::text[], $8::integer[], $9::integer[])
			new (user_id, kind, id, version, worn_at, rating, label, length, last)
		on conflict (user_id, kind, id) do update set
			version = excluded.version, worn_at = excluded.worn_at, rating = excluded.rating, label = excluded.label, item_ids = excluded.item_ids`,
		extractUserIDs(keys), extractKinds(keys), extractIDs(keys),
		column.Extract(facts, func(f *fact) int64 { return f.version }),
		column.Extract(facts, func(f *fact) zeronull.Timestamptz { return zeronull.Timestamptz(f.wornAt) }),
		column.Extract(facts, func(f *fact) int { return f.rating }),
		column.Extract(facts, func(f *fact) string { return f.label }),
		column.Extract(facts, func(f *fact) int { return len(f.itemIDs) }),
		ends, itemIDs)
}

// saveCounters also deletes the counters that reach zero. Only a decremented one can, unless a recount is repairing a negative one.
func saveCounters(db processors.Pipeline, deltas counterDeltas, isRecount bool) {
	var changed, deleteCandidates []counterKey
	var counts []int64
	var amounts []string
	for mapKey, delta := range deltas {
		amount := "0"
		if !delta.amount.IsZero() {
			amount = delta.amount.String()
		} else if delta.count == 0 {
			continue
		}
		changed, counts, amounts = append(changed, mapKey), append(counts, delta.count), append(amounts, amount)
		if isRecount || delta.count < 0 || delta.amount.IsNegative() {
			deleteCandidates = append(deleteCandidates, mapKey)
		}
	}
	if len(changed) > 0 {
		db.Queue(`
			insert into analytics.tallies as t (user_id, figure, key, count, amount)
			select * from unnest($1::text[], $2::text[], $3::text[], $4::bigint[], $5::text[]::numeric[])
			on conflict (user_id, figure, key) do update set count = t.count + excluded.count, amount = t.amount + excluded.amount`,
			append(buildKeyColumns(changed), counts, amounts)...)
	}
	if len(deleteCandidates) > 0 {
		db.Queue(`
			delete from analytics.tallies where ctid = any(array(
				select emptied.ctid from unnest($1::text[], $2::text[], $3::text[]) candidates (user_id, figure, key),
				lateral (
					select ctid from analytics.tallies
					where (user_id, figure, key) = (candidates.user_id, candidates.figure, candidates.key) and count = 0 and amount = 0 limit 1) emptied))`,
			buildKeyColumns(deleteCandidates)...)
	}
}

func buildKeyColumns(keys []counterKey) []any {
	return []any{
		column.Extract(keys, func(k *counterKey) string { return k.userID }),
		column.Extract(keys, func(k *counterKey) string { return k.figure }),
		column.Extract(keys, func(k *counterKey) string { return k.key }),
	}
}
