package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/internal/userbatch"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxFailedUsers is the number of failed users at which a rebuild aborts.
const maxFailedUsers = 100

// ErrHandlerFailed is wrapped by the error of a rebuild that skipped some users.
var ErrHandlerFailed = errors.New("the handler fails for some users, whose state is unchanged")

// RebuildRequest selects the users whose state is recomputed.
type RebuildRequest struct {
	UserID string `json:"userId,omitempty" doc:"All users by default"`
	DryRun bool   `json:"dryRun,omitempty" doc:"Only find the users whose state is wrong"`
}

// RebuildResult counts the rebuilt users, and lists those that changed or failed.
type RebuildResult struct {
	Users        int      `json:"users"`
	Changed      int      `json:"changed" doc:"Users whose state differed. It may include users with unprocessed events"`
	ChangedUsers []string `json:"changedUsers" doc:"The ids of up to 1,000 of them"`
	FailedUsers  []string `json:"failedUsers,omitempty" doc:"Users for whom the handler failed"`
	Overall      bool     `json:"overallChanged,omitempty" doc:"The overall figures differed from the sum of the users' figures"`
}

// Rebuild recomputes a running processor's state from its publishers' snapshots, atomically for each user.
func (r *Repairer) Rebuild(processor string, request RebuildRequest) (action.Action[RebuildResult], error) {
	runner, err := r.FindRebuildableRunner(processor)
	kind := action.Kind{Name: "rebuild", IsBulk: true}
	return action.New(r.Actions, kind, action.WithTarget("processor", processor, request), func(ctx context.Context, progress *action.Progress) (RebuildResult, error) {
		total, err := producers.CountUsers(ctx, r.Pool, request.UserID)
		if err != nil {
			return RebuildResult{}, err
		}
		progress.Total.Store(total)
		return r.RebuildPopulation(ctx, runner, nil, request, progress)
	}), cmp.Or(err, ops.CheckUserID(request.UserID))
}

// RebuildPopulation is the work of [Repairer.Rebuild], without an action's record, for those of users that request selects.
// A nil population means every known user.
func (r *Repairer) RebuildPopulation(ctx context.Context, runner *processors.Runner, users userbatch.Population, request RebuildRequest, progress *action.Progress) (RebuildResult, error) {
	isFull := users == nil && request.UserID == ""
	if users == nil {
		users = userbatch.Writers.WithProcessorUsers(runner.Processor())
	}
	result := RebuildResult{ChangedUsers: []string{}}
	var startedAt time.Time
	if err := r.Pool.QueryRow(ctx, `select now()`).Scan(&startedAt); err != nil {
		return result, err
	}
	var mutex sync.Mutex
	var firstFailure error
	snapshot := r.newSnapshotReader(runner.Processor())
	owners := filterByTopics(r.WriteModules, runner.Processor().Topics)
	err := userbatch.ForEach(ctx, r.Pool, users, request.UserID, owners, func(ctx context.Context, batch []string) error {
		defer progress.Advance(len(batch))
		return userbatch.Bisect(ctx, batch, func(userIDs []string) error {
			changed, err := r.rebuildUsers(ctx, runner, userIDs, snapshot, request.DryRun)
			if err != nil {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			result.Users, result.Changed = result.Users+len(userIDs), result.Changed+len(changed)
			result.ChangedUsers = userbatch.TruncateUserIDs(append(result.ChangedUsers, changed...))
			return nil
		}, func(userID string, err error) error {
			if postgres.IsOutage(err) {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			firstFailure = cmp.Or(firstFailure, fmt.Errorf("%w, such as %q: %w", ErrHandlerFailed, userID, err))
			result.FailedUsers = append(result.FailedUsers, userID)
			if len(result.FailedUsers) >= maxFailedUsers {
				return firstFailure
			}
			return nil
		})
	})
	if err == nil && isFull {
		err = ops.RetryContention(ctx, func() (err error) {
			result.Overall, err = runner.Rebuilder.Reconcile(ctx, request.DryRun)
			return err
		})
	}
	err = cmp.Or(err, firstFailure)
	if err == nil && isFull && !request.DryRun {
		err = store.DeleteLostRanges(ctx, r.Pool, runner.Processor().Name, startedAt)
	}
	return result, err
}

// rebuildUsers rebuilds the users in one transaction, and then records which of their events the rebuild covers.
func (r *Repairer) rebuildUsers(ctx context.Context, runner *processors.Runner, userIDs []string, snapshot processors.Snapshot, dryRun bool) (changed []string, err error) {
	// The snapshot, which is read later, reflects every outbox row up to these ids.
	lastIDs, err := outbox.LoadLastIDs(ctx, r.Pool, userIDs, runner.Topics())
	if err != nil {
		return nil, err
	}
	changed, err = runner.Rebuilder.Rebuild(ctx, userIDs, snapshot, dryRun)
	if err != nil || dryRun || len(lastIDs) == 0 {
		return changed, err
	}
	return changed, ops.RetryContention(ctx, func() error {
		return postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error {
			store.QueueLockUsers(tx, runner.Processor().Name, slices.Collect(maps.Keys(lastIDs)))
			store.QueueSetRebuiltThrough(tx, runner.Processor().Name, lastIDs)
			return nil
		})
	})
}

// newSnapshotReader reads from the modules that publish to processor's topics. Generations cannot change during the read:
// an erasure needs the processor's lock on the user, which the rebuild holds.
func (r *Repairer) newSnapshotReader(processor processors.Processor) processors.Snapshot {
	modules := filterByTopics(slices.Concat(r.WriteModules, r.Emitters), processor.Topics)
	// The order of processor.Topics, as in a replay, lets a handler receive state before the events that depend on it.
	slices.SortStableFunc(modules, func(a, b module.Module) int {
		return slices.Index(processor.Topics, a.Topics[0]) - slices.Index(processor.Topics, b.Topics[0])
	})
	return func(ctx context.Context, db processors.Pipeline, userIDs []string, visit func([]schemas.Event) error) ([]schemas.Event, error) {
		generations, err := producers.LoadGenerations(ctx, db, userIDs)
		if err != nil {
			return nil, err
		}
		return userbatch.ReadSnapshot(ctx, r.Catalog, db, modules, userIDs, generations, visit)
	}
}
