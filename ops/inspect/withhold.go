package inspect

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

// Kafka keeps an erased user's records until retention removes them. Every function that returns records withholds those.

// WithheldNotice is shown in place of a withheld payload.
const WithheldNotice = "withheld: the user was erased or rolled back after this was written"

// retainedHeaders identify a record and contain no user data. Any other header may, including dlq.error.
var retainedHeaders = []string{"id", "type", "dlq.id", "dlq.topic", "dlq.partition", "dlq.offset", "dlq.attempts"}

// erasure is the start of a user's current generation. generation is 0 for a user who was never erased.
type erasure struct {
	generation int64
	erasedAt   time.Time // zero if unknown
}

// coversRecord reports whether a record predates the erasure. It compares times if the record has no generation,
// or one that is higher than the user has ever had.
func (e erasure) coversRecord(generation *int64, writtenAt time.Time) bool {
	if generation != nil && *generation <= e.generation {
		return *generation < e.generation
	}
	return e.generation > 0 && (e.erasedAt.IsZero() || !writtenAt.After(e.erasedAt))
}

func (s *Inspector) loadErasures(ctx context.Context, userIDs []string) (map[string]erasure, error) {
	userIDs = slices.DeleteFunc(userIDs, func(id string) bool { return !schemas.IsValidUserID(id) })
	userIDs = slices.Compact(slices.Sorted(slices.Values(userIDs)))
	erasures := map[string]erasure{}
	if len(userIDs) == 0 {
		return erasures, nil
	}
	var generations map[string]int64
	var erasureTimesByProcessor []map[string]time.Time
	err := postgres.ReadSnapshot(ctx, s.Pool, func(tx *postgres.Tx) (err error) {
		for _, name := range s.ProcessorNames() {
			erasureTimesByProcessor = append(erasureTimesByProcessor, store.QueueLoadErasureTimes(tx, name, userIDs))
		}
		generations, err = producers.LoadGenerations(ctx, tx, userIDs)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("load the users' erasures: %w", err)
	}
	for userID, generation := range generations {
		latest := erasure{generation: generation}
		for _, erasureTimes := range erasureTimesByProcessor {
			if erasureTimes[userID].After(latest.erasedAt) {
				latest.erasedAt = erasureTimes[userID]
			}
		}
		erasures[userID] = latest
	}
	return erasures, nil
}

// withholdRecords removes the payloads of the records from before their users' current generation.
// After an error no record may be shown.
func (s *Inspector) withholdRecords(ctx context.Context, records []TopicRecord) error {
	userIDs, generations := make([]string, len(records)), make([]*int64, len(records))
	for i, record := range records {
		userIDs[i] = record.Key
		if event, isDecoded := record.Event.(schemas.Event); isDecoded {
			userIDs[i], generations[i] = event.Meta().UserID, &event.Meta().Generation
		}
	}
	erasures, err := s.loadErasures(ctx, slices.Clone(userIDs))
	for i := range records {
		if record := &records[i]; erasures[userIDs[i]].coversRecord(generations[i], record.Time) {
			record.Withheld, record.Event, record.Error = true, nil, ""
			maps.DeleteFunc(record.Headers, func(name, _ string) bool { return !slices.Contains(retainedHeaders, name) })
		}
	}
	return err
}

// withholdTracedEvents does the same for the events that a trace found only in Kafka. An erasure deletes outbox rows.
func (s *Inspector) withholdTracedEvents(ctx context.Context, events []*TracedEvent) error {
	events = slices.DeleteFunc(slices.Clone(events), func(event *TracedEvent) bool { return event.OutboxRow != 0 })
	userIDs := make([]string, len(events))
	for i, event := range events {
		userIDs[i] = event.UserID
	}
	erasures, err := s.loadErasures(ctx, userIDs)
	for _, event := range events {
		if erasures[event.UserID].coversRecord(&event.generation, event.CommittedAt) {
			event.Withheld, event.UserID, event.CorrelationID = true, "", ""
		}
	}
	return err
}
