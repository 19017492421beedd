package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// SchemaRestoreResult reports what [App.RestoreSchemas] did.
type SchemaRestoreResult struct {
	// RestoredCount is the number of schemas that the registry had lost.
	RestoredCount int `json:"restored"`
	// Replaced lists the ids that this or an earlier restore replaced. The registry does not resolve them.
	Replaced []ReplacedSchemaID `json:"replaced"`
	// ReplacedAt is the time of the last replacement. Records with later timestamps carry current ids.
	ReplacedAt *time.Time `json:"replacedAt,omitempty"`
}

// ReplacedSchemaID is an id that older records carry, and the one that new records carry instead.
type ReplacedSchemaID struct {
	Type       string `json:"type"`
	Version    int    `json:"version"`
	PreviousID int    `json:"previousId"`
	CurrentID  int    `json:"currentId"`
}

// registerSchemas restores only what needs no confirmation, so a setup against the wrong registry changes no stored id.
func (a *App) registerSchemas(ctx context.Context) error {
	_, err := a.RestoreSchemas(ctx, func(string) error {
		return fmt.Errorf("%w: setup cannot restore the stored schema ids; run `outfitguru schemas restore`", registry.ErrReset)
	})
	return err
}

// RestoreSchemas makes the registry resolve every id that events are published with, and registers this release's
// schemas. See [registry.Client.Restore] for confirm.
func (a *App) RestoreSchemas(ctx context.Context, confirm func(question string) error) (result SchemaRestoreResult, err error) {
	if a.Registry == nil {
		return result, newMissingSettingError("registry-url")
	}
	store := outbox.Schemas{Pool: a.Pool}
	stored, err := store.List(ctx)
	if err != nil {
		return result, err
	}
	restored, err := a.Registry.Restore(ctx, a.Catalog, stored, a.Config.TopicPrefix, confirm)
	if err != nil {
		return result, err
	}
	if err := store.SetCurrentIDs(ctx, restored); err != nil {
		return result, err
	}
	if stored, err = store.List(ctx); err != nil {
		return result, err
	}
	if err := a.registerEventTypes(ctx, stored); err != nil {
		return result, err
	}

	result = SchemaRestoreResult{RestoredCount: len(restored), Replaced: []ReplacedSchemaID{}}
	for _, entry := range stored {
		for _, id := range entry.PreviousIDs {
			result.Replaced = append(result.Replaced, ReplacedSchemaID{entry.TypeName, entry.Version, id, entry.ID})
		}
	}
	if result.ReplacedAt, err = store.GetReplacementTime(ctx); err != nil {
		return result, err
	}
	return result, a.Registry.Verify(ctx, stored)
}

// registerEventTypes registers this release's schemas, and stores the ids of those that stored lacks.
func (a *App) registerEventTypes(ctx context.Context, stored []registry.Entry) error {
	for _, eventType := range a.Catalog.EventTypes() {
		ids, err := a.Registry.Register(ctx, eventType, a.Config.TopicPrefix, stored...)
		if err != nil {
			return err
		}
		for i, id := range ids {
			if slices.ContainsFunc(stored, func(entry registry.Entry) bool { return entry.ID == id }) {
				continue
			}
			if err := (outbox.Schemas{Pool: a.Pool}).Store(ctx, eventType, i+1, id); err != nil {
				return err
			}
		}
	}
	return nil
}
