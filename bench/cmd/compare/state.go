package main

import (
	"slices"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/processors/preferences"
)

// A gap may open and resolve, or never open, depending on how events were batched.
const unresolvedGaps = `(select user_id, category, state::text from gaps.announced where state->>'status' <> 'resolved')`

func listOwnerRelations() (relations []string) {
	for _, owner := range app.Owners {
		relations = append(relations, owner.Tables...)
	}
	return relations
}

// listProcessorRelations lists the relations that must be equal when the processors were given the same events.
func listProcessorRelations() []string {
	relations := []string{unresolvedGaps}
	for _, processor := range app.Processors {
		relations = append(relations, processor.Tables...)
	}
	return relations
}

// listEndToEndRelations lists the relations that must be equal when the stacks were given the same requests.
// Batches announce only their net change, so it leaves out the versions of announcements, and gaps that have resolved.
// It also leaves out times that come from the server's clock.
func listEndToEndRelations() []string {
	return slices.Concat(listOwnerRelations(), history.Processor.Tables, preferences.Processor.Tables, []string{
		unresolvedGaps,
		`gaps.outings`,
		`(select user_id, id, version, uses, disliked, words, taste from gaps.items)`,
		`(select to_jsonb(i) - 'added_at' - 'retired_at', retired_at is null from analytics.items i)`,
		`(select * from analytics.facts where kind <> 'gap')`,
		`(select * from analytics.tallies where (figure, key) <> ('gaps', 'resolved'))`,
	})
}
