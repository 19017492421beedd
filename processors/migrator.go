package processors

import (
	"context"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
)

// Migrator creates and updates a processor's tables.
type Migrator struct{ *instance }

// Migrate runs the runtime's migrations and the processor's, and registers the processor. It is idempotent.
func (m *Migrator) Migrate(ctx context.Context) error {
	pool, processor := m.config.DB, m.processor
	if err := postgres.Migrate(ctx, pool, store.ModuleName, store.Migrations); err != nil {
		return err
	}
	if processor.Migrations != nil {
		if err := postgres.Migrate(ctx, pool, processor.Name, processor.Migrations); err != nil {
			return err
		}
		owner := module.Module{Name: processor.Name, Migrations: processor.Migrations, Tables: processor.listUserTables()}
		if err := owner.CheckTables(ctx, pool); err != nil {
			return err
		}
	}
	if err := store.RegisterConsumer(ctx, pool, processor.Name); err != nil {
		return err
	}
	if processor.AnnouncedTable == "" {
		return nil
	}
	return store.InitializeAnnouncedCounts(ctx, pool, processor.Name, processor.AnnouncedTable)
}
