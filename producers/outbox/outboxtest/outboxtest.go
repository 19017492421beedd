// Package outboxtest gives tests an outbox that needs no registry.
package outboxtest

import (
	"errors"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// Setup creates the outbox, and stores schema ids for the default catalog.
func Setup(t testing.TB, pool *pgxpool.Pool, prefix string) outbox.Writer {
	t.Helper()
	ctx := t.Context()
	migrateErr := postgres.Migrate(ctx, pool, outbox.Module.Name, outbox.Module.Migrations)
	_, err := outbox.SetPrefix(ctx, pool, prefix)
	for index, eventType := range schemas.DefaultCatalog.EventTypes() {
		err = errors.Join(err, outbox.Schemas{Pool: pool}.Store(ctx, eventType, len(eventType.Versions), index+1))
	}
	writer, openErr := outbox.Open(ctx, pool, schemas.DefaultCatalog)
	if err := errors.Join(migrateErr, err, openErr); err != nil {
		t.Fatal(err)
	}
	return writer
}

// EventsAfter decodes the rows whose id is above afterID, and returns the last id too.
func EventsAfter(t testing.TB, pool *pgxpool.Pool, afterID int64) (events []schemas.Event, lastID int64) {
	t.Helper()
	rows, _ := pool.Query(t.Context(), `select id, value from outbox.events where id > $1 order by id`, afterID)
	stored, err := pgx.CollectRows(rows, pgx.RowToStructByNameLax[outbox.Row])
	if err != nil {
		t.Fatal(err)
	}
	decoder := schemas.NewDecoder(schemas.DefaultCatalog, outbox.Schemas{Pool: pool})
	for _, row := range stored {
		event, err := decoder.Decode(t.Context(), row.Value)
		if err != nil {
			t.Fatal(err)
		}
		events, afterID = append(events, event), row.ID
	}
	return events, afterID
}
