package recovery

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/ops/internal/userbatch"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// RecoverRequest selects how to treat the writes that followed a backup, and states what Kafka cannot show.
type RecoverRequest struct {
	DiscardLaterWrites bool `json:"discardLaterWrites,omitempty" doc:"Drop the writes that Kafka holds and the database lacks. They are restored by default"`
	DisownAll          bool `json:"disownAll,omitempty" doc:"Postgres was restored, and Kafka no longer holds what followed the backup"`
	DryRun             bool `json:"dryRun,omitempty" doc:"Only report what was lost"`
}

// RecoverResult reports what a recovery found and changed.
type RecoverResult struct {
	DamagedTopics []string `json:"damagedTopics" doc:"Topics that were lost, replaced or truncated"`
	LaterEvents   int64    `json:"laterEvents" doc:"Records that Kafka holds and the database lacks"`
	Restored      int      `json:"restored" doc:"Events that were restored to the database. Not counted in a dry run"`
	Merged        int      `json:"merged" doc:"Aggregates that were also changed after the restore. Not counted in a dry run"`
	Retried       int      `json:"retried" doc:"Requests that ran again after the restore, and now count once. Not counted in a dry run"`
	Rejected      int      `json:"rejected" doc:"Events that failed validation. Not counted in a dry run"`
	Disowned      int64    `json:"disowned" doc:"Users who move to a new generation. They keep their data, and their gap logs start again"`
	Erased        int      `json:"erased" doc:"Users who were erased after the backup, and so are erased again"`
	ErasedUsers   []string `json:"erasedUsers" doc:"The ids of up to 1,000 of them"`
	RevokedKeys   []string `json:"revokedKeys" doc:"API keys that were revoked after the backup, and so are revoked again, unless a running process has done that already"`
	Republished   int64    `json:"republished" doc:"Not counted in a dry run"`
	Backfilled    int64    `json:"backfilled" doc:"Not counted in a dry run"`
	Warnings      []string `json:"warnings"`
}

// recoveryRun is one run of [Recoverer.Recover].
type recoveryRun struct {
	*Recoverer
	request  RecoverRequest
	progress *action.Progress
	writer   outbox.Writer
	damage   divergence.DamageReport

	mutex  sync.Mutex // guards result while users are recovered
	result RecoverResult
}

// Recover reconciles the database, the topics and the processors after Postgres was restored or Kafka was lost.
//
// Invariants:
//   - The API accepts writes throughout. The relay and the processors are halted until the last transaction.
//   - A user's lost events get their outbox rows in the transaction that applies them, so none is applied twice.
//   - The state on which it bases its decisions is kept until the last transaction, so a killed recovery can be run again.
//   - A user's generation rises only if subscribers may hold data that the database will not have.
func (r *Recoverer) Recover(request RecoverRequest) action.Action[RecoverResult] {
	kind := action.Kind{Name: "recover"}
	if !request.DryRun {
		// The first of two recoveries to finish would resume the relay and the processors while the other still runs.
		kind.ExclusiveAs = "a recovery"
	}
	return action.New(r.Actions, kind, request, func(ctx context.Context, progress *action.Progress) (RecoverResult, error) {
		run := &recoveryRun{Recoverer: r, request: request, progress: progress, result: RecoverResult{ErasedUsers: []string{}, RevokedKeys: []string{}, Warnings: []string{}}}
		err := run.runSteps(ctx)
		return run.result, err
	})
}

