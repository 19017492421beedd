package action

import (
	"context"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// RepairScope is a rebuild's processor and user; UserID is empty for all users. Both are empty for a recovery.
type RepairScope struct{ Processor, UserID string }

// LoadRepairTimes returns the start time of the latest successful repair of each scope. It counts rebuilds,
// and recoveries that backfilled events, but no dry run.
func (l *Log) LoadRepairTimes(ctx context.Context) (map[RepairScope]time.Time, error) {
	startTimes := map[RepairScope]time.Time{}
	var scope RepairScope
	var startedAt time.Time
	rows, _ := l.system.Pool.Query(ctx, `
		select coalesce(request ->> 'processor', ''), coalesce(request ->> 'userId', ''), max(started_at) from ops.actions
		where (name = 'rebuild' or name = 'recover' and (result ->> 'backfilled')::bigint > 0)
			and finished_at is not null and error = '' and not request @> '{"dryRun": true}'
		group by 1, 2`)
	return startTimes, postgres.ForEach([]any{&scope.Processor, &scope.UserID, &startedAt}, func() error {
		startTimes[scope] = startedAt
		return nil
	})(rows)
}
