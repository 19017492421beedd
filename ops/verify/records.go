package verify

import (
	"context"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// overtakenAge is how old a later row of a partition must be before a pending one counts as overtaken.
const overtakenAge = time.Minute

// scannedRecord is a record and the event that it names.
type scannedRecord struct {
	*kgo.Record
	partition *auditedPartition
	// eventID comes from the value if isDecodable, and otherwise from the header "id". It is zero if neither has one.
	eventID     schemas.ID
	isDecodable bool
}

// checkRecords compares a batch with the outbox and the processed events. It ignores a record without an outbox row:
// the row was pruned or erased, or another producer wrote the record.
func (a *audit) checkRecords(ctx context.Context, records []*kgo.Record) error {
	batch := make([]scannedRecord, len(records))
	for i, record := range records {
		partition := a.partitions[ops.TopicPartition{Topic: record.Topic, Partition: record.Partition}]
		if partition.firstRecordTime.IsZero() {
			partition.firstRecordTime = record.Timestamp
		}
		eventID, err := a.decoder.decodeEventID(ctx, outbox.Schemas{Pool: a.Pool}, record.Value)
		if err != nil {
			return err
		}
		batch[i] = scannedRecord{Record: record, partition: partition, eventID: eventID, isDecodable: !eventID.IsZero()}
		if index := slices.IndexFunc(record.Headers, func(h kgo.RecordHeader) bool { return h.Key == "id" }); eventID.IsZero() && index >= 0 {
			batch[i].eventID, _ = schemas.ParseID(string(record.Headers[index].Value))
		}
	}

	aliases, err := outbox.Schemas{Pool: a.Pool}.LoadAliases(ctx)
	if err != nil {
		return err
	}
	eventIDs := column.Extract(batch, func(record *scannedRecord) [16]byte { return record.eventID })
	return postgres.ReadSnapshot(ctx, a.Pool, func(tx *postgres.Tx) error {
		outcomes := store.QueueLoadConsumerOutcomes(tx, a.ProcessorNames(), eventIDs) // filled before the next statement's callback
		outbox.VisitStoredEvents(tx, eventIDs, func(index int, event outbox.StoredEvent) {
			if record := batch[index]; a.matchRecord(record, event, aliases) {
				a.countRecord(record, event, outcomes[record.eventID])
			}
		})
		return nil
	})
}

// matchRecord removes the event's rows from unmatchedRows if record equals them. It returns false for an altered record,
// a duplicate, and an event that was written after the audit started.
func (a *audit) matchRecord(record scannedRecord, event outbox.StoredEvent, aliases outbox.SchemaAliases) (isFirstMatch bool) {
	firstRowID := slices.Min(event.RowIDs)
	if record.Topic != event.Topic || string(record.Key) != event.UserID || !aliases.AreEquivalent(record.Value, event.Value) {
		a.alteredRows.add(firstRowID)
		return false
	}
	for _, id := range event.RowIDs {
		isFirstMatch = a.unmatchedRows.remove(id) || isFirstMatch
	}
	if isFirstMatch && !a.pendingRows.contains(firstRowID) && a.startedAt.Sub(event.CreatedAt) > overtakenAge {
		record.partition.lastSettledRowID = max(record.partition.lastSettledRowID, firstRowID)
	}
	return isFirstMatch
}

// countRecord counts an event as found in Kafka, and then what each subscriber did with it.
func (a *audit) countRecord(record scannedRecord, event outbox.StoredEvent, outcomes map[string]store.ConsumerOutcome) {
	a.report.InKafka++
	addMissing := func(kind, processor string) {
		a.missingRanges.getOrCreate(kind, processor, record.partition.TopicPartition()).addEvent(record.eventID, event.CreatedAt, record.Offset)
	}
	if !record.isDecodable {
		addMissing(KindUndecodable, "")
		return
	}
	for i := range a.report.Processors {
		counts := &a.report.Processors[i]
		if !slices.Contains(a.subscribers[event.Topic], counts.Name) {
			continue
		}
		committed, _ := a.committedOffsets[counts.Name].Lookup(record.Topic, record.Partition)
		switch outcome := outcomes[counts.Name].Outcome; {
		case outcome == store.Applied:
			counts.Applied++
		case outcome == store.Skipped:
			counts.Skipped++
		case outcome == store.Dead:
			counts.Dead++
		case outcome == store.Discarded:
			counts.Discarded++
		case record.Offset >= committed.At:
			counts.InFlight++
		case a.CanRebuild(counts.Name) && a.repairTimes.isCoveredByRebuild(counts.Name, event.UserID, event.CreatedAt):
			counts.Repaired++
		default:
			counts.Lost++
			addMissing(KindUnprocessed, counts.Name)
		}
	}
}
