package console

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/schemas"
)

type eventsPage struct {
	Topic      schemas.Topic
	Topics     []schemas.Topic
	EventTypes []*schemas.EventType
	Records    api.Page[record]
}

// record keeps its event as raw JSON, which preserves the field order of the schema.
type record struct {
	inspect.TopicRecord
	Event json.RawMessage `json:"event"`
}

func loadEvents(rc *requestContext) (any, error) {
	topic := schemas.Topic(strings.TrimPrefix(rc.Form.Get("topic"), rc.Prefix+"."))
	page := &eventsPage{Topic: cmp.Or(topic, rc.Catalog.Topics()[0])}
	page.Topics = append(page.Topics, rc.Catalog.Topics()...)
	for _, processor := range rc.Processors {
		page.Topics = append(page.Topics, schemas.DeadLetterTopic(processor.Name))
	}
	for _, eventType := range rc.Catalog.EventTypes() {
		if slices.Contains(eventType.Topics, page.Topic) || !slices.Contains(rc.Catalog.Topics(), page.Topic) { // a dead letter may be of any type
			page.EventTypes = append(page.EventTypes, eventType)
		}
	}
	err := rc.findRecords(page)
	if problem, ok := errors.AsType[*api.Problem](err); ok && problem.Status == http.StatusServiceUnavailable {
		problem.Detail = "the topic cannot be read from Kafka: see the overview for the cause and the fix"
	}
	return page, err
}

// maxSearchedPages bounds the API pages that one console page scans for a filter's first match.
const maxSearchedPages = 20

// findRecords skips API pages that have no match, except when it follows the newest records, which the browser polls.
func (rc *requestContext) findRecords(page *eventsPage) error {
	from, cursor := rc.Form.Get("from"), rc.Form.Get("cursor")
	for range maxSearchedPages {
		err := rc.getFromAPI(buildURL("/v1/ops/topics/"+url.PathEscape(string(page.Topic))+"/records", "limit", defaultPageSize,
			"from", from, "user", rc.Form.Get("user"), "type", rc.Form.Get("type"), "cursor", cursor), &page.Records)
		if err != nil || len(page.Records.Items) > 0 || page.Records.NextCursor == nil || from+cursor == "" {
			return err
		}
		cursor = *page.Records.NextCursor
	}
	return nil
}

// EventID is empty if the record has no event id.
func (r record) EventID() string {
	var event struct{ EventID string }
	_ = json.Unmarshal(r.Event, &event)
	return cmp.Or(event.EventID, r.Headers["id"])
}

// timeline places the events of a trace on a common time axis.
type timeline struct {
	inspect.Trace
	start, end time.Time
}

func loadTrace(rc *requestContext) (any, error) {
	t := &timeline{}
	if rc.Form.Get("id") == "" {
		return t, nil
	}
	err := rc.getFromAPI(buildURL("/v1/ops/trace", "id", rc.Form.Get("id")), &t.Trace)
	t.includeEvents(t.Events)
	return t, err
}

func (t *timeline) includeEvents(events []*inspect.TracedEvent) {
	for _, event := range events {
		t.includeTime(event.CommittedAt)
		for _, receipt := range event.ProcessingResults {
			t.includeTime(receipt.At)
		}
		t.includeEvents(event.Caused)
	}
}

func (t *timeline) includeTime(at time.Time) {
	if at.IsZero() {
		return
	}
	if t.start.IsZero() || at.Before(t.start) {
		t.start = at
	}
	if at.After(t.end) {
		t.end = at
	}
}

// TimingBar returns the bar for an interval. It is nil if to is zero, and a point if from is. Its Value is the offset of to from the trace's start.
func (t *timeline) TimingBar(from, to time.Time) *bar {
	if to.IsZero() {
		return nil
	}
	if from.IsZero() || from.After(to) {
		from = to
	}
	const minWidth = 1 // so that an interval of zero length is visible
	scale := (100 - minWidth) / float64(max(t.end.Sub(t.start), 1))
	return &bar{
		Value: "+" + to.Sub(t.start).Round(100*time.Microsecond).String(),
		X:     scale * float64(from.Sub(t.start)), Width: minWidth + scale*float64(to.Sub(from)),
	}
}
