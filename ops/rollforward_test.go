package ops_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/schemas"
)

// randomWriter sends every kind of write for one user. Some are rejected, which is also part of the test.
type randomWriter struct {
	random *rand.Rand
	user   *apptest.User
	// ids holds what has been created, by path.
	ids map[string][]schemas.ID
}

func (r *randomWriter) pickID(path string) schemas.ID {
	if ids := r.ids[path]; len(ids) > 0 {
		return ids[r.random.IntN(len(ids))]
	}
	return schemas.NewID()
}

func (r *randomWriter) sendRandomWrite() (keyedRequest, client.Response) {
	const items = "/wardrobe/items"
	pick := func(values ...string) string { return values[r.random.IntN(len(values))] }
	method, path, body := http.MethodPost, "", apptest.Fields(nil)
	switch roll := r.random.IntN(20); {
	case roll < 2 || len(r.ids[items]) < 3:
		path, body = items, apptest.Fields{
			"name": "Item", "type": pick("shirt", "jeans", "dress_shoes"), "wearsBeforeWash": r.random.IntN(4), "metadata": apptest.Fields{},
		}
	case roll < 8:
		wornAt := time.Now().Add(-time.Duration(r.random.IntN(2)*r.random.IntN(500)) * time.Hour)
		path, body = "/wears", apptest.Fields{"itemIds": []schemas.ID{r.pickID(items), r.pickID(items)}, "occasion": pick("office", "wedding"), "wornAt": wornAt}
	case roll < 10:
		path, body = "/wardrobe/laundry", apptest.Fields{"itemIds": []schemas.ID{r.pickID(items), r.pickID(items)}}
	case roll < 13:
		path, body = "/feedback", apptest.Fields{"wearId": r.pickID("/wears"), "rating": 1 + r.random.IntN(5), "comment": pick("", "I hated these shoes")}
	case roll < 15:
		method, path = http.MethodPatch, items+"/"+r.pickID(items).String()
		body = []apptest.Fields{{"name": pick("A", "B")}, {"laundry": pick("clean", "dirty")}, {"metadata": nil}, {"wearsBeforeWash": 2}}[r.random.IntN(4)]
	case roll < 16:
		path, body = "/plans", apptest.Fields{"occasion": "wedding", "startsAt": time.Now().AddDate(0, 1, 0)}
	case roll < 17:
		method, path, body = http.MethodPut, "/profile", apptest.Fields{"dislikes": []string{pick("red", "jeans")}}
	default:
		collection := pick(items, "/wears", "/wears", "/feedback", "/plans")
		method, path = http.MethodDelete, collection+"/"+r.pickID(collection).String()
	}
	request := newKeyedRequest(r.user, method, path, nil)
	if body != nil {
		request.body = body
	}
	reply := request.send()
	var created struct{ ID schemas.ID }
	if reply.Status == http.StatusCreated && reply.Decode(&created) == nil {
		r.ids[path] = append(r.ids[path], created.ID)
	}
	return request, reply
}

func TestRecover_RestoresRandomWritesExactly(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	var writers []*randomWriter
	for seed := range uint64(8) {
		writers = append(writers, &randomWriter{rand.New(rand.NewPCG(seed, 1)), w.User(fmt.Sprint("user", seed)), map[string][]schemas.ID{}})
	}
	for index := range 15 * len(writers[:6]) { // the last two users are new after the backup
		writers[index%6].sendRandomWrite()
	}
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore := w.BackUp()
	var requests []keyedRequest
	var replies []client.Response
	for index := range 50 * len(writers) {
		if request, reply := writers[index%len(writers)].sendRandomWrite(); reply.Header.Get("Event-Id") != "" {
			requests, replies = append(requests, request), append(replies, reply)
		}
	}
	w.waitUntilConsumed(app.ProcessorNames()...)
	const selectAnnouncements = `
		select array(select (user_id, category, version, change, status, explanation, causation_id)::text from gaps.log order by 1)::text ||
			array(select a::text from preferences.announced a order by 1)::text`
	aggregates, counts, announcements := w.readOwnedAggregates(), w.readAsSubscriber().counts, testutil.QueryValue[string](t, w.Pool, selectAnnouncements)

	restore()
	for _, table := range []string{"outbox.lost_records", "wears.wears", "history.wears", "outbox.topics"} {
		w.killRecovery(recovery.RecoverRequest{}, table)
	}
	if result := w.runRecovery(recovery.RecoverRequest{}); result.Disowned+result.Backfilled > 0 || len(result.Warnings) > 0 {
		t.Errorf("result = %s", toJSON(result))
	}

	for index, request := range requests {
		actual, expected := request.send(), replies[index]
		for _, name := range []string{"Event-Id", "Etag", "Location"} {
			if actual.Header.Get(name) != expected.Header.Get(name) {
				t.Errorf("retry of %s %s: %s = %q, expected %q", request.method, request.path, name, actual.Header.Get(name), expected.Header.Get(name))
			}
		}
		isSameBody := string(actual.Body) == string(expected.Body) || request.path == "/wardrobe/laundry"
		if actual.Status != expected.Status || actual.Header.Get("Idempotent-Replayed") != "true" || !isSameBody {
			t.Errorf("retry of %s %s = %d %s, expected a replay of %d %s", request.method, request.path, actual.Status, actual.Body, expected.Status, expected.Body)
		}
	}
	w.expectRecovered()
	expectEqualMaps(t, "the owners' aggregates", w.readOwnedAggregates(), aggregates)
	expectEqualMaps(t, "a subscriber's counts", w.readAsSubscriber().counts, counts)
	if actual := testutil.QueryValue[string](t, w.Pool, selectAnnouncements); actual != announcements {
		t.Errorf("gap logs and preferences = %s, expected %s", actual, announcements)
	}
	request := requests[0]
	request.path, request.method, request.body = "/profile", http.MethodPut, apptest.Fields{"timeZone": "Asia/Tokyo"}
	if reply := request.send(); reply.Status != http.StatusUnprocessableEntity {
		t.Errorf("another request with a restored key got %d, expected 422", reply.Status)
	}
}

