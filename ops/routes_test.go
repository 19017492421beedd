package ops_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/schemas"
)

// callOpsRoute returns the response or, for a route that starts an action, the action's error and result.
func (w fixture) callOpsRoute(method, path, body string) (status int, responseBody string) {
	w.t.Helper()
	reply, err := w.API.Send(w.t.Context(), method, "/v1/ops"+path, []byte(body), nil)
	testutil.RequireNoError(w.t, err)
	if reply.Status != http.StatusAccepted {
		return reply.Status, string(reply.Body)
	}
	var record action.Record
	testutil.WaitUntil(w.t, path+" to end", func() bool {
		w.getOpsRoute(strings.TrimPrefix(reply.Header.Get("Location"), "/v1/ops"), &record)
		return record.FinishedAt != nil
	})
	return reply.Status, record.Error + toJSON(record.Result)
}

func TestOpsRoutes_EveryRouteAppliesItsRequest(t *testing.T) {
	w := newFixture(t, app.RoleAPI, app.RoleRelay, "analytics")
	event := w.addItem("ada").String()
	w.addItem("bob")
	w.produceRecords(&kgo.Record{Topic: w.getTopicName(schemas.WardrobeTopic), Key: []byte("eve"), Value: []byte("poison")})
	w.waitUntilConsumed("analytics")
	deadLetterID := testutil.QueryValue[string](t, w.Pool, `select id::text from processing.dead_letters`)
	w.execSQL(`delete from analytics.items`)

	const get, post, processor = http.MethodGet, http.MethodPost, "/processors/{processor}"
	fill := strings.NewReplacer("{processor}", "analytics", "{group}", "new-team", "{topic}", "wardrobe", "{id}", deadLetterID)
	isCovered := map[string]bool{}
	for _, step := range []struct {
		method, path, body string
		status             int
		expectedText       string
	}{
		{get, "/status", "", 200, `"alert":"DeadLetters"`},
		{get, "/topics/{topic}/records?user=ada&limit=1", "", 200, event},
		{get, "/trace?id=" + event, "", 200, `"name":"analytics","outcome":"applied"`},
		{get, "/trace?id=" + deadLetterID, "", 200, `"state":"published"`},
		{post, "/verify", "", 202, `"inKafka":2`},

		{get, processor + "/dead-letters?user=eve", "", 200, deadLetterID},
		{get, processor + "/dead-letters?user=ada", "", 200, `"items":[]`},
		{get, processor + "/dead-letters/errors", "", 200, `"count":1`},
		{get, processor + "/dead-letters/{id}", "", 200, `"value":"cG9pc29u"`},
		{post, processor + "/dead-letters/redrive", `{"ids":["` + deadLetterID + `"]}`, 202, `"dead":1`},
		{post, processor + "/dead-letters/discard", `{}`, 422, "no dead letters are selected"},
		{post, processor + "/dead-letters/discard", `{"all":true}`, 202, `"discarded":1`},
		{get, processor + "/dead-letters/{id}", "", 404, "no dead letter"},

		{post, processor + "/pause", "", 202, `"paused":true`},
		{get, "/status", "", 200, `"state":"paused"`},
		{post, processor + "/rebuild", `{"dryRun":true}`, 202, `"changedUsers":["ada","bob"]`},
		{post, processor + "/rebuild", `{"userId":"bob"}`, 202, `"changedUsers":["bob"]`},
		{post, processor + "/replay", `{"from":"start"}`, 202, `"skipped":3`},
		{post, processor + "/replay", `{"from":"1h","userId":"ada","reapply":true}`, 202, `"applied":1`},
		{post, processor + "/resume", "", 202, `"paused":false`},

		{get, "/groups/{group}/offsets", "", 404, "no group"},
		{post, "/groups/{group}/offsets/reset", `{"to":"start","topics":["wardrobe"]}`, 202, `"from":null`},
		{get, "/groups/{group}/offsets", "", 200, `"offset":0`},
		{post, "/republish", `{"from":"start","userId":"ada"}`, 202, `{"events":1}`},
		{post, "/backfill", `{"topic":"wardrobe"}`, 202, `{"events":2}`},
		{post, "/recover", `{"disownAll":true,"dryRun":true}`, 202, `"disowned":2`},
		{get, "/actions?limit=1", "", 200, `"name":"recover"`},
		{get, "/actions/{id}", "", 404, "no action"},
	} {
		route, _, _ := strings.Cut(step.path, "?")
		isCovered[step.method+" /v1/ops"+route] = true
		path := strings.Replace(fill.Replace(step.path), "new-team", w.Config.TopicPrefix+".new-team", 1) // a broker may be shared
		if status, responseBody := w.callOpsRoute(step.method, path, step.body); status != step.status || !strings.Contains(responseBody, step.expectedText) {
			t.Errorf("%s %s %s: got %d %s, expected %d with %s", step.method, path, step.body, status, responseBody, step.status, step.expectedText)
		}
	}

	reply, err := w.API.Send(t.Context(), get, "/openapi.json", nil, nil)
	testutil.RequireNoError(t, err)
	var document struct {
		Paths map[string]map[string]json.RawMessage
	}
	testutil.RequireNoError(t, reply.Decode(&document))
	for path, methods := range document.Paths {
		for method := range methods {
			if route := strings.ToUpper(method) + " " + path; strings.HasPrefix(path, "/v1/ops") && !isCovered[route] {
				t.Errorf("no step calls %s", route)
			}
		}
	}
}

func TestReplay_RejectsReversedRange(t *testing.T) {
	c := newCounterFixture(t)
	c.produceRecords(c.newWearRecords(20, "work")...)
	for _, test := range []struct{ from, to, expectedError string }{
		{"1h", "2h", "is before from"},
		{"end", "1h", "is before from"},
		{"1h", "start", "is before from"},
		{"0:2", "0:1", "is before from in partition 0"},
		{"0:0", "1:1", "which from does not list"},
	} {
		if _, err := c.Ops.Repair.Replay(t.Context(), "counter", repair.ReplayRequest{From: test.from, To: test.to}); err == nil || !strings.Contains(err.Error(), test.expectedError) {
			t.Errorf("from %s to %s: got %v, expected %q", test.from, test.to, err, test.expectedError)
		}
	}
	runAction(c.Ops.Repair.Replay(t.Context(), "counter", repair.ReplayRequest{From: "0:1,1:0", To: "0:2,1:0"})).expectJSON(t, `{"applied":1,"skipped":0,"dead":0,"cut":[]}`)
}
