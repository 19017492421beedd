package recovery

import (
	"context"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/ops/internal/userbatch"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

func (r *recoveryRun) rollBackAllUsers(ctx context.Context) (err error) {
	r.result.Disowned, err = producers.CountUsers(ctx, r.Pool, "")
	if err != nil || r.request.DryRun {
		return err
	}
	r.progress.Total.Add(r.result.Disowned * int64(1+len(r.Runners)))
	return userbatch.ForEach(ctx, r.Pool, userbatch.Writers, "", r.WriteModules, func(ctx context.Context, batch []string) error {
		defer r.progress.Advance(len(batch))
		_, err := userbatch.TransactBisecting(ctx, r.Pool, batch, func(tx *postgres.Tx, userIDs []string) (int64, error) {
			return 0, r.rollBackUsers(ctx, tx, userIDs, 0)
		})
		return err
	})
}

// rollBackUsers raises the users' generations above minGeneration, which makes subscribers delete their data, and then
// republishes their history. Snapshots are not enough, because a subscriber that counts events skips them.
// The new generation is the Unix time in milliseconds, which erasures, incrementing by 1, cannot have reached in a lost history.
func (r *recoveryRun) rollBackUsers(ctx context.Context, tx *postgres.Tx, userIDs []string, minGeneration int64) error {
	generations := producers.LockUsers(tx, userIDs)
	if err := tx.Flush(ctx); err != nil {
		return err
	}
	now := producers.TruncateToMicroseconds(time.Now())
	var announcements []republication
	for _, userID := range userIDs {
		generations[userID] = max(now.UnixMilli(), generations[userID]+1, minGeneration+1)
		producers.SetGeneration(tx, userID, generations[userID])
		announcement := producers.NewErasureEvent(userID, generations[userID])
		announcement.Meta().Snapshot = true
		announcements = append(announcements, republication{event: announcement, origin: outbox.Origin{At: now}})
	}
	history := rollback{recoveryRun: r, tx: tx, userIDs: userIDs, generations: generations, correlationID: divergence.RollbackPrefix + schemas.NewID().String()}
	if err := history.publishEvents(announcements); err != nil {
		return err
	}
	if err := history.publishHistory(ctx); err != nil {
		return err
	}
	for _, runner := range r.Runners {
		runner.Eraser.DeleteUserData(tx, generations)
	}
	outbox.EraseOtherCorrelations(tx, userIDs, history.correlationID)
	return nil
}

// rollback publishes locked users' history again at their new generations, a page at a time.
type rollback struct {
	*recoveryRun
	tx            *postgres.Tx
	userIDs       []string
	generations   map[string]int64
	correlationID string
}

type versionKey struct {
	userID string
	producers.AggregateKey
	version int64
}

func getVersionKey(event schemas.Event) versionKey {
	return versionKey{event.Meta().UserID, producers.GetAggregateKey(event), event.Meta().AggregateVersion}
}

// publishHistory republishes the write modules' retained events. Before those, it publishes the creation and the last
// change of each aggregate whose events were pruned, both built from its current state.
func (r rollback) publishHistory(ctx context.Context) error {
	isRetained := map[versionKey]bool{}
	err := r.forEachRetainedPage(ctx, func(rows []divergence.DecodedRow) error {
		for _, row := range rows {
			isRetained[getVersionKey(row.Event)] = true
		}
		return nil
	})
	if err != nil {
		return err
	}

	publishOlder := func(current []schemas.Event) error {
		var older []republication
		for _, event := range current {
			event.Meta().Snapshot = false
			origin := outbox.Origin{At: event.Meta().OccurredAt}
			older = append(older, republication{event: r.Restorers.BuildCreation(event), origin: origin})
			if event.Meta().AggregateVersion != 1 {
				older = append(older, republication{event: event, origin: origin})
			}
		}
		return r.publishEvents(slices.DeleteFunc(older, func(e republication) bool { return isRetained[getVersionKey(e.event)] }))
	}
	lastPage, err := userbatch.ReadSnapshot(ctx, r.Catalog, r.tx, r.WriteModules, r.userIDs, nil, publishOlder)
	if err != nil {
		return err
	}
	if err := publishOlder(lastPage); err != nil {
		return err
	}

	return r.forEachRetainedPage(ctx, func(rows []divergence.DecodedRow) error {
		var recent []republication
		for _, row := range rows {
			// A merged aggregate has two changes at one version. Only an earlier rollback's copy is a duplicate.
			if key := getVersionKey(row.Event); isRetained[key] || !divergence.IsRollbackHistory(row.Event) {
				delete(isRetained, key)
				recent = append(recent, toRepublication(&row))
			}
		}
		return r.publishEvents(recent)
	})
}

// forEachRetainedPage visits the owners' events in the outbox, except those of backfills and of this rollback.
func (r rollback) forEachRetainedPage(ctx context.Context, visit func([]divergence.DecodedRow) error) error {
	return outbox.ForEachRowPage(ctx, r.tx, r.userIDs, time.Time{}, func(rows []outbox.Row) error {
		decoded, err := divergence.DecodeRows(ctx, r.Decoder, slices.DeleteFunc(rows, func(row outbox.Row) bool { return row.CorrelationID == r.correlationID }))
		if err != nil {
			return err
		}
		return visit(slices.DeleteFunc(decoded, func(row divergence.DecodedRow) bool {
			return !r.Restorers.Handles(row.Event) || repair.IsBackfill(row.Event)
		}))
	})
}

func (r rollback) publishEvents(events []republication) error {
	for index, e := range events {
		meta := e.event.Meta()
		meta.Generation, events[index].origin.CorrelationID = r.generations[meta.UserID], r.correlationID
		if !meta.EventID.IsZero() {
			meta.CausationID = new(meta.EventID)
		}
	}
	return r.appendEvents(r.tx, events)
}
