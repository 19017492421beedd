package recovery

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops/internal/userbatch"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// rebuildProcessors updates derived state before the lost events are consumed again, so that consuming them emits no
// event twice. A processor that cannot be rebuilt is skipped, and only consumes them.
func (r *recoveryRun) rebuildProcessors(ctx context.Context, forAllUsers bool) error {
	var users userbatch.Population // nil means all
	if !forAllUsers {
		aheadUserIDs, err := r.findUsersWithInvalidGeneration(ctx)
		if err != nil {
			return err
		}
		users = userbatch.Population{outbox.ListLostRecordUserIDs, userbatch.NewListSource(aheadUserIDs)}
	}
	for _, runner := range r.Runners {
		name := runner.Processor().Name
		if !r.CanRebuild(name) {
			continue
		}
		_, err := r.Repair.RebuildPopulation(ctx, runner, users, repair.RebuildRequest{}, r.progress)
		if errors.Is(err, repair.ErrHandlerFailed) {
			r.result.Warnings = append(r.result.Warnings, fmt.Sprintf("Run `outfitguru rebuild %s` to see why %v", name, repair.ErrHandlerFailed))
		} else if err != nil {
			return err
		}
	}
	return nil
}

// findUsersWithInvalidGeneration returns, sorted, the users whose generation in some processor is above their real one.
// Another producer's record can cause that, and the processor then skips their events.
func (r *recoveryRun) findUsersWithInvalidGeneration(ctx context.Context) (userIDs []string, err error) {
	const pageSize = 2000
	for _, consumer := range r.ProcessorNames() {
		for afterUserID := ""; ; {
			page, err := store.ListRaisedGenerations(ctx, r.Pool, consumer, afterUserID, pageSize)
			if err != nil {
				return nil, err
			} else if len(page) == 0 {
				break
			}
			var generations map[string]int64
			err = postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) (err error) {
				generations, err = producers.LoadGenerations(ctx, tx, column.Extract(page, func(user *store.UserGeneration) string { return user.UserID }))
				return err
			})
			if err != nil {
				return nil, err
			}
			for _, user := range page {
				if user.Generation > generations[user.UserID] {
					userIDs = append(userIDs, user.UserID)
				}
			}
			afterUserID = page[len(page)-1].UserID
		}
	}
	slices.Sort(userIDs)
	return slices.Compact(userIDs), nil
}
