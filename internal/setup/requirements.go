// Package setup checks that `outfitguru setup` has prepared a database for this release and this configuration.
package setup

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// Requirements describes what a process expects of its database.
type Requirements struct {
	// Modules must be fully migrated. Each has a Postgres schema of the same name.
	Modules []module.Module
	// Catalog has the event types whose schema ids must be stored.
	Catalog *schemas.Catalog
	// Prefix must equal the stored topic prefix.
	Prefix string
}

// OpenOutbox checks every requirement, and returns the outbox's writer.
func (r Requirements) OpenOutbox(ctx context.Context, pool *pgxpool.Pool) (outbox.Writer, error) {
	if err := r.CheckMigrations(ctx, pool); err != nil {
		return outbox.Writer{}, err
	}
	writer, err := outbox.Open(ctx, pool, r.Catalog)
	if err != nil {
		return writer, err
	}
	return writer, r.CheckPrefix(writer.Prefix)
}

// CheckMigrations returns [postgres.ErrNotSetUp] if a migration is missing. Any other error takes precedence, so that
// a database from a later release is never reported as one that needs migrating.
func (r Requirements) CheckMigrations(ctx context.Context, pool *pgxpool.Pool) error {
	if err := postgres.CheckEncoding(ctx, pool); err != nil {
		return err
	}
	var notSetUpErr error
	for _, m := range r.Modules {
		if err := postgres.CheckMigrations(ctx, pool, m.Name, m.Migrations); errors.Is(err, postgres.ErrNotSetUp) {
			notSetUpErr = err
		} else if err != nil {
			return err
		}
	}
	return notSetUpErr
}

// CheckPrefix returns an error unless storedPrefix equals r.Prefix.
func (r Requirements) CheckPrefix(storedPrefix string) error {
	if storedPrefix != r.Prefix {
		return fmt.Errorf("this database was set up with the topic prefix %q, not %q: set --topic-prefix", storedPrefix, r.Prefix)
	}
	return nil
}
