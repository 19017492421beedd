package preferences

import (
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Restore queues the insertion of an announcement that Kafka holds and the database has lost, so that it is not published again.
func Restore(db postgres.Pipeline, event schemas.Event) {
	p, isPreference := event.State().(*schemas.Preference)
	if !isPreference {
		return
	}
	db.Queue(`
		insert into preferences.announced as stored (user_id, kind, subject, version, score, confidence, evidence_count, stated, strong_dislike)
		values ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		on conflict (user_id, kind, subject) do update set (version, score, confidence, evidence_count, stated, strong_dislike) =
			(excluded.version, excluded.score, excluded.confidence, excluded.evidence_count, excluded.stated, excluded.strong_dislike)
		where excluded.version > stored.version`,
		event.Meta().UserID, p.Kind, p.Subject, event.Meta().AggregateVersion, p.Score, p.Confidence, p.EvidenceCount, p.Stated, p.StrongDislike)
}
