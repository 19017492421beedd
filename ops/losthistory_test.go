package ops_test

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/relay"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

// readPendingRecords returns the records that a relay would make of the pending rows which meet a condition.
func (w fixture) readPendingRecords(condition string) []*kgo.Record {
	w.t.Helper()
	rows, _ := w.Pool.Query(w.t.Context(), `
		select event_id, created_at, topic, user_id, type, traceparent, idempotency, value
		from outbox.events join outbox.pending using (id) where `+condition+` order by id`)
	pending, err := pgx.CollectRows(rows, pgx.RowToStructByNameLax[outbox.Row])
	testutil.RequireNoError(w.t, err)
	return column.Extract(pending, relay.NewRecord)
}

func listItemNames(user *apptest.User) string {
	names := column.Extract(apptest.List[schemas.Item](user, "/wardrobe/items"), func(item *schemas.Item) string { return item.Name })
	return strings.Join(slices.Sorted(slices.Values(names)), ", ")
}

func TestRecover_CompletesPartlyPublishedTransactions(t *testing.T) {
	w := newFixture(t, app.RoleAPI)
	stop := w.Run(append(app.ProcessorNames(), app.RoleRelay)...)
	ada, bo, cy, di := w.User("ada"), w.User("bo"), w.User("cy"), w.User("di")
	shirt, blouse := ada.AddItem("Shirt", "t_shirt"), ada.AddItem("Blouse", "t_shirt")
	retractedWear := ada.LogWear("office", 0, blouse)
	feedback := ada.Create("/feedback", apptest.Fields{"wearId": retractedWear, "rating": 1})
	w.waitUntilConsumed(app.ProcessorNames()...)
	stop()
	restore := w.BackUp()

	ada.LogWear("office", 0, shirt)
	ada.Do(http.MethodDelete, "/wears/"+retractedWear.String(), nil, nil)
	boWear := bo.LogWear("office", 0, bo.AddItem("Unpublished hat", "hat"))
	bo.Create("/feedback", apptest.Fields{"wearId": boWear, "rating": 5})
	importRequest := newKeyedRequest(cy, http.MethodPost, "/wardrobe/imports", []byte("name,type\nHat,hat\nScarf,scarf\n"))
	testutil.RequireNoError(t, importRequest.send().Decode(nil))
	di.AddItem("Hat", "hat")
	di.Do(http.MethodDelete, "", nil, nil)
	// A relay that dies has had only some partitions acknowledged.
	w.produceRecords(w.readPendingRecords(`user_id = 'ada' and topic like '%wears' or user_id = 'bo' and topic like '%feedback'
		or user_id = 'cy' and idempotency = '' or user_id = 'di' and topic like '%gaps'`)...)
	restore()
	if result := w.runRecovery(recovery.RecoverRequest{}); result.Restored != 5 || result.Erased != 1 || result.Disowned != 0 {
		t.Errorf("result = %s", toJSON(result))
	}
	w.Run(append(app.ProcessorNames(), app.RoleRelay)...)

	if actual := getItem(ada, shirt).Laundry + " " + getItem(ada, blouse).Laundry; actual != "dirty clean" {
		t.Errorf("the worn shirt and the unworn blouse are %s", actual)
	}
	if reply := ada.Try(http.MethodGet, "/feedback/"+feedback.String(), nil, nil); reply.Status != http.StatusNotFound {
		t.Errorf("the retracted wear's feedback got %d, expected 404", reply.Status)
	}
	bo.Do(http.MethodDelete, "/wears/"+boWear.String(), nil, nil)
	testutil.RequireNoError(t, importRequest.send().Decode(nil))
	if actual, expected := listItemNames(bo)+"; "+listItemNames(cy), "Unpublished hat; Hat, Scarf"; actual != expected {
		t.Errorf("items = %s, expected %s", actual, expected)
	}
	w.expectRecovered()
	if counts := w.readAsSubscriber().counts; counts["di UserErased"] != len(schemas.DefaultCatalog.Topics()) || counts["cy ClothingItemAdded"] != 2 {
		t.Errorf("counts = %v, expected one erasure on each topic and 2 imported items", counts)
	}
}

