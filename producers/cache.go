package producers

import (
	"context"
	"maps"
	"slices"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

type rowKey struct {
	table  string
	userID string
	id     schemas.ID
}

// storedRow has a nil state if the row does not exist.
type storedRow struct {
	version int64
	isLive  bool
	state   []byte
}

type keyedRow struct {
	rowKey
	storedRow
}

// rowCache holds the rows of one transaction, so that requests of one user see each other's changes.
type rowCache struct {
	rows map[rowKey]storedRow
	// keysToLoad has the run that last requested each key, so that a run is charged for a key only once.
	keysToLoad  map[rowKey]*TxContext
	changedKeys map[rowKey]bool
	// largeRowBytes is the size of each user's loaded rows that exceed estimatedRowBytes.
	largeRowBytes map[string]int
	// loadErr is the error of a failed load, after which rows is incomplete and the transaction must be rolled back.
	loadErr error
}

func newRowCache() *rowCache {
	return &rowCache{rows: map[rowKey]storedRow{}, keysToLoad: map[rowKey]*TxContext{}, changedKeys: map[rowKey]bool{}, largeRowBytes: map[string]int{}}
}

func (c *rowCache) putRow(key rowKey, row storedRow) {
	c.rows[key], c.changedKeys[key] = row, true
	delete(c.keysToLoad, key)
}

// loadRows reads keysToLoad with one query for each table, in one round trip with whatever db has queued.
func (c *rowCache) loadRows(ctx context.Context, db postgres.Pipeline) error {
	if c.loadErr != nil {
		return c.loadErr
	}
	for table, keys := range groupByTable(c.keysToLoad) {
		c.queueSelect(db, table, keys)
	}
	clear(c.keysToLoad)
	c.loadErr = db.Flush(ctx)
	return c.loadErr
}

func (c *rowCache) queueSelect(db postgres.Pipeline, table string, keys []rowKey) {
	for _, key := range keys {
		c.rows[key] = storedRow{}
	}
	var index int
	var row storedRow
	db.Queue(`
		select requested.n - 1, stored.version, stored.state
		from unnest($1::text[], $2::uuid[]) with ordinality requested (user_id, id, n),
		lateral (select * from `+table+` where user_id = requested.user_id and id = requested.id limit 1) stored`,
		extractUserIDs(keys), extractIDs(keys),
	).Query(postgres.ForEach([]any{&index, &row.version, &row.state}, func() error {
		if len(row.state) > estimatedRowBytes {
			c.largeRowBytes[keys[index].userID] += len(row.state)
		}
		c.rows[keys[index]], row = row, storedRow{}
		return nil
	}))
}

// queueChangedRows queues one statement for each table that has changed rows, or more for a large request.
func (c *rowCache) queueChangedRows(ctx context.Context, db postgres.Pipeline) error {
	keysByTable := groupByTable(c.changedKeys)
	for _, table := range slices.Sorted(maps.Keys(keysByTable)) {
		getByteCount := func(key *rowKey) int { return len(c.rows[*key].state) }
		if err := queueInChunks(ctx, db, keysByTable[table], getByteCount, func(keys []rowKey) { c.queueUpsert(db, table, keys) }); err != nil {
			return err
		}
	}
	return nil
}

func (c *rowCache) queueUpsert(db postgres.Pipeline, table string, keys []rowKey) {
	db.Queue(`
		insert into `+table+` (user_id, id, version, live, state)
		select * from unnest($1::text[], $2::uuid[], $3::bigint[], $4::boolean[], $5::json[])
		on conflict (user_id, id) do update set version = excluded.version, live = excluded.live, state = excluded.state`,
		extractUserIDs(keys), extractIDs(keys),
		column.Extract(keys, func(key *rowKey) int64 { return c.rows[*key].version }),
		column.Extract(keys, func(key *rowKey) bool { return c.rows[*key].isLive }),
		column.Extract(keys, func(key *rowKey) []byte { return c.rows[*key].state }))
}

func groupByTable[Value any](keys map[rowKey]Value) map[string][]rowKey {
	keysByTable := map[string][]rowKey{}
	for key := range keys {
		keysByTable[key.table] = append(keysByTable[key.table], key)
	}
	return keysByTable
}

func extractUserIDs(keys []rowKey) []string {
	return column.Extract(keys, func(key *rowKey) string { return key.userID })
}

func extractIDs(keys []rowKey) [][16]byte {
	return column.Extract(keys, func(key *rowKey) [16]byte { return key.id })
}
