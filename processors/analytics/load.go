package analytics

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
	"github.com/shopspring/decimal"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors"
)

// rowAddress is a row's ctid, which locates it without an index. It is valid while the row's user is locked.
type rowAddress = pgtype.TID

const (
	selectItems = `
		select user_id, item_id, ctid, version, wears, name, type, known_type, acquired_on, coalesce(price::text, ''), currency,
			added_at, retired_at
		from analytics.items`
	selectFacts = `select user_id, kind, id, version, worn_at, item_ids, rating, label from analytics.facts`
)

// loadReferencedRows reads the updates' aggregates, the items of their wears and their users' time zones.
func loadReferencedRows(ctx context.Context, db processors.Pipeline, state *batchState, updates []update) error {
	facts := make(map[aggregateKey]bool, len(updates))
	for _, u := range updates {
		if u.kind == itemKind {
			state.getItem(u.aggregateKey)
		} else {
			facts[u.aggregateKey] = true
		}
		if u.kind == itemKind || u.kind == wearKind {
			facts[newProfileKey(u.userID)] = true
		}
		for _, id := range u.itemIDs {
			state.getItem(aggregateKey{u.userID, itemKind, id})
		}
	}
	if items := slices.Collect(maps.Keys(state.items)); len(items) > 0 {
		db.Queue(`
			select found.* from unnest($1::text[], $2::uuid[]) requested (owner, id),
			lateral (`+selectItems+` where user_id = requested.owner and item_id = requested.id limit 1) found`,
			extractUserIDs(items), extractIDs(items)).Query(scanItems(state))
	}
	queueLoadFacts(db, state, slices.Collect(maps.Keys(facts)))
	return db.Flush(ctx)
}

func queueLoadFacts(db processors.Pipeline, state *batchState, keys []aggregateKey) {
	db.Queue(`
		select found.* from unnest($1::text[], $2::text[], $3::uuid[]) requested (owner, kind, id),
		lateral (`+selectFacts+` where user_id = requested.owner and kind = requested.kind and id = requested.id limit 1) found`,
		extractUserIDs(keys), extractKinds(keys), extractIDs(keys)).Query(scanFacts(func(key aggregateKey, f fact) { state.facts[key] = f }))
}

// loadAndRecountUsers counts all of the users' facts, with updates applied. It starts from the negated stored counters,
// so that only differences are written. Wears are unlimited, so a fact that no update refers to is counted and discarded.
func loadAndRecountUsers(ctx context.Context, db processors.Pipeline, state *batchState, userIDs []string, updates []update) error {
	state.isRecount = true
	db.Queue(selectItems+` where user_id = any($1)`, userIDs).Query(scanItems(state))
	keys := column.Extract(userIDs, func(userID *string) aggregateKey { return newProfileKey(*userID) })
	for _, u := range updates {
		if u.kind != itemKind && u.kind != profileKind {
			keys = append(keys, u.aggregateKey)
		}
	}
	queueLoadFacts(db, state, keys)
	var mapKey counterKey
	var count int64
	var amount decimal.Decimal
	db.Queue(`select user_id, figure, key, -count, (-amount)::text from analytics.tallies where user_id = any($1)`, userIDs).
		Query(postgres.ForEach([]any{&mapKey.userID, &mapKey.figure, &mapKey.key, &count, &amount}, func() error {
			state.deltas[mapKey] = counter{count, amount}
			return nil
		}))
	db.Queue(selectFacts+` where user_id = any($1)`, userIDs).Query(func(rows pgx.Rows) error {
		state.beginRecount(updates) // the callbacks above have run
		return scanFacts(func(key aggregateKey, f fact) {
			if _, isCounted := state.facts[key]; !isCounted {
				state.countFact(key, f, 1)
			}
		})(rows)
	})
	return db.Flush(ctx)
}

func scanItems(state *batchState) func(pgx.Rows) error {
	key := aggregateKey{kind: itemKind}
	var address rowAddress
	var i itemState
	return postgres.ForEach([]any{
		&key.userID, (*[16]byte)(&key.id), &address, &i.version, &i.wears, &i.name, &i.typeName, &i.knownType, &i.acquiredOn, &i.price, &i.currency,
		(*zeronull.Timestamptz)(&i.addedAt), (*zeronull.Timestamptz)(&i.retiredAt),
	}, func() error {
		i.addedAt, i.retiredAt = i.addedAt.UTC(), i.retiredAt.UTC() // descriptions are compared with ==
		*state.getItem(key) = itemEntry{stored: i, current: i, address: address}
		return nil
	})
}

func scanFacts(visit func(aggregateKey, fact)) func(pgx.Rows) error {
	var key aggregateKey
	var f fact
	return postgres.ForEach([]any{
		&key.userID, &key.kind, (*[16]byte)(&key.id), &f.version, (*zeronull.Timestamptz)(&f.wornAt), &f.itemIDs, &f.rating, &f.label,
	}, func() error {
		visit(key, f)
		f = fact{}
		return nil
	})
}

func extractUserIDs(keys []aggregateKey) []string {
	return column.Extract(keys, func(s *aggregateKey) string { return s.userID })
}

func extractKinds(keys []aggregateKey) []string {
	return column.Extract(keys, func(s *aggregateKey) string { return s.kind })
}

func extractIDs(keys []aggregateKey) [][16]byte {
	return column.Extract(keys, func(s *aggregateKey) [16]byte { return s.id })
}
