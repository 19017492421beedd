package outbox

import (
	"bytes"
	"context"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// valueWithCurrentIDSQL is an SQL expression for the column value, with a replaced schema id changed to the current one.
// Inserts apply it because running processes cache the original ids and Debezium reads rows as inserted. The relay
// applies it for rows that were pending at the replacement. Its subqueries run once for each statement.
const valueWithCurrentIDSQL = `coalesce(overlay(value placing
	(select array_agg(int4send(current_id) order by id) from outbox.schema_aliases)[
		array_position((select array_agg(int4send(id) order by id) from outbox.schema_aliases), substring(value from 2 for 4))]
	from 2 for 4), value)`

// SetCurrentIDs makes the entries' ids those that events are published with, in one transaction.
func (s Schemas) SetCurrentIDs(ctx context.Context, entries []registry.Entry) error {
	return postgres.Transact(ctx, s.Pool, func(tx *postgres.Tx) error {
		for _, entry := range entries {
			tx.Queue(`
				insert into outbox.schema_aliases (id, original_id, current_id)
				select unnest(array[id, $3]), id, $3 from outbox.schemas where (type, version) = ($1, $2) and id <> $3
				on conflict do nothing`, entry.TypeName, entry.Version, entry.ID)
			tx.Queue(`
				update outbox.schema_aliases set current_id = $3, replaced_at = now()
				where original_id = (select id from outbox.schemas where (type, version) = ($1, $2)) and current_id <> $3`,
				entry.TypeName, entry.Version, entry.ID)
		}
		return nil
	})
}

// GetReplacementTime returns when a schema id was last replaced, or nil if none ever was.
func (s Schemas) GetReplacementTime(ctx context.Context) (replacedAt *time.Time, err error) {
	err = s.Pool.QueryRow(ctx, `select max(replaced_at) from outbox.schema_aliases`).Scan(&replacedAt)
	return replacedAt, err
}

// SchemaAliases maps each id of a schema whose id was replaced to the original one.
type SchemaAliases map[int]int

// LoadAliases returns every alias.
func (s Schemas) LoadAliases(ctx context.Context) (aliases SchemaAliases, err error) {
	err = s.Pool.QueryRow(ctx, `select json_object_agg(id, original_id) from outbox.schema_aliases`).Scan(&aliases)
	return aliases, err
}

// AreEquivalent reports whether two record values are equal, or differ only in which id of one schema they carry.
func (aliases SchemaAliases) AreEquivalent(a, b []byte) bool {
	firstID, firstBody, firstErr := schemas.Unframe(a)
	secondID, secondBody, secondErr := schemas.Unframe(b)
	if firstErr != nil || secondErr != nil || aliases[firstID] == 0 {
		return bytes.Equal(a, b)
	}
	return aliases[firstID] == aliases[secondID] && bytes.Equal(firstBody, secondBody)
}
