package userbatch

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

// snapshotPageBytes is the size of the stored rows at which a snapshot's page ends.
const snapshotPageBytes = 3 << 20

// errSnapshotTooLarge makes [Bisect] split the users, so that only a large user's own lock is held for long.
var errSnapshotTooLarge = errors.New("the snapshot of several users exceeds one page")

// ReadSnapshot reads the users' current state and tombstones from modules, as complete events. It passes each full page
// to visit, and returns the remainder. It fails if the snapshot of more than one user fills a page.
func ReadSnapshot(ctx context.Context, catalog *schemas.Catalog, db postgres.Pipeline, modules []module.Module, userIDs []string, generations map[string]int64,
	visit func([]schemas.Event) error,
) (page []schemas.Event, err error) {
	now, pageBytes := producers.TruncateToMicroseconds(time.Now()), 0
	addToPage := func(events []schemas.Event, byteCount int) error {
		for _, event := range events {
			meta := event.Meta()
			meta.EventID, meta.EventType, meta.OccurredAt = schemas.NewID(), catalog.TypeOf(event).Name, now
			meta.Generation, meta.Snapshot = generations[meta.UserID], true
		}
		page, pageBytes = append(page, events...), pageBytes+byteCount
		switch {
		case pageBytes < snapshotPageBytes:
			return nil
		case len(userIDs) > 1:
			return errSnapshotTooLarge
		}
		fullPage := page
		page, pageBytes = nil, 0
		return visit(fullPage)
	}
	for _, publisher := range modules {
		if err := publisher.Snapshot(ctx, db, userIDs, addToPage); err != nil {
			return nil, fmt.Errorf("process the snapshot of %s: %w", publisher.Name, err)
		}
	}
	return page, nil
}
