package outbox

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// Schemas is the copy of the registry's ids that Postgres holds.
type Schemas struct{ Pool *pgxpool.Pool }

// Store records the original id of one version of an event type. It never changes, since stored events are written with it.
func (s Schemas) Store(ctx context.Context, eventType *schemas.EventType, version, id int) error {
	_, err := postgres.Exec(ctx, s.Pool, `insert into outbox.schemas values ($1, $2, $3, $4) on conflict do nothing`,
		id, eventType.Name, version, eventType.Versions[version-1])
	if err != nil {
		return err
	}
	var isStored bool
	err = s.Pool.QueryRow(ctx, `select exists (select from outbox.schemas where (id, type, version) = ($1, $2, $3))`,
		id, eventType.Name, version).Scan(&isStored)
	if err == nil && !isStored {
		return fmt.Errorf("the registry gives version %d of %s the id %d, which is not what stored events use: was the registry reset?", version, eventType.Name, id)
	}
	return err
}

// Schema implements [schemas.Source], for current and replaced ids.
func (s Schemas) Schema(ctx context.Context, id int) (text string, err error) {
	err = s.Pool.QueryRow(ctx, `
		select schema from outbox.schemas where id = coalesce((select original_id from outbox.schema_aliases where id = $1), $1)`, id).Scan(&text)
	if errors.Is(err, pgx.ErrNoRows) {
		return "", schemas.ErrNoSuchSchema
	}
	return text, err
}

// List returns every schema with its current id, ordered by event type and version.
func (s Schemas) List(ctx context.Context) ([]registry.Entry, error) {
	rows, _ := s.Pool.Query(ctx, `
		select coalesce(a.current_id, s.id), s.type, s.version, s.schema,
			array(select id from outbox.schema_aliases where original_id = s.id and id <> current_id order by id)
		from outbox.schemas s left join outbox.schema_aliases a on a.id = s.id order by s.type, s.version`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[registry.Entry])
}
