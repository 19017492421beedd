package ops_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestRecover_AfterLossOfAllTopics(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada := w.User("ada")
	coat := ada.SubmitNegativeShoeFeedback()[2]
	w.waitUntilConsumed(app.ProcessorNames()...)
	log := w.readGapLog("ada")
	runAction(w.Ops.Groups.Pause("history")).requireResult(t)
	ada.LogWear("everyday", 400, coat) // published, and lost before history reads it
	w.waitUntilConsumed("gaps", "preferences", "analytics")

	_, err := kadm.NewClient(w.kafka).DeleteTopics(t.Context(), w.Ops.Topics()...)
	testutil.RequireNoError(t, err)
	w.waitForProcessorError("outfitguru recover")
	_, err = w.EnsureTopics(t.Context())
	testutil.RequireNoError(t, err)
	w.waitUntilDiverged("gaps")

	w.killRecovery(recovery.RecoverRequest{}, "outbox.topics")
	result := runAction(w.Ops.Recovery.Recover(recovery.RecoverRequest{}), nil).requireResult(t)
	if len(result.DamagedTopics) != len(schemas.DefaultCatalog.Topics()) || result.Disowned != 0 {
		t.Fatalf("got %s", toJSON(result))
	}
	if !testutil.QueryValue[bool](t, w.Pool, `select paused from processing.consumers where name = 'history'`) {
		t.Fatal("the recovery ended an operator's pause")
	}
	runAction(w.Ops.Groups.Resume("history", groups.ResumeRequest{})).requireResult(t)
	w.expectConsistentState()
	w.expectSubscriberToAgree()
	if wears := apptest.List[struct{}](ada, "/history"); len(wears) != 4 || !strings.HasPrefix(w.readGapLog("ada"), log[:len(log)-1]) {
		t.Errorf("there are %d wears, and the gap log went from %s to %s", len(wears), log, w.readGapLog("ada"))
	}
}

func TestRecover_CreatesMissingTopics(t *testing.T) {
	w := newFixture(t, app.RoleAPI)
	w.addItem("ada")
	for _, lost := range []struct{ topic, alert, repair string }{
		{w.Config.TopicPrefix + ".dlq.gaps", "ProcessorHeld", "outfitguru setup"},
		{w.getTopicName(schemas.WardrobeTopic), "ProcessorDiverged", "outfitguru recover"},
	} {
		_, err := kadm.NewClient(w.kafka).DeleteTopic(t.Context(), lost.topic)
		testutil.RequireNoError(t, err)
		w.waitForStatus("the loss of "+lost.topic, func(report status.SystemStatus) bool {
			return report.KafkaError == "" && slices.ContainsFunc(report.Problems, func(p status.Alert) bool {
				return p.Alert == lost.alert && strings.Contains(p.Summary, lost.topic) && strings.Contains(p.Advice, lost.repair)
			})
		})
	}
	runAction(w.Ops.Recovery.Recover(recovery.RecoverRequest{}), nil).requireResult(t)
	w.Run(append(app.ProcessorNames(), app.RoleRelay)...)
	w.expectConsistentState()
}

func TestRecover_DiscardsLaterWritesOnRequest(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada, erased, unaffected := w.User("ada"), w.User("erased"), w.User("unaffected")
	shoes := "/wardrobe/items/" + ada.SubmitNegativeShoeFeedback()[3].String()
	erased.AddItem("Scarf", "scarf")
	unaffected.SubmitNegativeShoeFeedback()
	w.waitUntilConsumed(app.ProcessorNames()...)
	log, restore := w.readGapLog("unaffected"), w.BackUp()

	ada.Do(http.MethodPatch, shoes, apptest.Fields{"name": "Lost name"}, nil)
	ada.LogWear("everyday", 1, ada.AddItem("Brown brogues", "dress_shoes"))
	w.addItem("newcomer")
	erased.Do(http.MethodDelete, "", nil, nil)

	// The second restore also loses the events that the first recovery published.
	for attempt := range 2 {
		w.waitUntilConsumed(app.ProcessorNames()...)
		restore()
		w.waitForProcessorError("outfitguru recover")
		w.waitUntilDiverged("gaps")
		ada.Do(http.MethodPatch, shoes, apptest.Fields{"name": "True name"}, nil) // reuses the version of a lost event
		if dryRunResult := runAction(w.Ops.Recovery.Recover(recovery.RecoverRequest{DiscardLaterWrites: true, DryRun: true}), nil).requireResult(t); !slices.Equal(dryRunResult.ErasedUsers, []string{"erased"}) {
			t.Fatalf("got %s", toJSON(dryRunResult))
		}
		w.killRecovery(recovery.RecoverRequest{DiscardLaterWrites: true}, "history.wears")
		w.runRecovery(recovery.RecoverRequest{DiscardLaterWrites: true})
		w.expectNoActionToContain(`["erased"]`)

		w.expectConsistentState()
		w.expectSubscriberToAgree()
		if !slices.Contains(listOpenGaps(ada), "formal_footwear") || len(apptest.List[struct{}](erased, "/wardrobe/items")) > 0 {
			t.Fatal("a lost purchase closes the gap, or an erased user is back")
		}
		if count := w.readAsSubscriber().counts["ada OutfitWorn"]; count != 3 {
			t.Fatalf("a counting subscriber has %d wears, expected the 3 in the backup", count)
		}
		if attempt == 0 && w.readGapLog("unaffected") != log {
			t.Fatal("the gap log of a user without lost events has changed")
		}
	}
}

func TestRestore_IsDetectedByRelayAlone(t *testing.T) {
	w := newFixture(t, "api", "relay")
	stop := w.Run("analytics")
	w.addItem("ada")
	w.waitUntilConsumed("analytics")
	restore := w.BackUp()
	for range 5 {
		w.addItem("ada")
	}
	w.waitUntilConsumed("analytics")
	stop()
	restore()
	w.waitUntilDiverged("")
}

func TestRecover_DisownAllRaisesEveryGeneration(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada := w.User("ada")
	ada.SubmitNegativeShoeFeedback()
	if result := runAction(w.Ops.Recovery.Recover(recovery.RecoverRequest{DisownAll: true}), nil).requireResult(t); result.Disowned != 1 || result.Erased != 0 {
		t.Fatalf("got %s", toJSON(result))
	}
	w.expectConsistentState()
	w.expectSubscriberToAgree()
	if events := w.ReadEvents(schemas.GapsTopic); events[len(events)-1].Meta().Generation == 0 || !slices.Contains(listOpenGaps(ada), "formal_footwear") {
		t.Error("the gap was not announced in a new generation")
	}
}
