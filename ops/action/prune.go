package action

import (
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// PruneRecords queues the deletion of up to limit records whose last heartbeat is older than maxAge. It skips locked rows.
func PruneRecords(db postgres.Queuer, maxAge time.Duration, limit int, deletedCount *int64) {
	postgres.QueueDeleteOlder(db, "ops.actions", "alive_at", maxAge, limit, deletedCount)
}
