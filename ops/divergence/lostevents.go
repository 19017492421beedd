package divergence

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// DecodedRow is an outbox row, or a record that was published from one, with its decoded event.
type DecodedRow struct {
	outbox.Row
	Event schemas.Event
}

// DecodeRows decodes rows, and sets their CreatedAt, Type and CorrelationID from their events' envelopes.
func DecodeRows(ctx context.Context, decoder *schemas.Decoder, rows []outbox.Row) ([]DecodedRow, error) {
	decoded := make([]DecodedRow, len(rows))
	for index, row := range rows {
		event, err := decoder.Decode(ctx, row.Value)
		if err != nil {
			return nil, err
		}
		meta := event.Meta()
		row.CreatedAt, row.Type, row.CorrelationID = meta.OccurredAt.UTC(), meta.EventType, meta.CorrelationID
		decoded[index] = DecodedRow{row, event}
	}
	return decoded, nil
}

// LostRecord is a record that our outbox published, and that the database has no row for: a restore or a failover removed it.
type LostRecord struct {
	DecodedRow
	record *kgo.Record
	// UserGeneration is the user's generation in the database.
	UserGeneration int64
}

// findLostRecords decodes only the records that have no outbox row. It ignores another producer's record, which lacks our
// id header or has another key. outdated has those from before their user's current generation, which need no row.
func (d *Detector) findLostRecords(ctx context.Context, records []*kgo.Record) (lost, outdated []LostRecord, err error) {
	var candidates []LostRecord
	for _, record := range records {
		id, err := schemas.ParseID(kafka.GetHeader(record, "id"))
		if userID := string(record.Key); err == nil && schemas.IsValidUserID(userID) {
			candidates = append(candidates, LostRecord{record: record, DecodedRow: DecodedRow{Row: outbox.Row{EventID: id, UserID: userID}}})
		}
	}
	unmatched, prunedThrough, err := d.findRecordsWithoutRows(ctx, candidates)
	if err != nil {
		return nil, nil, err
	}
	for _, c := range unmatched {
		c.Event, err = d.Decoder.Decode(ctx, c.record.Value)
		if errors.Is(err, schemas.ErrMalformed) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		c.Topic, c.Value = c.record.Topic, c.record.Value
		c.Traceparent, c.Idempotency = getTextHeader(c.record, "traceparent"), getTextHeader(c.record, "idempotency")
		switch meta := c.Event.Meta(); {
		case meta.EventID != c.EventID || meta.UserID != c.UserID:
		case !meta.OccurredAt.After(prunedThrough) && !IsRollbackHistory(c.Event): // a republished record is newer than its pruned row
		case meta.Generation < c.UserGeneration:
			outdated = append(outdated, c)
		case meta.Generation == c.UserGeneration || processors.IsReachable(meta.Generation):
			lost = append(lost, c)
		}
	}
	return lost, outdated, nil
}

// findRecordsWithoutRows returns the candidates that are newer than prunedThrough and have no outbox row, and sets their UserGeneration.
func (d *Detector) findRecordsWithoutRows(ctx context.Context, candidates []LostRecord) (unmatched []LostRecord, prunedThrough time.Time, err error) {
	err = postgres.Transact(ctx, d.Pool, func(tx *postgres.Tx) error {
		// Pruning and erasure also delete rows. Their marks, prunedThrough and the generation, commit with the deletion
		// and only rise, so reading them after the rows ensures that neither makes an event appear lost.
		var absentIDs [][16]byte
		postgres.RequirePrimary(tx)
		outbox.SelectAbsentEventIDs(tx, column.Extract(candidates, func(c *LostRecord) [16]byte { return c.EventID }), &absentIDs)
		outbox.SelectPrunedThrough(tx, &prunedThrough)
		if err := tx.Flush(ctx); err != nil || len(absentIDs) == 0 {
			return err
		}
		isAbsent := map[schemas.ID]bool{}
		for _, id := range absentIDs {
			isAbsent[id] = true
		}
		unmatched = slices.DeleteFunc(candidates, func(c LostRecord) bool { return !isAbsent[c.EventID] || !c.record.Timestamp.After(prunedThrough) })
		generations, err := producers.LoadGenerations(ctx, tx, column.Extract(unmatched, func(c *LostRecord) string { return c.UserID }))
		for index := range unmatched {
			unmatched[index].UserGeneration = generations[unmatched[index].UserID]
		}
		return err
	})
	return unmatched, prunedThrough, err
}

// getTextHeader returns a header's value, or "" if it is absent, too long, or not valid text for Postgres.
func getTextHeader(record *kgo.Record, key string) string {
	const maxLength = 1000
	value := kafka.GetHeader(record, key)
	if text.CheckString(key, value, maxLength) != nil {
		return ""
	}
	return value
}

// ScanLostRecords visits the lost and the outdated records of ranges, a batch at a time.
func (d *Detector) ScanLostRecords(ctx context.Context, ranges []ops.OffsetRange, progress *action.Progress, visit func(lost, outdated []LostRecord) error) error {
	progress.Total.Add(ops.Range{Retained: ranges}.Size())
	return d.Scan(ctx, ranges, func(records []*kgo.Record) error {
		defer progress.Advance(len(records))
		lost, outdated, err := d.findLostRecords(ctx, records)
		if err != nil || len(lost)+len(outdated) == 0 {
			return err
		}
		return visit(lost, outdated)
	})
}

// RollbackPrefix starts the correlation id of the events with which a rollback republishes a user's history.
const RollbackPrefix = "rollback-"

// IsRollbackHistory reports whether a rollback republished event. A client may use the prefix too, but a request's event has no causation id.
func IsRollbackHistory(event schemas.Event) bool {
	return event.Meta().CausationID != nil && strings.HasPrefix(event.Meta().CorrelationID, RollbackPrefix)
}
