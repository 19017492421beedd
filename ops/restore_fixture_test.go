package ops_test

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/schemas"
)

func (w fixture) waitUntilDiverged(processor string) {
	w.t.Helper()
	w.addItem("after-the-loss") // an idle relay does not run its check
	testutil.WaitUntil(w.t, "the relay and "+processor+" to report the divergence", func() bool {
		return testutil.QueryValue[bool](w.t, w.Pool, `
			select (select trouble from outbox.relay) like '%outfitguru recover%'
				and ($1 = '' or (select trouble from processing.consumers where name = $1) like '%outfitguru recover%')`, processor)
	})
}

func (w fixture) runRecovery(request recovery.RecoverRequest) recovery.RecoverResult {
	w.t.Helper()
	return runAction(w.Ops.Recovery.Recover(request), nil).requireResult(w.t)
}

// killRecovery cancels a recovery while it waits for a lock on table.
func (w fixture) killRecovery(request recovery.RecoverRequest, table string) {
	w.t.Helper()
	lock := testutil.BeginTransaction(w.t, w.Pool, `lock table `+table+` in share mode`)
	kill := testutil.RunInBackground(w.t, func(ctx context.Context) { _, _ = w.Ops.Recovery.Recover(request).Run(ctx, "test", nil) })
	testutil.WaitUntil(w.t, "the recovery to reach "+table, func() bool {
		return testutil.QueryValue[bool](w.t, w.Pool, `select exists (select from pg_locks where relation = $1::regclass and not granted
			and database = (select oid from pg_database where datname = current_database()))`, table)
	})
	kill()
	testutil.RequireNoError(w.t, lock.Rollback(w.t.Context()))
}

func (w fixture) readGapLog(userID string) string {
	return testutil.QueryValue[string](w.t, w.Pool, `select json_agg(l order by category, version)::text from gaps.log l where user_id = $1`, userID)
}

// subscriberState is what a subscriber that follows docs/subscribing.md holds after reading every topic.
type subscriberState struct {
	// counts has the number of changes by "USER TYPE", and aggregates the version and state of each that requests write.
	counts     map[string]int
	aggregates map[string]string
}

func (w fixture) readAsSubscriber() subscriberState {
	w.t.Helper()
	var events []schemas.Event
	generations := map[string]int64{}
	for _, topic := range schemas.DefaultCatalog.Topics() {
		events = append(events, w.ReadEvents(topic)...)
	}
	for _, event := range events {
		generations[event.Meta().UserID] = max(generations[event.Meta().UserID], event.Meta().Generation)
	}
	state := subscriberState{map[string]int{}, map[string]string{}}
	isSeen, versions := map[schemas.ID]bool{}, map[string]int64{}
	for _, event := range events {
		meta := event.Meta()
		if meta.Generation < generations[meta.UserID] {
			continue
		}
		if !meta.Snapshot && !isSeen[meta.EventID] {
			state.counts[meta.UserID+" "+meta.EventType]++
		}
		isSeen[meta.EventID] = true
		if key, value := describeAggregate(event); app.Restorers.Handles(event) && meta.AggregateVersion >= versions[key] {
			versions[key], state.aggregates[key] = meta.AggregateVersion, value
		}
	}
	return state
}

func describeAggregate(event schemas.Event) (key, value string) {
	meta := event.Meta()
	return fmt.Sprintf("%s %T %s", meta.UserID, event.State(), meta.AggregateID), fmt.Sprint(meta.AggregateVersion, " ", toJSON(event.State()))
}

// readOwnedAggregates returns the owners' rows in the form of [subscriberState].
func (w fixture) readOwnedAggregates() map[string]string {
	w.t.Helper()
	userIDs := testutil.QueryValue[[]string](w.t, w.Pool, `select array(select user_id from writes.users)`)
	aggregates := map[string]string{}
	testutil.RequireNoError(w.t, postgres.Transact(w.t.Context(), w.Pool, func(tx *postgres.Tx) error {
		for _, owner := range app.Owners {
			testutil.RequireNoError(w.t, owner.Snapshot(w.t.Context(), tx, userIDs, func(events []schemas.Event, _ int) error {
				for _, event := range events {
					key, value := describeAggregate(event)
					aggregates[key] = value
				}
				return nil
			}))
		}
		return nil
	}))
	return aggregates
}

func (w fixture) expectSubscriberToAgree() {
	w.t.Helper()
	expectEqualMaps(w.t, "a subscriber's aggregates", w.readAsSubscriber().aggregates, w.readOwnedAggregates())
}

func expectEqualMaps[Value comparable](t *testing.T, description string, actual, expected map[string]Value) {
	t.Helper()
	all := maps.Clone(actual)
	maps.Copy(all, expected)
	for key := range all {
		if actual[key] != expected[key] {
			t.Errorf("%s: %s = %v, expected %v", description, key, actual[key], expected[key])
		}
	}
}

// expectRecovered checks every processor, the audit, a subscriber, and the item counts that the wardrobe derives.
func (w fixture) expectRecovered() {
	w.t.Helper()
	w.expectConsistentState()
	w.expectSubscriberToAgree()
	if wrongCount := testutil.QueryValue[int](w.t, w.Pool, `
		select count(*) from (select user_id, count(*) filter (where live) as live_count from wardrobe.items group by 1) counted
		full join wardrobe.sizes using (user_id) where coalesce(live_count, 0) <> coalesce(state::text::integer, 0)`); wrongCount > 0 {
		w.t.Errorf("%d users have a wrong item count", wrongCount)
	}
}

// keyedRequest can be sent again.
type keyedRequest struct {
	user         *apptest.User
	method, path string
	body         any
	key          string
}

func newKeyedRequest(user *apptest.User, method, path string, body any) keyedRequest {
	return keyedRequest{user, method, path, body, schemas.NewID().String()}
}

func (r keyedRequest) send() client.Response {
	return r.user.Try(r.method, r.path, r.body, http.Header{"Idempotency-Key": {r.key}})
}

func (r keyedRequest) create(t *testing.T) schemas.ID {
	t.Helper()
	var created struct{ ID schemas.ID }
	testutil.RequireNoError(t, r.send().Decode(&created))
	return created.ID
}

func getItem(user *apptest.User, id schemas.ID) (item schemas.Item) {
	user.Do(http.MethodGet, "/wardrobe/items/"+id.String(), nil, &item)
	return item
}
