package producers

import (
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
)

// queueInsertPreviousStates stores rows as they were before writes that may conflict with lost events. From them, a
// [Restoration] can tell which fields those writes changed.
func queueInsertPreviousStates(db postgres.Pipeline, states []keyedRow) {
	if len(states) == 0 {
		return
	}
	db.Queue(`
		insert into writes.previous_states (user_id, table_name, id, version, state)
		select * from unnest($1::text[], $2::text[], $3::uuid[], $4::bigint[], $5::json[]) on conflict do nothing`,
		column.Extract(states, func(s *keyedRow) string { return s.userID }),
		column.Extract(states, func(s *keyedRow) string { return s.table }),
		column.Extract(states, func(s *keyedRow) [16]byte { return s.id }),
		column.Extract(states, func(s *keyedRow) int64 { return s.version }),
		column.Extract(states, func(s *keyedRow) []byte { return s.state }))
}

// queueLoadPreviousStates queues a query for at most two previous states of each row, in version order: its earliest, and
// the one at the element of versions with the same index as its id. The next flush fills in the result.
func queueLoadPreviousStates(db postgres.Pipeline, userID string, ids [][16]byte, versions []int64) map[rowKey][]storedRow {
	states := map[rowKey][]storedRow{}
	key := rowKey{userID: userID}
	var row storedRow
	db.Queue(`
		select table_name, id, version, state from writes.previous_states p where user_id = $1 and id = any($2) and (
			(id, version) in (select * from unnest($2::uuid[], $3::bigint[]))
			or version = (select min(version) from writes.previous_states where user_id = $1 and table_name = p.table_name and id = p.id))
		order by version`, userID, ids, versions,
	).Query(postgres.ForEach([]any{&key.table, &key.id, &row.version, &row.state}, func() error {
		states[key], row = append(states[key], row), storedRow{}
		return nil
	}))
	return states
}

// findState returns the state at a version, or nil.
func findState(rows []storedRow, version int64) []byte {
	for _, row := range rows {
		if row.version == version {
			return row.state
		}
	}
	return nil
}

func queueErasePreviousStates(db postgres.Pipeline, userID string) {
	db.Queue(`delete from writes.previous_states where user_id = $1`, userID)
}

// DeletePreviousStates queues the deletion of all previous states. Call it once Kafka is known to hold no lost event.
func DeletePreviousStates(db postgres.Pipeline) { db.Queue(`delete from writes.previous_states`) }
