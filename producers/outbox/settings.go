package outbox

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// ErrNotSetUp means that `outfitguru setup` has not been run for this release.
var ErrNotSetUp = postgres.ErrNotSetUp

// Open returns a writer with the prefix and the schema ids that setup stored.
func Open(ctx context.Context, pool *pgxpool.Pool, catalog *schemas.Catalog) (Writer, error) {
	writer := Writer{Encoder: schemas.Encoder{Catalog: catalog, SchemaIDs: map[string]int{}}}
	var ids map[string]int
	err := pool.QueryRow(ctx, `
		select prefix, (select json_object_agg(type || '.' || version, id) from outbox.schemas) from outbox.settings`,
	).Scan(&writer.Prefix, &ids)
	if errors.Is(err, pgx.ErrNoRows) || postgres.Code(err) == postgres.UndefinedTable {
		return writer, ErrNotSetUp
	} else if err != nil {
		return writer, err
	}
	for _, eventType := range catalog.EventTypes() {
		id, found := ids[fmt.Sprint(eventType.Name, ".", len(eventType.Versions))]
		if !found {
			return writer, ErrNotSetUp
		}
		writer.Encoder.SchemaIDs[eventType.Name] = id
	}
	return writer, nil
}

// SetPrefix stores the topics' prefix, unless there is one already, and returns the one that is stored.
func SetPrefix(ctx context.Context, pool *pgxpool.Pool, prefix string) (stored string, err error) {
	err = postgres.ExecReturning(ctx, pool, `
		insert into outbox.settings as s (prefix) values ($1)
		on conflict (one) do update set prefix = s.prefix returning prefix`, prefix).Scan(&stored)
	return stored, err
}

// SelectPrunedThrough queues a query for the time up to which pruning may have deleted rows: the Unix epoch if it has deleted none.
func SelectPrunedThrough(db postgres.Queuer, into *time.Time) {
	db.Queue(`select pruned_through from outbox.settings`).QueryRow(postgres.ScanInto(into))
}
