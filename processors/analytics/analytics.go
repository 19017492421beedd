// Package analytics keeps figures on each user's wardrobe, and on all wardrobes together.
//
// Invariants:
//   - The highest version of each aggregate is stored. A user's counters are the sum of those versions' contributions.
//   - A higher version subtracts the stored one's contribution and adds its own, so its cost does not grow with history.
//   - A repair, or a new time zone, recounts the user from all of their stored rows.
//   - Triggers keep the overall figures equal to the sum of the users' rows. A full rebuild repairs changes that bypassed them.
package analytics

import (
	"context"
	"embed"
	"maps"
	"slices"

	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

// Processor consumes wardrobes, wears, feedback, time zones and gaps.
var Processor = processors.Processor{
	Name: "analytics",
	Topics: []schemas.Topic{
		schemas.ProfilesTopic, schemas.WardrobeTopic, schemas.WearsTopic, schemas.FeedbackTopic, schemas.GapsTopic,
	},
	Handler:    processors.Handle(extractUpdate, applyUpdates),
	Migrations: migrations,
	Tables:     []string{"analytics.items", "analytics.facts", "analytics.tallies"},
	Reconcile:  reconcileOverall,
	Converges:  true,
}

// recountChunkSize is how many users' items and counters are in memory at once during a recount.
const recountChunkSize = 20

func applyUpdates(ctx context.Context, batch *processors.Batch, updates []update) error {
	if len(batch.Rebuilt) > 0 { // these users have no stored rows
		state := newBatchState(len(updates))
		state.beginRecount(updates)
		return saveRecount(batch, state)
	}
	incremental := newBatchState(len(updates))
	if err := loadReferencedRows(ctx, batch, incremental, updates); err != nil {
		return err
	}
	incrementalUpdates, recountUpdates := incremental.partitionUpdates(updates, batch.RecountUserIDs)
	if err := incremental.applyIncrementally(incrementalUpdates); err != nil {
		return err
	}
	saveChanges(batch, incremental)

	for userIDs := range slices.Chunk(slices.Sorted(maps.Keys(recountUpdates)), recountChunkSize) {
		var userUpdates []update
		for _, userID := range userIDs {
			userUpdates = append(userUpdates, recountUpdates[userID]...)
		}
		recounted := newBatchState(len(userUpdates))
		if err := loadAndRecountUsers(ctx, batch, recounted, userIDs, userUpdates); err != nil {
			return err
		}
		if err := saveRecount(batch, recounted); err != nil {
			return err
		}
	}
	return nil
}

func saveRecount(db processors.Pipeline, recounted *batchState) error {
	if err := recounted.finishRecount(); err != nil {
		return err
	}
	saveChanges(db, recounted)
	return nil
}
