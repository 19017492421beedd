package gaps

import (
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Restore queues the insertion of an announcement that Kafka holds and the database has lost, with its log entry,
// so that it is not published again.
func Restore(db postgres.Pipeline, event schemas.Event) {
	gap, isGap := event.State().(*schemas.Gap)
	if !isGap {
		return
	}
	meta := event.Meta()
	db.Queue(`
		insert into gaps.announced as stored (user_id, category, version, state, changed_at) values ($1, $2, $3, $4, $5)
		on conflict (user_id, category) do update set version = excluded.version, state = excluded.state, changed_at = excluded.changed_at
		where excluded.version > stored.version`, meta.UserID, gap.Category, meta.AggregateVersion, gap, meta.OccurredAt)
	if meta.Snapshot {
		return
	}
	change := classifyTransition(schemas.Gap{}, *gap)
	if _, isUpdate := event.(*schemas.WardrobeGapUpdated); isUpdate {
		change = changeUpdated
	}
	db.Queue(`
		insert into gaps.log (user_id, category, version, change, status, reason, priority, explanation, causation_id, at)
		values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) on conflict do nothing`,
		meta.UserID, gap.Category, meta.AggregateVersion, change, gap.Status, gap.Reason, gap.Priority, gap.Explanation, meta.CausationID, meta.OccurredAt)
}
