package ops_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestErasure_WithholdsEarlierRecords(t *testing.T) {
	f := newFixture(t, "api", "relay", "analytics")
	f.execSQL(`alter table analytics.items add constraint secret_constraint check (user_id <> 'ada')`)
	ada := f.User("ada")
	produceMalformed := func(text string) {
		f.produceRecords(&kgo.Record{Topic: f.getTopicName(schemas.WardrobeTopic), Key: []byte("ada"), Value: []byte(text), Headers: []kgo.RecordHeader{{Key: "note", Value: []byte(text)}}})
		f.waitUntilConsumed("analytics")
	}
	reply := ada.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "secret hat", "type": "hat"}, http.Header{"X-Correlation-Id": {"secret-id"}})
	produceMalformed("secret bytes")
	f.User("bob").AddItem("bystander's scarf", "scarf")

	// Each view is a topic, read by tail and by the API.
	readViews := func(topic string) []string {
		tailed, _ := f.readTail(inspect.RecordQuery{Topic: topic, From: "start"})
		var browsed struct{ Items []inspect.TopicRecord }
		f.getOpsRoute("/topics/"+topic+"/records", &browsed)
		return []string{toJSON(tailed), toJSON(browsed)}
	}
	for _, view := range append(readViews("wardrobe"), readViews("dlq.analytics")...) {
		if !strings.Contains(view, "secret hat") || !strings.Contains(view, "secret bytes") {
			t.Fatalf("before the erasure: %s", view)
		}
	}

	ada.Do(http.MethodDelete, "", nil, nil)
	ada.AddItem("successor's coat", "coat")
	produceMalformed("successor's bytes")
	for _, topic := range []string{"wardrobe", "dlq.analytics"} {
		for _, view := range readViews(topic) {
			if strings.Contains(view, "secret hat") || strings.Contains(view, "secret bytes") || strings.Contains(view, "secret-id") || strings.Count(view, `"withheld":true`) != 2 {
				t.Errorf("%s does not withhold exactly the two earlier records: %s", topic, view)
			}
			if !strings.Contains(view, "successor's coat") || !strings.Contains(view, "successor's bytes") || topic == "wardrobe" && !strings.Contains(view, "bystander's scarf") {
				t.Errorf("%s withholds too much: %s", topic, view)
			}
		}
	}
	trace, err := f.Ops.Inspector.Trace(t.Context(), reply.Header.Get("Event-Id"))
	testutil.RequireNoError(t, err)
	if event := trace.Events[0]; !event.Withheld || event.UserID != "" || strings.Contains(toJSON(trace), "secret") {
		t.Errorf("the trace is %s", toJSON(trace))
	}
}
