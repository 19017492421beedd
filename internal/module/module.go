// Package module describes a component that owns tables, so that migration, export, erasure and backfill iterate over a list.
package module

import (
	"context"
	"io/fs"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// SnapshotVisitor receives a bounded number of a snapshot's events, and the size of their stored rows. It may use the transaction.
type SnapshotVisitor = func(events []schemas.Event, byteCount int) error

// Module is a write module, a processor or a platform component.
type Module struct {
	Name string
	// Migrations has a directory "migrations" of goose files.
	Migrations fs.FS
	// Tables hold users' data, in rows that have a user_id. Export reads them all, and erasure clears them all.
	Tables []string
	// Topics are those that the module publishes to.
	Topics []schemas.Topic
	// Snapshot visits the users' current state and tombstones, as events that have only the user id,
	// aggregate id and version set in their envelopes. db must be in a transaction. It is nil for a module that publishes nothing.
	Snapshot func(ctx context.Context, db postgres.Pipeline, userIDs []string, visit SnapshotVisitor) error
	// Restore, for a processor that publishes, queues the statements that store one of its events that a restored database lacks.
	Restore func(db postgres.Pipeline, event schemas.Event)
}