func (r *recoveryRun) runSteps(ctx context.Context) error {
	topicIDs, err := r.ReadTopicIDs(ctx) // first, so that nothing is halted if Kafka is unreachable
	if err == nil && !r.request.DryRun {
		topicIDs, err = r.haltAndCreateTopics(ctx, topicIDs)
	}
	if err != nil {
		return err
	}
	if r.damage, err = r.Divergence.AssessDamage(ctx, topicIDs); err != nil {
		return err
	}
	r.result.DamagedTopics = r.damage.DamagedTopics
	revokedKeys, err := r.Revocations.Reconcile(ctx, r.request.DryRun)
	if err != nil {
		return err
	}
	r.result.RevokedKeys = append(r.result.RevokedKeys, revokedKeys...)
	if err := r.collectLostRecords(ctx); err != nil {
		return err
	}
	// If records that followed the backup are missing, subscribers may hold unrecoverable writes of any user.
	isDamaged := len(r.damage.DamagedTopics) > 0
	rollsBackAll := r.request.DisownAll || r.damage.MayLackLaterRecords && r.damage.IsRestored
	if rollsBackAll {
		r.result.Warnings = append(r.result.Warnings, "Kafka may not hold every erasure that followed the backup: repeat those from your own records")
	} else if r.damage.MayLackLaterRecords {
		r.result.Warnings = append(r.result.Warnings, "If Postgres was restored as well, run `outfitguru recover --disown-all`")
	}

	if !r.request.DryRun {
		err = r.recoverUsers(ctx)
	}
	if err == nil && rollsBackAll {
		err = r.rollBackAllUsers(ctx)
	}
	if err != nil || r.request.DryRun {
		return err
	}
	// After a restore or a failover alone, only the users with lost events need work. Otherwise anything may be missing.
	affectsOnlyLostUsers := !isDamaged && (r.damage.IsRestored || r.damage.Check.IsInvalidated)
	if err := r.rebuildProcessors(ctx, rollsBackAll || !affectsOnlyLostUsers); err != nil {
		return err
	}
	if !affectsOnlyLostUsers && !rollsBackAll {
		if r.result.Republished, r.result.Backfilled, err = r.Repair.RefillTopics(ctx, r.damage.DamagedTopics, r.progress); err != nil {
			return err
		}
	}
	return r.resumePipeline(ctx)
}

// collectLostRecords copies the lost records to the work list in the outbox's schema. A dry run only counts them.
func (r *recoveryRun) collectLostRecords(ctx context.Context) error {
	ranges, err := r.Divergence.FindUncheckedRanges(ctx, r.damage.Retained, r.damage.ListValidCheckpoints(), r.damage.Check.PrunedThrough)
	if err != nil {
		return err
	}
	isErased := map[string]bool{} // has an entry for each user with lost records
	err = r.Divergence.ScanLostRecords(ctx, ranges, r.progress, func(lost, outdated []divergence.LostRecord) error {
		r.result.LaterEvents += int64(len(lost))
		if !r.request.DryRun {
			return postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error {
				outbox.StoreLostRecords(tx, column.Extract(lost, func(l *divergence.LostRecord) outbox.Row { return l.Row }))
				// A user who was erased after the restore had no stored responses for these requests to mark as erased.
				if r.damage.Check.IsInvalidated && !r.request.DiscardLaterWrites {
					for _, o := range outdated {
						producers.RestoreErasedKeys(tx, o.UserID, []string{o.Idempotency})
					}
				}
				return nil
			})
		}
		for _, l := range lost {
			isErased[l.UserID] = isErased[l.UserID] || isErasure(l.DecodedRow) && l.Event.Meta().Generation > l.UserGeneration
		}
		return nil
	})
	if err != nil {
		return err
	}
	if r.request.DiscardLaterWrites {
		r.result.Disowned = int64(len(isErased))
	}
	maps.DeleteFunc(isErased, func(_ string, erased bool) bool { return !erased })
	r.addErasedUsers(slices.Collect(maps.Keys(isErased)))

	userCount, err := outbox.CountLostRecordUsers(ctx, r.Pool) // includes the users that a killed run stored
	r.progress.Total.Add(userCount * int64(1+len(r.Runners)))
	r.damage.IsRestored = r.damage.IsRestored || userCount > 0 || r.result.LaterEvents > 0
	return err
}

func (r *recoveryRun) addErasedUsers(userIDs []string) {
	r.result.Erased += len(userIDs)
	r.result.ErasedUsers = userbatch.TruncateUserIDs(append(r.result.ErasedUsers, userIDs...))
}
