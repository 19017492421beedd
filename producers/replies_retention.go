package producers

import (
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// PruneResponses queues the deletion of up to limit stored responses that are older than maxAge. It skips locked rows.
func PruneResponses(db postgres.Queuer, maxAge time.Duration, limit int, deletedCount *int64) {
	postgres.QueueDeleteOlder(db, "writes.replies", "created_at", maxAge, limit, deletedCount)
}

// ExportResponses queues a query that visits each of the user's stored responses as JSON, oldest first.
func ExportResponses(db postgres.Queuer, userID string, visit func(reply []byte) error) {
	db.Queue(`
		select row_to_json(reply) from (
			select created_at, status, convert_from(body, 'UTF8')::json as body from writes.replies
			where user_id = $1 and fingerprint is not null order by created_at) reply`, userID,
	).Query(postgres.ForEachValue(visit))
}
