package verify

import (
	"context"
	"time"

	"github.com/outfitguru/outfitguru/ops/action"
)

// repairTimes holds the start time of the latest repair of each scope. A repair covers the events committed before it.
type repairTimes map[action.RepairScope]time.Time

func (a *audit) loadRepairTimes(ctx context.Context) (err error) {
	a.repairTimes, err = a.Actions.LoadRepairTimes(ctx)
	return err
}

func (r repairTimes) isCoveredByRecovery(createdAt time.Time) bool {
	return createdAt.Before(r[action.RepairScope{}])
}

// isCoveredByRebuild is also true for an event that a recovery covers.
func (r repairTimes) isCoveredByRebuild(processor, userID string, createdAt time.Time) bool {
	return r.isCoveredByRecovery(createdAt) || createdAt.Before(r[action.RepairScope{Processor: processor}]) ||
		createdAt.Before(r[action.RepairScope{Processor: processor, UserID: userID}])
}
