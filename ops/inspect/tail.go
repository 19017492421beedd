package inspect

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/schemas"
)

// TopicRecord is a record, decoded.
type TopicRecord struct {
	Topic     string            `json:"topic"`
	Partition int32             `json:"partition"`
	Offset    int64             `json:"offset"`
	Key       string            `json:"key"`
	Type      string            `json:"type"`
	Event     any               `json:"event" doc:"Null if the value could not be decoded, or is withheld"`
	Withheld  bool              `json:"withheld,omitempty" doc:"The user was erased or rolled back after this record, so its value and most headers are not shown"`
	Error     string            `json:"error,omitempty" doc:"Why the value could not be decoded"`
	Time      time.Time         `json:"time"`
	Headers   map[string]string `json:"headers" doc:"The last value of each header"`
}

func (s *Inspector) decodeRecord(ctx context.Context, record *kgo.Record) TopicRecord {
	decoded := TopicRecord{
		Topic: record.Topic, Partition: record.Partition, Offset: record.Offset, Key: string(record.Key), Headers: map[string]string{},
	}
	if timestamp := record.Timestamp.UTC(); timestamp.Year() >= 0 && timestamp.Year() <= 9999 { // JSON cannot encode other years
		decoded.Time = timestamp
	}
	for _, header := range record.Headers {
		decoded.Headers[header.Key] = string(header.Value)
	}
	event, err := s.Decoder.Decode(ctx, record.Value)
	if err != nil {
		decoded.Type, decoded.Error = decoded.Headers["type"], err.Error()
	} else {
		decoded.Type, decoded.Event = event.Meta().EventType, event
	}
	return decoded
}

// RecordQuery selects records of one topic.
type RecordQuery struct {
	// Topic may omit the prefix.
	Topic string
	// From is a position, in the syntax of [ops.PositionHelp].
	From string
	// UserID and Type, if set, filter the records.
	UserID, Type string
}

// resolveTopic returns the full name of the query's topic. It rejects an unknown type, which would look like an empty topic.
func (q RecordQuery) resolveTopic(s *Inspector) (topic string, err error) {
	typeNames := column.Extract(s.Catalog.EventTypes(), func(eventType **schemas.EventType) string { return (*eventType).Name })
	if q.Type != "" && !slices.Contains(typeNames, q.Type) {
		return "", apierror.Invalid("type", "there is no event type %q: choose from %s", q.Type, strings.Join(typeNames, ", "))
	}
	return s.FindTopic(q.Topic)
}

// decodeIfMatching decodes a record, and reports whether it matches the query.
func (s *Inspector) decodeIfMatching(ctx context.Context, q RecordQuery, record *kgo.Record) (TopicRecord, bool) {
	if q.UserID != "" && string(record.Key) != q.UserID {
		return TopicRecord{}, false
	}
	decoded := s.decodeRecord(ctx, record)
	return decoded, q.Type == "" || decoded.Type == q.Type
}

// Tail reads a topic from fixed start offsets, so it misses nothing that is written after it was opened.
type Tail struct {
	ops.Range
	inspector *Inspector
	query     RecordQuery
}

// OpenTail resolves the start offsets of a query.
func (s *Inspector) OpenTail(ctx context.Context, query RecordQuery) (Tail, error) {
	topic, err := query.resolveTopic(s)
	if err != nil {
		return Tail{}, err
	}
	from, err := ops.ParsePosition("from", query.From, time.Now())
	if err != nil {
		return Tail{}, err
	}
	resolved, err := s.ResolveRange(ctx, []string{topic}, from, ops.Position{End: true}, query.UserID)
	return Tail{resolved, s, query}, err
}

// Read calls visit with each batch of matching records, in order within each partition. It stops at the end offsets
// that the topic had when it was opened or, with follow, when ctx ends.
func (t Tail) Read(ctx context.Context, follow bool, visit func([]TopicRecord) error) error {
	ranges := slices.Clone(t.Retained)
	for i := range ranges {
		if follow {
			ranges[i].To = ops.NoEndOffset
		}
	}
	return t.inspector.Scan(ctx, ranges, func(records []*kgo.Record) error {
		var matches []TopicRecord
		for _, record := range records {
			decoded, isMatch := t.inspector.decodeIfMatching(ctx, t.query, record)
			if isMatch {
				matches = append(matches, decoded)
			}
		}
		if ctx.Err() != nil {
			return ctx.Err() // the cancellation may have failed a schema lookup
		}
		if err := t.inspector.withholdRecords(ctx, matches); err != nil {
			return err
		}
		return visit(matches)
	})
}
