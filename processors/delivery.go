package processors

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
	"go.opentelemetry.io/otel/trace"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// delivery is one record, with its state while it is being applied.
type delivery struct {
	record *kgo.Record
	event  schemas.Event // nil if the record is malformed
	id     schemas.ID    // the event's id, or deriveRecordID for a malformed record

	// failure, if set, makes the record a dead letter.
	failure      error
	attemptCount int
	// predatesErasure is set for a malformed record from before its user's erasure.
	predatesErasure bool
	// hasInvalidEnvelope is set, with failure, for a generation or version that its publisher cannot have reached.
	hasInvalidEnvelope bool

	span trace.Span // nil unless the record is being traced
}

// decodeRecords marks a malformed record as failed. Any other decoding error, such as a registry outage, is returned.
func decodeRecords(ctx context.Context, decoder *schemas.Decoder, records []*kgo.Record) ([]*delivery, error) {
	deliveries := make([]*delivery, len(records))
	for i, record := range records {
		event, err := decoder.Decode(ctx, record.Value)
		switch {
		case err == nil:
			deliveries[i] = &delivery{record: record, event: event, id: event.Meta().EventID}
		case errors.Is(err, schemas.ErrMalformed):
			deliveries[i] = &delivery{record: record, id: deriveRecordID(record), failure: err, attemptCount: 1}
		default:
			return nil, err
		}
	}
	return deliveries, nil
}

// getUserID returns the event's user id. For a malformed record it returns the key if that is a valid user id, and else "".
func (d *delivery) getUserID() string {
	if d.event != nil {
		return d.event.Meta().UserID
	}
	if key := string(d.record.Key); schemas.IsValidUserID(key) {
		return key
	}
	return ""
}

// listUserIDs may return duplicates.
func listUserIDs(deliveries []*delivery) []string {
	userIDs := make([]string, 0, len(deliveries))
	for _, d := range deliveries {
		if userID := d.getUserID(); userID != "" {
			userIDs = append(userIDs, userID)
		}
	}
	return userIDs
}

// deriveRecordID returns the id under which record is stored if it is malformed.
func deriveRecordID(record *kgo.Record) schemas.ID {
	return schemas.DeriveID(record.Topic, fmt.Sprint(record.Partition, record.Offset), string(record.Value))
}

// deriveIDsOfDecoded returns deriveRecordID of each record that is not malformed.
func deriveIDsOfDecoded(deliveries []*delivery) (ids [][16]byte) {
	for _, d := range deliveries {
		if d.event != nil {
			ids = append(ids, deriveRecordID(d.record))
		}
	}
	return ids
}

// queueDeadLetter stores the failed delivery. For a malformed record, the event's id and type come from the headers.
func (d *delivery) queueDeadLetter(db Pipeline, consumer string) {
	var eventID *schemas.ID
	eventType := kafka.GetHeader(d.record, "type")
	if d.event != nil {
		eventID, eventType = &d.id, d.event.Meta().EventType
	} else if id, err := schemas.ParseID(kafka.GetHeader(d.record, "id")); err == nil {
		eventID = &id
	}
	store.QueueUpsertDeadLetter(db, consumer,
		store.DeadLetter{ID: d.id, Record: d.record, Error: formatError(d.failure), Attempts: d.attemptCount},
		store.DeadLetterMetadata{EventID: eventID, EventType: sanitizeText(eventType), UserID: d.getUserID(), HasInvalidEnvelope: d.hasInvalidEnvelope})
}

// formatError returns err's message, truncated and sanitized for storage.
func formatError(err error) string {
	const maxMessageBytes = 2000
	message := err.Error()
	return sanitizeText(message[:min(len(message), maxMessageBytes)])
}

// sanitizeText removes NUL bytes and invalid UTF-8, which a Postgres text column rejects.
func sanitizeText(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "")
}
