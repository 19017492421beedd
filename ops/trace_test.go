package ops_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/schemas"
)

func (f fixture) getTrace(id string) (trace inspect.Trace) {
	f.t.Helper()
	if status := f.getOpsRoute("/trace?id="+url.QueryEscape(id), &trace); status != http.StatusOK {
		f.t.Fatalf("tracing %s returned status %d", id, status)
	}
	return trace
}

// formatLineage lists each event after its causes, with its offset in Kafka.
func formatLineage(events []*inspect.TracedEvent, causes string) (lines []string) {
	for _, event := range events {
		lines = append(lines, fmt.Sprint(causes, event.Type, " at ", event.PublishedAt))
		lines = append(lines, formatLineage(event.Caused, causes+event.Type+" > ")...)
	}
	slices.Sort(lines)
	return lines
}

func TestTrace_FindsEffectsBeforeAndAfterPruning(t *testing.T) {
	f := newFixture(t, app.RoleAll)
	f.User("ada").SubmitNegativeShoeFeedback()
	f.waitUntilConsumed(app.ProcessorNames()...)
	var correlationID string
	for _, event := range f.ReadEvents(schemas.GapsTopic) {
		if opened, ok := event.(*schemas.WardrobeGapOpened); ok && opened.Gap.Category == "formal_footwear" {
			correlationID = opened.CorrelationID
		}
	}

	trace := f.getTrace(correlationID)
	root, expected := trace.Events[0], formatLineage(trace.Events, "")
	if all := strings.Join(expected, "\n"); len(trace.Events) != 1 || !strings.Contains(all, "FeedbackSubmitted > PreferenceChanged > WardrobeGap") || strings.Contains(all, "nil") {
		t.Fatalf("the trace is\n%s", all)
	}
	records, _ := f.readTail(inspect.RecordQuery{Topic: "feedback", From: root.PublishedAt.String()})
	if records[0].Event.(schemas.Event).Meta().EventID != root.EventID {
		t.Errorf("%s holds another event", root.PublishedAt)
	}
	if i := slices.IndexFunc(root.ProcessingResults, func(r inspect.ProcessingResult) bool { return r.Processor == "preferences" }); root.ProcessingResults[i].Outcome != "applied" {
		t.Errorf("the processing results are %s", toJSON(root.ProcessingResults))
	}

	for _, change := range []string{
		`insert into outbox.events (event_id, created_at, resent, topic, user_id, type, correlation_id, traceparent, value)
		 select event_id, now() at time zone 'UTC', true, topic, user_id, type, correlation_id, traceparent, value from outbox.events`,
		`delete from outbox.events where not resent`,
		`delete from outbox.events where type = 'FeedbackSubmitted'`,
		`delete from outbox.events`,
		`delete from processing.processed_events`,
	} {
		f.execSQL(change)
		for _, id := range []string{root.EventID.String(), correlationID} {
			if actual := formatLineage(f.getTrace(id).Events, ""); !slices.Equal(actual, expected) {
				t.Errorf("after %s, %s gave\n%v, expected\n%v", change, id, actual, expected)
			}
		}
	}
	for id, expected := range map[string]int{schemas.NewID().String(): http.StatusNotFound, "nothing": http.StatusNotFound, "%00": http.StatusUnprocessableEntity} {
		if status := f.getOpsRoute("/trace?id="+id, new(any)); status != expected {
			t.Errorf("%s returned status %d", id, status)
		}
	}
}

func TestTrace_PendingDeadAndExpiredEvents(t *testing.T) {
	f := newFixture(t, app.RoleAPI)
	const correlationID = "order/17 & more"
	user := f.User("ada")
	testutil.RequireNoError(t, user.Try(http.MethodPost, "/wears", apptest.Fields{"itemIds": []schemas.ID{user.AddItem("Coat", "coat")}, "occasion": "office"},
		http.Header{"X-Correlation-Id": {correlationID}}).Decode(nil))
	event := f.getTrace(correlationID).Events[0]
	if event.State != inspect.EventPending || event.Type != "OutfitWorn" || event.ProcessingResults[0].Outcome != "none" {
		t.Errorf("before publishing: %s", toJSON(event))
	}

	f.execSQL(`alter table history.wears add constraint faulty check (false)`)
	f.Run(app.RoleRelay, "history")
	f.waitUntilConsumed("history")
	event = f.getTrace(correlationID).Events[0]
	if text := toJSON(event); event.State != inspect.EventPublished || !strings.Contains(text, `"name":"history","outcome":"dead"`) || !strings.Contains(text, "faulty") {
		t.Fatalf("after failing: %s", text)
	}

	event.PublishedAt.Offset++
	f.deleteRecordsBefore(*event.PublishedAt)
	f.execSQL(`delete from outbox.events`)
	if event = f.getTrace(event.EventID.String()).Events[0]; event.State != inspect.EventNotFound || !strings.Contains(toJSON(event), "faulty") {
		t.Errorf("after expiring: %s", toJSON(event))
	}
}
