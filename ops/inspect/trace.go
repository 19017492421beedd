package inspect

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	// maxTracedEvents bounds a trace, since a caller may give any number of requests one correlation id.
	maxTracedEvents = 500
	// maxEffectCandidates bounds the rows that are examined for effects.
	maxEffectCandidates = 10 * maxTracedEvents
)

// Trace is the history of an event, or of all events that share a correlation id.
type Trace struct {
	Events     []*TracedEvent `json:"events"`
	Truncated  bool           `json:"truncated" doc:"The trace reached a size or search limit, and may omit events"`
	KafkaError string         `json:"kafkaError,omitempty" doc:"Why Kafka could not be searched"`
}

// TracedEvent is the history of one event. Its envelope is empty if only the processors' results remain.
type TracedEvent struct {
	EventID       schemas.ID  `json:"eventId"`
	Type          string      `json:"type"`
	Topic         string      `json:"topic"`
	UserID        string      `json:"userId"`
	CorrelationID string      `json:"correlationId"`
	CausationID   *schemas.ID `json:"causationId"`
	CommittedAt   time.Time   `json:"committedAt,omitzero"`
	Withheld      bool        `json:"withheld,omitempty" doc:"The user was erased or rolled back after this event, so userId and correlationId are empty"`

	State             string             `json:"state" enum:"pending,refused,published,not_found" doc:"not_found if the event is not pending and was not found in Kafka"`
	OutboxRow         int64              `json:"outboxRow,omitempty" doc:"Absent once the row is pruned"`
	RejectionReason   string             `json:"refusal,omitempty"`
	Resent            int                `json:"resent" doc:"The number of copies that republish has made"`
	PublishedAt       *ops.Offset        `json:"publishedAt" doc:"The offset of its record in Kafka"`
	ProcessingResults []ProcessingResult `json:"processors"`
	Caused            []*TracedEvent     `json:"caused"`

	generation int64 // known once it is found in Kafka
}

// The states of a traced event.
const (
	EventPending   = "pending"
	EventRefused   = "refused"
	EventPublished = "published"
	EventNotFound  = "not_found"
)

// ProcessingResult is what one subscriber did with an event.
type ProcessingResult struct {
	Processor string    `json:"name"`
	Outcome   string    `json:"outcome" enum:"applied,skipped,dead,discarded,none" doc:"none if the processor has not reached the event, or its result has been pruned"`
	At        time.Time `json:"at,omitzero"`
	Error     string    `json:"error,omitempty" doc:"The error of its dead letter"`

	recordOffset ops.Offset
}

// tracer is one run of [Inspector.Trace]. It reads the outbox first, and searches Kafka for pruned events.
type tracer struct {
	*Inspector
	trace       Trace
	events      []*TracedEvent
	byID        map[schemas.ID]*TracedEvent
	searchCount int
}

// Trace follows an event, or everything with a correlation id, from its commit to what it caused.
func (s *Inspector) Trace(ctx context.Context, id string) (Trace, error) {
	if id == "" || !utf8.ValidString(id) || strings.ContainsRune(id, 0) {
		return Trace{}, apierror.Invalid("id", "must be an event id or a correlation id")
	}
	t := &tracer{Inspector: s, byID: map[schemas.ID]*TracedEvent{}}
	t.probeKafka(ctx)
	if err := t.findRoots(ctx, id); err != nil {
		return Trace{}, err
	}
	for expandedCount := 0; expandedCount < len(t.events); {
		level := t.events[expandedCount:]
		expandedCount = len(t.events)
		if err := t.addProcessingResults(ctx, level); err != nil {
			return Trace{}, err
		}
		t.findRecords(ctx, level)
		if err := t.findEffects(ctx, level); err != nil {
			return Trace{}, err
		}
	}
	if err := s.withholdTracedEvents(ctx, t.events); err != nil {
		return Trace{}, err
	}

	for _, event := range t.events {
		if event.CausationID != nil && t.byID[*event.CausationID] != nil && event.EventID.Compare(*event.CausationID) != 0 {
			cause := t.byID[*event.CausationID]
			cause.Caused = append(cause.Caused, event)
		} else if event.Topic != "" {
			t.trace.Events = append(t.trace.Events, event)
		}
	}
	if len(t.trace.Events) == 0 && t.trace.KafkaError != "" {
		return Trace{}, apierror.NotFound("the id %q is not in Postgres, and Kafka cannot be searched: %s", id, t.trace.KafkaError)
	} else if len(t.trace.Events) == 0 {
		return Trace{}, apierror.NotFound("no event or correlation has the id %q: it was never committed, or it has been pruned or erased", id)
	}
	return t.trace, ctx.Err()
}

// addEvent adds an event to the trace, unless it is already there or the trace is full.
func (t *tracer) addEvent(event TracedEvent) {
	switch {
	case t.byID[event.EventID] != nil:
	case len(t.events) == maxTracedEvents:
		t.trace.Truncated = true
	default:
		event.ProcessingResults, event.Caused = []ProcessingResult{}, []*TracedEvent{}
		t.events, t.byID[event.EventID] = append(t.events, &event), &event
	}
}

