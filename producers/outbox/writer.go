package outbox

import (
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/schemas"
)

// MaxValueBytes limits an encoded event. It is far below the batch size that a topic must accept.
const MaxValueBytes = 256 << 10

// Origin is the metadata shared by the events of one request, or by those derived from one event.
type Origin struct {
	At            time.Time
	CorrelationID string
	Traceparent   string
}

// Writer encodes events as rows.
type Writer struct {
	Prefix  string
	Encoder schemas.Encoder
}

// Encode sets the event's id and origin, and appends to rows one row for each of its topics.
func (w Writer) Encode(rows []Row, event schemas.Event, origin Origin) ([]Row, error) {
	if err := w.Encoder.Catalog.CheckPublishable(event); err != nil {
		return nil, err
	}
	meta := event.Meta()
	meta.OccurredAt, meta.CorrelationID = origin.At.UTC(), origin.CorrelationID
	for _, topic := range w.Encoder.Catalog.TypeOf(event).Topics {
		meta.EventID = schemas.NewID()
		value, err := w.Encoder.Encode(event)
		if err != nil {
			return nil, err
		}
		if len(value) > MaxValueBytes {
			return nil, apierror.New(apierror.CodeTooLarge, "", "the %s event would take %d bytes, and the limit is %d", meta.EventType, len(value), MaxValueBytes)
		}
		rows = append(rows, Row{
			EventID: meta.EventID, CreatedAt: meta.OccurredAt, Topic: topic.WithPrefix(w.Prefix), UserID: meta.UserID,
			Type: meta.EventType, CorrelationID: meta.CorrelationID, Traceparent: origin.Traceparent, Value: value,
		})
	}
	return rows, nil
}