func TestRecover_RecomputesLaundryEvidence(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada := w.User("ada")
	addJeans := func() schemas.ID {
		return ada.Create("/wardrobe/items", apptest.Fields{"name": "Jeans", "type": "jeans", "wearsBeforeWash": 3})
	}
	worn, washed, wornAgain := addJeans(), addJeans(), addJeans()
	ada.LogWear("everyday", 0, worn, washed, wornAgain)
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore := w.BackUp()
	ada.LogWear("everyday", 0, worn, washed, wornAgain)
	ada.Do(http.MethodPost, "/wardrobe/laundry", apptest.Fields{"itemIds": []schemas.ID{washed}}, nil)
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore()
	ada.LogWear("everyday", 0, wornAgain)
	w.runRecovery(recovery.RecoverRequest{})

	expectLaundry := func(expected string) {
		t.Helper()
		if actual := fmt.Sprint(getItem(ada, worn).Laundry, " ", getItem(ada, washed).Laundry, " ", getItem(ada, wornAgain).Laundry); actual != expected {
			t.Errorf("laundry = %s, expected %s", actual, expected)
		}
	}
	expectLaundry("clean clean dirty")
	ada.LogWear("everyday", 0, worn, washed)
	ada.LogWear("everyday", 0, washed)
	expectLaundry("dirty clean dirty")
	ada.LogWear("everyday", 0, washed)
	expectLaundry("dirty dirty dirty")
	w.expectRecovered()
}

func TestRecover_MergesWritesAcceptedAfterTheRestore(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada := w.User("ada")
	coat := ada.Create("/wardrobe/items", apptest.Fields{"name": "Coat", "type": "coat", "imageUrl": "https://example.com/coat"})
	path := "/wardrobe/items/" + coat.String()
	w.waitUntilConsumed(app.ProcessorNames()...)
	w.execSQL(`delete from outbox.events`) // as pruning would, so the outbox cannot say what the coat was
	w.execSQL(`update outbox.settings set pruned_through = now() at time zone 'UTC'`)
	restore := w.BackUp()
	ada.Do(http.MethodPatch, path, apptest.Fields{"name": "Earlier name", "colors": []string{"navy"}, "metadata": apptest.Fields{"note": "earlier"}}, nil)
	ada.Do(http.MethodPatch, path, apptest.Fields{"availability": "lent"}, nil)
	ada.Do(http.MethodPut, "/profile", apptest.Fields{"timeZone": "Asia/Tokyo", "likes": []string{"red"}}, nil)
	ada.AddItem("Scarf", "scarf")
	w.waitUntilConsumed(app.ProcessorNames()...)

	restore()
	longNote := strings.Repeat("later ", 100) // too large for a conflict to hold
	ada.Do(http.MethodPatch, path, apptest.Fields{"name": "Later name", "imageUrl": nil, "metadata": apptest.Fields{"note": longNote}}, nil)
	ada.Do(http.MethodPut, "/profile", apptest.Fields{"timeZone": "Europe/Lisbon"}, nil)
	ada.AddItem("Hat", "hat")
	if result := w.runRecovery(recovery.RecoverRequest{}); result.Merged != 2 || result.Disowned != 0 {
		t.Errorf("result = %s", toJSON(result))
	}

	item := getItem(ada, coat)
	if actual, expected := fmt.Sprint(item.Name, item.Colors, item.Availability, item.ImageURL), "Later name[navy]lent<nil>"; actual != expected {
		t.Errorf("coat = %s, expected %s", actual, expected)
	}
	if actual := toJSON(item.Metadata); !strings.Contains(actual, longNote) {
		t.Errorf("metadata = %s, expected the later one", actual)
	}
	var profile schemas.Profile
	ada.Do(http.MethodGet, "/profile", nil, &profile)
	if profile.TimeZone != "Europe/Lisbon" || len(profile.Likes) > 0 {
		t.Errorf("profile = %+v, expected the later one whole", profile)
	}
	w.expectRecovered()
	if counts := w.readAsSubscriber().counts; counts["ada ClothingItemAdded"] != 3 || counts["ada ClothingItemUpdated"] != 3 {
		t.Errorf("counts = %v, expected 3 additions and 3 updates", counts)
	}
}

