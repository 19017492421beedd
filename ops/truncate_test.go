package ops_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/schemas"
)

// volatileFields matches the fields that change when an event is announced again.
var volatileFields = regexp.MustCompile(`"(version|changedAt)":[^,}]+`)

func TestRebuild_RestoresEveryReadAfterTruncate(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada := w.User("ada")
	ada.SubmitNegativeShoeFeedback()
	ada.Do(http.MethodPut, "/profile", apptest.Fields{"dislikes": []string{"orange"}}, nil)
	readAllViews := func() (bodies []string) {
		w.waitUntilConsumed(app.ProcessorNames()...)
		for _, path := range []string{"/analytics", "/users/ada/analytics", "/users/ada/analytics/items", "/users/ada/history", "/users/ada/preferences", "/users/ada/gaps?status=open"} {
			reply, err := w.API.Send(t.Context(), http.MethodGet, "/v1"+path, nil, nil)
			testutil.RequireNoError(t, err)
			if reply.Status != http.StatusOK {
				t.Fatalf("%s: got %d", path, reply.Status)
			}
			bodies = append(bodies, volatileFields.ReplaceAllString(string(reply.Body), ""))
		}
		return bodies
	}
	readAllViews()
	w.execSQL(`delete from gaps.announced where state->>'status' = 'resolved'`) // resolved gaps are history, which a rebuild does not recreate
	runAction(w.Ops.Repair.Rebuild("analytics", repair.RebuildRequest{})).requireResult(t)
	expected := readAllViews()

	for i, runner := range w.Ops.Runners {
		processor := runner.Processor()
		w.execSQL(`truncate ` + strings.Join(slices.Concat(processor.Tables, processor.PreservedTables), ", "))
		if result := runAction(w.Ops.Repair.Rebuild(processor.Name, repair.RebuildRequest{})).requireResult(t); result.Changed != 1 {
			t.Errorf("%s: got %s", processor.Name, toJSON(result))
		}
		w.expectConsistentState() // shows that subscribers applied the announcements
		for _, downstream := range w.Ops.Runners[i+1:] {
			runAction(w.Ops.Repair.Rebuild(downstream.Processor().Name, repair.RebuildRequest{})).requireResult(t)
		}
		if actual := readAllViews(); !slices.Equal(actual, expected) {
			t.Errorf("after %s, got\n%s\nexpected\n%s", processor.Name, actual, expected)
		}
	}
	w.execSQL(`delete from gaps.announced`) // gaps.log is kept
	runAction(w.Ops.Repair.Rebuild("gaps", repair.RebuildRequest{})).expectJSON(t, `{"users":1,"changed":1,"changedUsers":["ada"]}`)
	if actual := readAllViews(); !slices.Equal(actual, expected) {
		t.Errorf("got\n%s\nexpected\n%s", actual, expected)
	}

	versions := map[schemas.ID]int64{}
	for _, event := range slices.Concat(w.ReadEvents(schemas.PreferencesTopic), w.ReadEvents(schemas.GapsTopic)) {
		meta := event.Meta()
		if meta.AggregateVersion <= versions[meta.AggregateID] {
			t.Errorf("%s went from version %d to %d", meta.EventType, versions[meta.AggregateID], meta.AggregateVersion)
		}
		versions[meta.AggregateID] = meta.AggregateVersion
	}
}

func TestRebuild_CorrectsOverallFiguresUnderLoad(t *testing.T) {
	w := newFixture(t, "api", "relay", "analytics")
	w.addItem("ada")
	w.waitUntilConsumed("analytics")
	w.execSQL(`update analytics.overall set count = count + 7; insert into analytics.overall values (1, 99, 'gaps', 'open', 0)`)
	for range 2 {
		runAction(w.Ops.Repair.Rebuild("analytics", repair.RebuildRequest{DryRun: true})).expectJSON(t, `{"users":1,"changed":0,"changedUsers":[],"overallChanged":true}`)
	}

	const rebuildCount, addedCount = 3, 20
	results := make(chan error, rebuildCount)
	for range rebuildCount {
		go func() { results <- runAction(w.Ops.Repair.Rebuild("analytics", repair.RebuildRequest{})).err }()
	}
	for range addedCount {
		w.addItem("bob")
	}
	for range rebuildCount {
		testutil.RequireNoError(t, <-results)
	}
	w.waitUntilConsumed("analytics")
	runAction(w.Ops.Repair.Rebuild("analytics", repair.RebuildRequest{DryRun: true})).expectJSON(t, `{"users":2,"changed":0,"changedUsers":[]}`)
	if items := testutil.QueryValue[int](t, w.Pool, `select sum(count)::int from analytics.overall where figure = 'added'`); items != addedCount+1 {
		t.Errorf("there are %d items overall", items)
	}
}
