package inspect

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// Kafka has no index of event ids, so a trace scans a bounded range, starting at an event's time or a processor's stored offset.
const (
	maxSearchedRecords = 100_000
	maxSearches        = 40
	// searchTimeTolerance covers the difference between an event's time and its id's timestamp, and clock skew between machines.
	searchTimeTolerance = 2 * time.Second
)

func (t *tracer) probeKafka(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, ops.KafkaProbeTimeout)
	defer cancel()
	if _, err := t.ListRetainedRanges(ctx, t.EventTopics()...); err != nil {
		t.trace.KafkaError = err.Error()
	}
}

// searchTopics calls visit with each event after from, only userID's if that is set, until visit returns true.
// It stores the offset of each event that is in the trace. If Kafka fails, the trace continues without it.
func (t *tracer) searchTopics(ctx context.Context, topics []string, from ops.Position, userID string, visit func(TracedEvent) (done bool)) {
	if t.trace.KafkaError != "" || len(topics) == 0 {
		return
	}
	t.searchCount++
	if t.searchCount > maxSearches {
		t.trace.Truncated = true
		return
	}
	resolved, err := t.ResolveRange(ctx, topics, from, ops.Position{End: true}, userID)
	for i, offsets := range resolved.Retained {
		resolved.Retained[i].To = min(offsets.To, offsets.From+maxSearchedRecords/int64(len(resolved.Retained)))
	}
	if err == nil {
		err = t.scanForRequest(ctx, resolved.Retained, func(records []*kgo.Record) error {
			for _, record := range records {
				event, isEvent := t.decodeTracedEvent(ctx, record, userID)
				if isEvent && visit(event) {
					return ops.ErrStopScan
				}
			}
			return nil
		})
	}
	if err != nil && from.Offsets == nil { // a processor's stored offset may belong to a topic that was deleted
		t.trace.KafkaError = err.Error()
	}
}

// decodeTracedEvent decodes a record of userID, or of any user if that is empty, and updates its event if the trace has it.
func (t *tracer) decodeTracedEvent(ctx context.Context, record *kgo.Record, userID string) (TracedEvent, bool) {
	if userID != "" && string(record.Key) != userID {
		return TracedEvent{}, false
	}
	event, err := t.Decoder.Decode(ctx, record.Value)
	if err != nil {
		t.locateUndecodable(ops.Offset{Topic: record.Topic, Partition: record.Partition, Offset: record.Offset})
		return TracedEvent{}, false
	}
	meta := event.Meta()
	published := TracedEvent{
		EventID: meta.EventID, Type: meta.EventType, Topic: record.Topic, UserID: meta.UserID, CorrelationID: meta.CorrelationID, CausationID: meta.CausationID,
		CommittedAt: meta.OccurredAt, State: EventPublished, PublishedAt: &ops.Offset{Topic: record.Topic, Partition: record.Partition, Offset: record.Offset}, generation: meta.Generation,
	}
	if traced := t.byID[published.EventID]; traced != nil && traced.PublishedAt == nil {
		published.OutboxRow, published.Resent, published.ProcessingResults, published.Caused = traced.OutboxRow, traced.Resent, traced.ProcessingResults, traced.Caused
		*traced = published
	}
	return published, true
}

// locateUndecodable locates a traced record that is not an event. Only the offset in its processing results identifies it.
func (t *tracer) locateUndecodable(offset ops.Offset) {
	for _, traced := range t.events {
		if traced.Type == "" && slices.ContainsFunc(traced.ProcessingResults, func(r ProcessingResult) bool { return r.recordOffset == offset }) {
			traced.State, traced.PublishedAt = EventPublished, &offset
		}
	}
}

// searchByID looks for an event or a correlation that the outbox no longer has. A version 7 UUID begins with its timestamp.
func (t *tracer) searchByID(ctx context.Context, id schemas.ID) {
	if uuid.UUID(id).Version() != 7 {
		return
	}
	createdAt := time.Unix(uuid.UUID(id).Time().UnixTime())
	t.searchTopics(ctx, t.EventTopics(), ops.Position{Time: createdAt.Add(-searchTimeTolerance)}, "", func(event TracedEvent) bool {
		if event.EventID == id || event.CorrelationID == id.String() {
			t.addEvent(event)
		}
		return event.EventID == id
	})
	slices.SortFunc(t.events, func(a, b *TracedEvent) int { return a.EventID.Compare(b.EventID) })
}

// findRecords looks in Kafka for the events that should be published. One search finds all those at nearby offsets.
func (t *tracer) findRecords(ctx context.Context, level []*TracedEvent) {
	for _, event := range level {
		var positions []ops.Position
		if !event.CommittedAt.IsZero() {
			positions = append(positions, ops.Position{Time: event.CommittedAt})
		}
		if i := slices.IndexFunc(event.ProcessingResults, func(r ProcessingResult) bool { return r.recordOffset.Topic != "" }); i >= 0 {
			positions = append(positions, ops.Position{Offsets: []ops.Offset{event.ProcessingResults[i].recordOffset}})
		} else if event.State != EventNotFound {
			continue // it is pending, and no subscriber has processed it
		}
		isUnlocated := func(e *TracedEvent) bool {
			return e.PublishedAt == nil && e.Topic == event.Topic && e.UserID == event.UserID
		}
		for _, position := range positions {
			if event.PublishedAt == nil {
				t.searchTopics(ctx, []string{event.Topic}, position, event.UserID, func(TracedEvent) bool { return !slices.ContainsFunc(level, isUnlocated) })
			}
		}
	}
}

// searchEffects looks for the effects of pruned events, starting at the time when each emitting subscriber applied them.
func (t *tracer) searchEffects(ctx context.Context, level []*TracedEvent) {
	for _, cause := range level {
		for _, result := range cause.ProcessingResults {
			if cause.OutboxRow != 0 || cause.UserID == "" || result.Outcome == string(store.Skipped) {
				continue
			}
			from := cause.CommittedAt
			if result.At.After(from) {
				from = result.At
			}
			t.searchTopics(ctx, t.listEmittedTopics(result.Processor), ops.Position{Time: from.Add(-searchTimeTolerance)}, cause.UserID, func(event TracedEvent) bool {
				if event.CausationID != nil && *event.CausationID == cause.EventID {
					t.addEvent(event)
				}
				return false
			})
		}
	}
}
