package releases_test

import (
	"flag"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

var release = flag.String("release", "", "write this release's fixtures to testdata; needs pg_dump")

const userID = "ann 安"

// TestRecord always checks that the scenario publishes every type of event, so that the next fixtures will have them all.
func TestRecord(t *testing.T) {
	t.Parallel()
	s := newStack(t, testutil.CreateDatabase(t))
	stop := s.Run(app.RoleAll)
	exchanges := runScenario(t, s)
	s.WaitUntilPublished()
	stop()
	events := recordEvents(t, s)
	if *release == "" || t.Failed() {
		return
	}
	dir := filepath.Join("testdata", *release)
	testutil.RequireNoError(t, os.MkdirAll(dir, 0o755))
	for name, data := range map[string][]byte{databaseFile: dumpDatabase(t, s), answersFile: marshalJSON(t, exchanges), eventsFile: marshalJSON(t, events)} {
		testutil.RequireNoError(t, os.WriteFile(filepath.Join(dir, name), append(data, '\n'), 0o644))
	}
}

// runScenario makes every kind of write, and returns the API's responses afterwards.
func runScenario(t *testing.T, s *apptest.Stack) (exchanges []exchange) {
	type fields = apptest.Fields
	const get, post, put, remove = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete
	erasedUser := s.User("erased")
	erasedUser.AddItem("Hat", "hat")
	erasedUser.Do(remove, "", nil, nil)

	user := s.User(userID)
	waitForProcessors := func() { user.Do(get, "/export", nil, nil) }
	user.Do(put, "/profile", fields{
		"location": fields{"latitude": 38.72, "longitude": -9.14}, "timeZone": "Europe/Lisbon", "usualOccasions": []string{"office"},
		"likes": []string{"navy"}, "dislikes": []string{"orange"},
	}, nil)
	outfit := user.SubmitNegativeShoeFeedback()
	gap := apptest.List[schemas.Gap](user, "/gaps?status=open")[0]
	user.Do(put, "/gaps/"+gap.ID.String()+"/dismissal", nil, nil)
	waitForProcessors()
	user.Do(remove, "/gaps/"+gap.ID.String()+"/dismissal", nil, nil)
	waitForProcessors()
	user.Do(remove, "/wardrobe/items/"+outfit[3].String(), nil, nil)
	waitForProcessors()
	shoes := user.Create("/wardrobe/items", fields{
		"name": "茶色の靴 👞", "type": "dress_shoes", "colors": []string{"brown"}, "price": fields{"amount": "120.50", "currency": "EUR"},
		"acquiredOn": "2024-02-29", "imageUrl": "https://example.com/shoes.png", "metadata": fields{"sku": []any{9007199254740993, "a"}},
	})
	user.Do(post, "/wardrobe/laundry", fields{"itemIds": outfit[:2]}, nil)
	wear := user.Create("/wears", fields{"itemIds": []schemas.ID{outfit[0], shoes}, "occasion": "office", "weather": fields{"temperatureC": -2.5, "precipitationMm": 1, "windMs": 3}})
	feedbackID := user.Create("/feedback", fields{"wearId": wear, "rating": 4, "comment": "Too cold, but I loved the shirt", "items": []fields{{"itemId": shoes, "sentiment": 0.5}}})
	retractedWear := user.LogWear("everyday", 2, outfit[2])
	user.Create("/feedback", fields{"wearId": retractedWear, "rating": 3})
	user.Do(remove, "/wears/"+retractedWear.String(), nil, nil)
	user.Create("/plans", fields{"occasion": "office", "startsAt": "2199-06-01T09:00:00Z"})
	user.Do(remove, "/plans/"+user.Create("/plans", fields{"occasion": "wedding", "startsAt": "2199-07-01T12:00:00Z"}).String(), nil, nil)

	userPath := "/v1/users/" + url.PathEscape(userID)
	retried := exchange{Method: post, Path: userPath + "/wardrobe/items", Key: "retried after the upgrade", Request: []byte(`{"name": "Scarf", "type": "scarf"}`)}
	exchanges = append(exchanges, retried.sendRequest(t, s))
	user.Do(http.MethodPatch, "/wardrobe/items/"+outfit[2].String(), fields{"availability": "lent"}, nil)
	waitForProcessors()
	for _, path := range []string{
		"/wardrobe/items", "/wardrobe/items?retired=true", "/wears/" + wear.String(), "/wears/" + retractedWear.String(), "/feedback/" + feedbackID.String(), "/profile", "/plans",
		"/preferences", "/preferences?kind=color", "/preferences/item/" + shoes.String() + "/evidence", "/gaps", "/gaps/" + gap.ID.String() + "/log",
		"/history", "/analytics", "/analytics/items",
	} {
		exchanges = append(exchanges, exchange{Method: get, Path: userPath + path}.sendRequest(t, s))
	}
	return append(exchanges, exchange{Method: get, Path: "/v1/users/erased/wardrobe/items"}.sendRequest(t, s))
}

func recordEvents(t *testing.T, s *apptest.Stack) recording {
	events, missing := recording{Schemas: map[int]string{}}, slices.Clone(schemas.DefaultCatalog.EventTypes())
	for _, topic := range s.Ops.EventTopics() {
		for _, r := range testutil.ReadRecords(t, s.Config.KafkaBrokers, topic) {
			event, err := s.Decoder.Decode(t.Context(), r.Value)
			testutil.RequireNoError(t, err)
			id, _, _ := schemas.Unframe(r.Value)
			events.Schemas[id], err = s.Decoder.Schema(t.Context(), id)
			testutil.RequireNoError(t, err)
			events.Records = append(events.Records, record{topic, string(r.Key), r.Value, marshalJSON(t, event)})
			missing = slices.DeleteFunc(missing, func(eventType *schemas.EventType) bool { return eventType == schemas.DefaultCatalog.TypeOf(event) })
		}
	}
	for _, eventType := range missing {
		t.Errorf("the scenario publishes no %s", eventType.Name)
	}
	return events
}

// nonPortablePattern matches comments, psql's own commands, and settings that not every server has.
var nonPortablePattern = regexp.MustCompile(`(?m)^(--.*|\\.*|SET transaction_timeout.*|)\n`)

// dumpDatabase leaves out the rows that tie a database to one Kafka cluster, since it will be opened with another.
func dumpDatabase(t *testing.T, s *apptest.Stack) []byte {
	cmd := exec.CommandContext(t.Context(), "pg_dump", "--inserts", "--no-owner", "--no-privileges",
		"--exclude-table-data=outbox.topics", "--exclude-table-data=processing.positions", s.Config.DatabaseURL)
	cmd.Stderr = t.Output()
	sql, err := cmd.Output()
	testutil.RequireNoError(t, err)
	return nonPortablePattern.ReplaceAll(sql, nil)
}