func TestRecover_CountsARetryAfterTheRestoreOnce(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada := w.User("ada")
	shirt := ada.Create("/wardrobe/items", apptest.Fields{"name": "Shirt", "type": "shirt", "wearsBeforeWash": 2})
	w.waitUntilConsumed(app.ProcessorNames()...)
	restore := w.BackUp()
	requests := []keyedRequest{
		newKeyedRequest(ada, http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Hat", "type": "hat"}),
		newKeyedRequest(ada, http.MethodPost, "/wardrobe/items", apptest.Fields{"id": schemas.NewID(), "name": "Scarf", "type": "scarf"}),
		newKeyedRequest(ada, http.MethodPost, "/wears", apptest.Fields{"itemIds": []schemas.ID{shirt}, "occasion": "office"}),
		newKeyedRequest(ada, http.MethodPost, "/plans", apptest.Fields{"occasion": "wedding", "startsAt": time.Now().AddDate(0, 1, 0)}),
	}
	for _, request := range requests {
		request.create(t)
	}
	w.waitUntilConsumed(app.ProcessorNames()...)

	restore()
	var retriedIDs []schemas.ID
	for _, request := range requests {
		retriedIDs = append(retriedIDs, request.create(t))
	}
	if result := w.runRecovery(recovery.RecoverRequest{}); result.Retried != len(requests) {
		t.Errorf("result = %s", toJSON(result))
	}

	for index, request := range requests {
		if id := request.create(t); id != retriedIDs[index] {
			t.Errorf("POST %s now returns %s, expected the retry's %s", request.path, id, retriedIDs[index])
		}
	}
	w.expectRecovered()
	counts := w.readAsSubscriber().counts
	for _, expected := range []struct {
		path, eventType string
		count           int
	}{{"/wardrobe/items", "ClothingItemAdded", 3}, {"/history", "OutfitWorn", 1}, {"/plans", "OccasionPlanned", 1}} {
		if listedCount := len(apptest.List[struct{}](ada, expected.path)); listedCount != expected.count || counts["ada "+expected.eventType] != expected.count {
			t.Errorf("%s lists %d and a subscriber counts %d, expected %d", expected.path, listedCount, counts["ada "+expected.eventType], expected.count)
		}
	}
	if counts["ada WearRetracted"] > 0 || getItem(ada, shirt).Laundry != "clean" {
		t.Errorf("the removal of the second wear was counted, or the shirt counts as worn twice: %v", counts)
	}
}

func TestRecover_KeepsACountingProcessorExact(t *testing.T) {
	for name, isKnownToRecovery := range map[string]bool{"one of ours": true, "another team's in our database": false} {
		t.Run(name, func(t *testing.T) {
			w := newFixture(t, app.RoleAll)
			counter, config := w.NewCountingRunner(), w.Ops.Config
			testutil.RunInBackground(t, counter.Run)
			if isKnownToRecovery {
				config.Runners = append(slices.Clone(config.Runners), counter)
				w.Ops = services.New(config)
				t.Cleanup(w.Ops.Close)
			}
			ada := w.User("ada")
			coat := ada.AddItem("Coat", "coat")
			// Each wear has an occasion of its own, which shows that the counter has read everything before it.
			recoverAndCount := func(request recovery.RecoverRequest, occasion string, expected int) {
				t.Helper()
				w.runRecovery(request)
				ada.LogWear(occasion, 0, coat)
				testutil.WaitUntil(t, "a wear for "+occasion, func() bool {
					return testutil.QueryValue[bool](t, w.Pool, `select exists (select from counted where occasion = $1)`, occasion)
				})
				w.waitUntilConsumed(w.Ops.ProcessorNames()...)
				w.expectMissingRanges()
				if actual := w.GetCountedTotal(); actual != expected {
					t.Fatalf("count = %d, expected %d", actual, expected)
				}
			}
			recoverAndCount(recovery.RecoverRequest{}, "office", 1)
			restore := w.BackUp()
			recoverAndCount(recovery.RecoverRequest{}, "interview", 2) // with nothing lost
			restore()
			recoverAndCount(recovery.RecoverRequest{}, "wedding", 3)
			restore()
			recoverAndCount(recovery.RecoverRequest{DiscardLaterWrites: true}, "everyday", 2)

			_, err := kadm.NewClient(w.kafka).DeleteTopic(t.Context(), w.getTopicName(schemas.WearsTopic))
			testutil.RequireNoError(t, err)
			w.waitForProcessorError("outfitguru recover")
			recoverAndCount(recovery.RecoverRequest{}, "important_meeting", 3)
		})
	}
}