func TestRecover_RepeatsErasuresAndKeepsLaterWrites(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	reused, erasedTwice, erasedLater := w.User("reused"), w.User("erased-twice"), w.User("erased-later")
	erasedCoat := reused.SubmitNegativeShoeFeedback()[2]
	erasedHat := erasedTwice.AddItem("Erased", "hat")
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore := w.BackUp()
	erasedWrite := newKeyedRequest(reused, http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Erased", "type": "hat"})
	erasedWrite.create(t)
	w.WaitUntilPublished()
	erasure := newKeyedRequest(reused, http.MethodDelete, "", nil)
	testutil.RequireNoError(t, erasure.send().Decode(nil))
	reused.AddItem("Before the restore", "hat")
	erasedTwice.Do(http.MethodDelete, "", nil, nil)
	erasedTwice.AddItem("Erased too", "hat")
	erasedLater.AddItem("Erased", "hat")
	w.waitUntilConsumed(app.ProcessorNames()...)

	restore()
	reused.LogWear("office", 0, reused.AddItem("After the restore", "hat"))
	reused.LogWear("office", 0, erasedCoat)
	reused.Do(http.MethodPatch, "/wardrobe/items/"+erasedCoat.String(), apptest.Fields{"name": "Erased coat"}, nil)
	erasedTwice.Do(http.MethodDelete, "/wardrobe/items/"+erasedHat.String(), nil, nil)
	for _, user := range []*apptest.User{erasedTwice, erasedLater} {
		user.Do(http.MethodDelete, "", nil, nil)
		user.AddItem("Kept", "hat")
	}
	if userIDs := testutil.QueryValue[[]string](t, w.Pool, `select array(select distinct user_id from writes.previous_states)`); !slices.Equal(userIDs, []string{"reused"}) {
		t.Errorf("previous states are kept for %q, expected only the user who has not been erased since", userIDs)
	}
	if result := w.runRecovery(recovery.RecoverRequest{}); !slices.Equal(result.ErasedUsers, []string{"reused"}) {
		t.Errorf("result = %s", toJSON(result))
	}

	if statuses := fmt.Sprint(erasure.send().Status, erasedWrite.send().Status); statuses != "204 410" {
		t.Errorf("retries of the erasure and of an erased write got %s, expected 204 410", statuses)
	}
	actual := strings.Join([]string{listItemNames(reused), listItemNames(erasedTwice), listItemNames(erasedLater)}, "; ")
	if expected := "After the restore, Before the restore; Kept; Kept"; actual != expected {
		t.Errorf("items = %s, expected %s", actual, expected)
	}
	w.expectRecovered()
	export := string(reused.Try(http.MethodGet, "/export", nil, nil).Body)
	if wearCount := w.readAsSubscriber().counts["reused OutfitWorn"]; wearCount != 1 || strings.Contains(export, erasedCoat.String()) {
		t.Errorf("a subscriber counts %d wears, expected 1; the export is %s", wearCount, export)
	}
}

func TestRecover_RejectsInvalidEvents(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada := w.User("ada")
	ada.LogWear("office", 0, ada.AddItem("Coat", "coat"))
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore := w.BackUp()
	ada.AddItem("Hat", "hat")
	writer, err := w.OpenOutbox(t.Context())
	testutil.RequireNoError(t, err)
	corruptions := []func(*schemas.Envelope, *schemas.Item){
		func(_ *schemas.Envelope, item *schemas.Item) { item.ImageURL = new("javascript:alert(1)") },
		func(_ *schemas.Envelope, item *schemas.Item) { item.Metadata = new(schemas.JSON("{")) },
		func(_ *schemas.Envelope, item *schemas.Item) { item.Clo = math.NaN() },
		func(_ *schemas.Envelope, item *schemas.Item) { item.ID = schemas.NewID() },
		func(meta *schemas.Envelope, _ *schemas.Item) { meta.AggregateVersion = math.MaxInt64 },
		func(meta *schemas.Envelope, _ *schemas.Item) { meta.Generation = 5 },
	}
	for _, corrupt := range corruptions {
		event := wardrobe.BuildCreation(schemas.WornItem{ID: schemas.NewID(), Name: "Invalid", Type: "hat", Slot: "accessory"}, time.Now())
		event.Meta().UserID, event.Meta().AggregateVersion = "ada", 1
		corrupt(event.Meta(), event.State().(*schemas.Item))
		rows, err := writer.Encode(nil, event, outbox.Origin{At: time.Now()})
		testutil.RequireNoError(t, err)
		w.produceRecords(relay.NewRecord(&rows[0]))
	}
	w.WaitUntilPublished()
	restore()

	if result := w.runRecovery(recovery.RecoverRequest{}); result.Rejected != len(corruptions) || len(result.Warnings) != len(corruptions) {
		t.Errorf("result = %s", toJSON(result))
	}
	w.expectRecovered()
	if names, wearCount := listItemNames(ada), w.readAsSubscriber().counts["ada OutfitWorn"]; names != "Coat, Hat" || wearCount != 1 {
		t.Errorf("items = %s, and a subscriber counts %d wears", names, wearCount)
	}
}

func TestRecover_RollbackRecountsHistoryThatTheOutboxHasPruned(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada := w.User("ada")
	coat := ada.AddItem("Coat", "coat")
	ada.LogWear("office", 2, coat)
	ada.Do(http.MethodDelete, "/wears/"+ada.LogWear("office", 1, coat).String(), nil, nil)
	w.waitUntilConsumed(app.ProcessorNames()...)
	w.execSQL(`delete from outbox.events; update outbox.settings set pruned_through = now() at time zone 'UTC'`)
	ada.Do(http.MethodPatch, "/wardrobe/items/"+coat.String(), apptest.Fields{"name": "Navy coat"}, nil)
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore := w.BackUp()
	ada.LogWear("office", 0, coat)
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore()
	w.runRecovery(recovery.RecoverRequest{DiscardLaterWrites: true})
	ada.AddItem("Hat", "hat")

	// The second restore loses the rollback, which is followed like any other write.
	for _, shouldRestore := range []bool{false, true} {
		if shouldRestore {
			restore()
			w.runRecovery(recovery.RecoverRequest{})
		}
		w.expectRecovered()
		counts := w.readAsSubscriber().counts
		actual := fmt.Sprint(counts["ada OutfitWorn"], counts["ada WearRetracted"], counts["ada ClothingItemAdded"], counts["ada ClothingItemUpdated"], " ", listItemNames(ada))
		if expected := "2 1 2 1 Hat, Navy coat"; actual != expected {
			t.Errorf("counts and items = %s, expected %s", actual, expected)
		}
	}
}

func TestRecover_RevokesKeysAgain(t *testing.T) {
	w := newFixture(t)
	key, _, err := w.Keys.Create(t.Context(), "leaked", auth.Scopes, "")
	testutil.RequireNoError(t, err)
	restore := w.BackUp()
	other := w.NewProcess(w.Config)
	testutil.RequireNoError(t, other.Keys.Revoke(t.Context(), key.ID))
	_, err = other.Revocations.Reconcile(t.Context(), false)
	testutil.RequireNoError(t, err)
	restore()

	for _, isDryRun := range []bool{true, false} {
		result := w.runRecovery(recovery.RecoverRequest{DiscardLaterWrites: true, DryRun: isDryRun})
		isActive := testutil.QueryValue[bool](t, w.Pool, `select revoked_at is null from auth.keys where id = $1`, key.ID)
		if !slices.Equal(result.RevokedKeys, []string{key.ID}) || isActive != isDryRun {
			t.Errorf("with dryRun = %t, isActive = %t and result = %s", isDryRun, isActive, toJSON(result))
		}
	}
}

func TestRestore_IsDetectedWithoutAnyProcessor(t *testing.T) {
	w := newFixture(t, app.RoleAPI)
	stop := w.Run(app.RoleRelay)
	w.addItem("ada")
	w.WaitUntilPublished()
	restore := w.BackUp()
	stop()
	restore() // loses no event, so nothing is halted
	stop = w.Run(app.RoleRelay)
	w.addItem("ada")
	w.WaitUntilPublished()

	stop()
	restore()
	stop = w.Run(app.RoleRelay)
	w.waitUntilDiverged("")
	stop()

	restore() // while no relay is running
	w.waitForStatus("the restore to be reported", func(report status.SystemStatus) bool {
		return slices.ContainsFunc(report.Problems, func(p status.Alert) bool {
			return p.Alert == "ProcessorDiverged" && strings.Contains(p.Summary, "which the database lacks")
		})
	})
	if publishedCount := len(w.ReadEvents(schemas.WardrobeTopic)); publishedCount != 2 {
		t.Errorf("%d events were published, expected only the 2 from before the restore", publishedCount)
	}
}

func TestRecover_DisownsEveryoneWhenLaterRecordsHaveExpired(t *testing.T) {
	w := newFixture(t, app.RoleAPI, app.RoleRelay)
	ada := w.User("ada")
	ada.LogWear("office", 0, ada.AddItem("Coat", "coat"))
	w.WaitUntilPublished()
	testutil.WaitUntil(t, "the checkpoints", func() bool {
		return testutil.QueryValue[int](t, w.Pool, `select coalesce(sum(next_offset), 0) from outbox.checkpoints`) == 2
	})
	restore := w.BackUp()
	ada.AddItem("Expired", "hat")
	w.WaitUntilPublished()
	last := testutil.ReadRecords(t, w.Config.KafkaBrokers, w.getTopicName(schemas.WardrobeTopic))[1]
	w.deleteRecordsBefore(ops.Offset{Topic: last.Topic, Partition: last.Partition, Offset: last.Offset + 1})
	restore()
	w.waitUntilDiverged("")

	if result := w.runRecovery(recovery.RecoverRequest{}); result.Disowned != 2 || len(result.DamagedTopics) != 1 {
		t.Errorf("result = %s", toJSON(result))
	}
	w.WaitUntilPublished()
	w.expectSubscriberToAgree()
}

func TestRecover_WorksWithoutTopicIDs(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t, func(config *app.Config) {
		config.KafkaBrokers = []string{testutil.StartBroker(t, broker.Config{}, testutil.WithoutTopicIDs()).Addr()}
	})
	stack.Run(app.RoleAll)
	w := fixture{stack, t, testutil.NewKafkaClient(t, stack.Config.KafkaBrokers)}
	ada, erased := w.User("ada"), w.User("erased")
	erased.AddItem("Scarf", "scarf")
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore := w.BackUp()
	ada.AddItem("Coat", "coat")
	erased.Do(http.MethodDelete, "", nil, nil)
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore()
	if result := w.runRecovery(recovery.RecoverRequest{}); result.Erased != 1 || len(result.DamagedTopics) > 0 {
		t.Errorf("result = %s", toJSON(result))
	}
	w.expectRecovered()

	_, err := kadm.NewClient(w.kafka).DeleteTopic(t.Context(), w.getTopicName(schemas.WardrobeTopic))
	testutil.RequireNoError(t, err)
	w.killRecovery(recovery.RecoverRequest{}, "outbox.topics")
	if result := w.runRecovery(recovery.RecoverRequest{}); len(result.DamagedTopics) != 1 {
		t.Errorf("result = %s", toJSON(result))
	}
	w.expectRecovered()
	if actual := listItemNames(ada) + "; " + listItemNames(erased); actual != "Coat; " {
		t.Errorf("items = %s, expected only the coat", actual)
	}
}
