package ops_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/schemas"
)

// coatFixture is a backup in which one user has one published item, named "Coat".
type coatFixture struct {
	fixture
	user      *apptest.User
	coat      schemas.ID
	stopRelay func()
	restore   func()
}

func newCoatFixture(t *testing.T) *coatFixture {
	f := &coatFixture{fixture: newFixture(t, app.RoleAPI)}
	f.stopRelay, f.user = f.Run(app.RoleRelay), f.User("ada")
	f.coat = f.user.AddItem("Coat", "coat")
	f.WaitUntilPublished()
	f.restore = f.BackUp()
	return f
}

func (f *coatFixture) patchCoat(field, value string) {
	f.user.Do(http.MethodPatch, "/wardrobe/items/"+f.coat.String(), apptest.Fields{field: value}, nil)
}

func (f *coatFixture) publishAndRestore() {
	f.WaitUntilPublished()
	f.restore()
}

// recoverAndExpect compares the names of the user's items and, if there is a coat, its availability.
func (f *coatFixture) recoverAndExpect(expected string) {
	f.t.Helper()
	result := f.runRecovery(recovery.RecoverRequest{})
	actual := listItemNames(f.user)
	var coat schemas.Item
	if f.user.Try(http.MethodGet, "/wardrobe/items/"+f.coat.String(), nil, nil).Decode(&coat) == nil {
		actual += " " + coat.Availability
	}
	if actual != expected {
		f.t.Errorf("items = %q, expected %q; result = %s", actual, expected, toJSON(result))
	}
	f.WaitUntilPublished()
	f.expectSubscriberToAgree()
}

func TestRecover_IgnoresRepublishedEventsWhoseRowsArePruned(t *testing.T) {
	f := newCoatFixture(t)
	f.patchCoat("name", "Second")
	f.WaitUntilPublished()
	f.execSQL(`drop schema backup cascade`)
	f.restore = f.BackUp()
	runAction(f.Ops.Repair.Republish(t.Context(), repair.RepublishRequest{From: "start"})).requireResult(t)
	f.patchCoat("name", "Third")
	f.publishAndRestore()
	f.execSQL(`with pruned as (delete from outbox.events returning created_at) update outbox.settings set pruned_through = (select max(created_at) from pruned)`)
	f.recoverAndExpect("Third available")
}

func TestRecover_MergesAWriteThatTheOldPrimarysRelayDeliversLate(t *testing.T) {
	f := newCoatFixture(t)
	f.stopRelay()
	f.patchCoat("availability", "lent")
	delayedRecords := f.readPendingRecords("true")
	f.restore()
	f.Run(app.RoleRelay)
	f.patchCoat("name", "Later")
	f.WaitUntilPublished()
	f.produceRecords(delayedRecords...)
	f.waitUntilDiverged("")
	f.recoverAndExpect("Later lent")
}

func TestRecover_MergesALostRollback(t *testing.T) {
	f := newCoatFixture(t)
	f.user.AddItem("Discarded", "hat")
	f.publishAndRestore()
	f.patchCoat("name", "First")
	f.runRecovery(recovery.RecoverRequest{DiscardLaterWrites: true})
	f.publishAndRestore()
	f.patchCoat("availability", "lent")
	f.recoverAndExpect("First lent")
}

func TestRecover_RepeatsAnErasureThatWasPendingWhenItsUserWasDisowned(t *testing.T) {
	f := newCoatFixture(t)
	f.stopRelay()
	f.user.Do(http.MethodDelete, "", nil, nil)
	f.user.AddItem("Kept", "hat")
	f.runRecovery(recovery.RecoverRequest{DisownAll: true})
	f.Run(app.RoleRelay)
	f.publishAndRestore()
	f.recoverAndExpect("Kept")
}

func TestRecover_TreatsRetriedErasureAsTheLostOne(t *testing.T) {
	f := newCoatFixture(t)
	erasure := newKeyedRequest(f.user, http.MethodDelete, "", nil)
	testutil.RequireNoError(t, erasure.send().Decode(nil))
	f.user.AddItem("Kept", "hat")
	f.publishAndRestore()
	testutil.RequireNoError(t, erasure.send().Decode(nil))
	f.recoverAndExpect("Kept")
}

func TestRecover_RejectsRetryOfLostWriteAfterLaterErasure(t *testing.T) {
	f := newCoatFixture(t)
	request := newKeyedRequest(f.user, http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Erased", "type": "hat"})
	request.create(t)
	f.WaitUntilPublished()
	f.stopRelay()
	f.restore()
	f.user.Do(http.MethodDelete, "", nil, nil)
	f.runRecovery(recovery.RecoverRequest{})
	if status := request.send().Status; status != http.StatusGone {
		t.Errorf("status = %d, expected 410", status)
	}
}

func TestRecover_IgnoresReservedPrefixInClientCorrelationID(t *testing.T) {
	f := newCoatFixture(t)
	other := f.User("bo")
	other.Do(http.MethodDelete, "", nil, nil)
	f.user.Try(http.MethodPatch, "/wardrobe/items/"+f.coat.String(), apptest.Fields{"name": "First"}, http.Header{"X-Correlation-Id": {"rollback-42"}})
	f.publishAndRestore()
	other.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Kept", "type": "hat"}, http.Header{"X-Correlation-Id": {"backfill-42"}})
	f.patchCoat("availability", "lent")
	f.recoverAndExpect("First lent")
	if names := listItemNames(other); names != "Kept" {
		t.Errorf("the erased user's items = %q, expected the later one", names)
	}
}

func TestRecover_DisowningKeepsBothChangesOfAMergedAggregate(t *testing.T) {
	f := newCoatFixture(t)
	f.patchCoat("name", "First")
	f.publishAndRestore()
	f.patchCoat("availability", "lent") // its row has an id that the relay has already read
	f.recoverAndExpect("First lent")
	before := fmt.Sprint(f.readAsSubscriber().counts)
	f.runRecovery(recovery.RecoverRequest{DisownAll: true})
	f.WaitUntilPublished()
	if after := fmt.Sprint(f.readAsSubscriber().counts); after != before {
		t.Errorf("a subscriber's counts = %s, expected %s", after, before)
	}
}