func (t *tracer) findRoots(ctx context.Context, id string) error {
	eventID, parseErr := schemas.ParseID(id)
	rows, err := outbox.FindRowsByID(ctx, t.Pool, eventID, id, maxTracedEvents+1)
	events := t.convertRows(ctx, rows)
	for _, event := range events {
		t.addEvent(event)
	}
	// Pruning deletes the oldest rows, so a correlation whose first row has a cause is incomplete.
	isComplete := len(events) > 0 && (events[0].EventID == eventID || events[0].CausationID == nil)
	if err != nil || isComplete || parseErr != nil {
		return err
	}
	t.searchByID(ctx, eventID)
	if len(t.events) == 0 {
		t.addEvent(TracedEvent{EventID: eventID, State: EventNotFound}) // a processor may still have a record of it
	}
	return nil
}

// convertRows gives a row that is not pending the state EventNotFound, until its record is found in Kafka.
func (t *tracer) convertRows(ctx context.Context, rows []outbox.TracedRow) []TracedEvent {
	return column.Extract(rows, func(row *outbox.TracedRow) TracedEvent {
		event := TracedEvent{
			EventID: row.EventID, Type: row.Type, Topic: row.Topic, UserID: row.UserID, CorrelationID: row.CorrelationID,
			CommittedAt: row.CreatedAt, State: EventNotFound, OutboxRow: row.ID, RejectionReason: row.Refusal, Resent: row.CopyCount,
		}
		if row.Refusal != "" {
			event.State = EventRefused
		} else if row.IsPending {
			event.State = EventPending
		}
		decoded, err := t.Decoder.Decode(ctx, row.Value)
		if err == nil {
			event.CausationID, event.CommittedAt = decoded.Meta().CausationID, decoded.Meta().OccurredAt // a copy's row has a later time
		}
		return event
	})
}

// addProcessingResults sets each event's result for each of its subscribers.
func (t *tracer) addProcessingResults(ctx context.Context, level []*TracedEvent) error {
	eventIDs := column.Extract(level, func(e **TracedEvent) [16]byte { return (*e).EventID })
	deliveries, err := store.ListTracedDeliveries(ctx, t.Pool, t.ProcessorNames(), eventIDs)
	if err != nil {
		return err
	}
	for _, delivery := range deliveries {
		event := t.byID[delivery.EventID]
		event.Topic = cmp.Or(event.Topic, delivery.Topic)
		event.ProcessingResults = append(event.ProcessingResults, ProcessingResult{
			Processor: delivery.Consumer, Outcome: string(delivery.Outcome), At: delivery.ProcessedAt, Error: delivery.Error,
			recordOffset: ops.Offset{Topic: delivery.Topic, Partition: delivery.Number, Offset: delivery.Offset},
		})
	}
	for _, event := range level {
		for _, runner := range t.Runners {
			name := runner.Processor().Name
			if slices.Contains(runner.Topics(), event.Topic) && !slices.ContainsFunc(event.ProcessingResults, func(r ProcessingResult) bool { return r.Processor == name }) {
				event.ProcessingResults = append(event.ProcessingResults, ProcessingResult{Processor: name, Outcome: "none"})
			}
		}
		slices.SortFunc(event.ProcessingResults, func(a, b ProcessingResult) int { return strings.Compare(a.Processor, b.Processor) })
	}
	return nil
}

// findEffects adds the events whose cause is in the level. An effect has its cause's user and correlation id.
func (t *tracer) findEffects(ctx context.Context, level []*TracedEvent) error {
	first := slices.MinFunc(level, func(a, b *TracedEvent) int { return a.CommittedAt.Compare(b.CommittedAt) })
	userIDs := column.Extract(level, func(e **TracedEvent) string { return (*e).UserID })
	rows, err := outbox.FindCorrelatedRows(ctx, t.Pool, first.CorrelationID, userIDs, t.listEmittedTopics(""), first.CommittedAt.Add(-ops.CommitOrderTolerance), maxEffectCandidates)
	t.trace.Truncated = t.trace.Truncated || len(rows) == maxEffectCandidates
	for _, candidate := range t.convertRows(ctx, rows) {
		if candidate.CausationID != nil && t.byID[*candidate.CausationID] != nil {
			t.addEvent(candidate)
		}
	}
	t.searchEffects(ctx, level)
	return err
}

// listEmittedTopics returns the topics that processor publishes to or, if it is empty, that any processor does.
func (t *tracer) listEmittedTopics(processor string) (topics []string) {
	for _, emitter := range t.Emitters {
		if processor == "" || emitter.Name == processor {
			topics = append(topics, column.Extract(emitter.Topics, func(topic *schemas.Topic) string { return topic.WithPrefix(t.Prefix) })...)
		}
	}
	return topics
}
