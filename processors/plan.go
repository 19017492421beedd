package processors

import (
	"cmp"

	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// OutcomeCounts counts records by outcome. Skipped includes duplicates.
type OutcomeCounts struct {
	Applied int `json:"applied"`
	Skipped int `json:"skipped"`
	Dead    int `json:"dead"`
}

// Add adds other to c.
func (c *OutcomeCounts) Add(other OutcomeCounts) {
	c.Applied += other.Applied
	c.Skipped += other.Skipped
	c.Dead += other.Dead
}

// eventDecision is what one transaction does with one event.
type eventDecision struct {
	*delivery // the event's last delivery in the batch, or the one that failed
	stored    store.StoredOutcome
	// outcome is empty if the stored outcome stands.
	outcome store.Outcome
}

// batchPlan holds the decisions of one transaction, one for each distinct event.
type batchPlan struct {
	deliveryCount int
	decisions     []*eventDecision
	decisionsByID map[schemas.ID]*eventDecision
	toHandle      []*delivery
}

// classifyDeliveries deduplicates deliveries, within the batch and against storedOutcomes.
func classifyDeliveries(deliveries []*delivery, storedOutcomes map[schemas.ID]store.StoredOutcome, generations map[string]int64, reapply bool) *batchPlan {
	plan := &batchPlan{deliveryCount: len(deliveries), decisionsByID: make(map[schemas.ID]*eventDecision, len(deliveries))}
	for _, d := range deliveries {
		if duplicate := plan.decisionsByID[d.id]; duplicate != nil {
			if duplicate.outcome != store.Dead {
				duplicate.delivery = d
			}
			continue
		}
		decision := &eventDecision{delivery: d, stored: storedOutcomes[d.id]}
		decision.outcome = decideOutcome(d, decision.stored.Outcome, generations, reapply)
		plan.decisions, plan.decisionsByID[d.id] = append(plan.decisions, decision), decision
		if decision.outcome == store.Applied {
			plan.toHandle = append(plan.toHandle, d)
		}
	}
	return plan
}

// decideOutcome returns "" if the stored outcome stands.
func decideOutcome(d *delivery, stored store.Outcome, generations map[string]int64, reapply bool) store.Outcome {
	if d.event == nil {
		if stored != "" {
			return "" // the same bytes would fail the same way, and their user may have been erased since
		}
		if d.predatesErasure {
			return store.Skipped
		}
		return store.Dead
	}
	switch meta := d.event.Meta(); {
	case stored == store.Discarded, stored != "" && stored != store.Dead && !reapply:
		return ""
	case meta.Generation < generations[meta.UserID]:
		return store.Skipped
	case d.failure != nil:
		return store.Dead
	default:
		return store.Applied
	}
}

// markSkipped records the events that the handler passed to [Batch.Skip].
func (p *batchPlan) markSkipped(eventIDs []schemas.ID) {
	for _, id := range eventIDs {
		p.decisionsByID[id].outcome = store.Skipped
	}
}

// listApplied returns the deliveries that the handler accepted, in order.
func (p *batchPlan) listApplied() (applied []*delivery) {
	for _, decision := range p.decisions {
		if decision.outcome == store.Applied {
			applied = append(applied, decision.delivery)
		}
	}
	return applied
}

func (p *batchPlan) countOutcomes() (counts OutcomeCounts) {
	for _, decision := range p.decisions {
		if decision.outcome == store.Applied {
			counts.Applied++
		} else if cmp.Or(decision.outcome, decision.stored.Outcome) == store.Dead {
			counts.Dead++
		}
	}
	counts.Skipped = p.deliveryCount - counts.Applied - counts.Dead
	return counts
}

// queueOutcomes stores the decisions: it writes their processed-event entries, and inserts or deletes dead letters.
func (p *batchPlan) queueOutcomes(db Pipeline, consumer string) {
	inserted := make([]store.ProcessedEvent, 0, len(p.decisions))
	var updated []store.ProcessedEvent
	var resolvedIDs []schemas.ID
	for _, decision := range p.decisions {
		stored, record := decision.stored, decision.record
		entry := store.ProcessedEvent{ID: decision.id, Outcome: cmp.Or(decision.outcome, stored.Outcome), Partition: getPartition(record), Offset: record.Offset}
		switch {
		case stored.Outcome == "":
			inserted = append(inserted, entry)
		case entry.Outcome != stored.Outcome || entry.Offset > stored.Offset:
			updated = append(updated, entry)
		}
		if decision.outcome == store.Dead {
			decision.queueDeadLetter(db, consumer)
		} else if stored.Outcome == store.Dead && entry.Outcome != store.Dead {
			resolvedIDs = append(resolvedIDs, decision.id)
		}
	}
	store.QueueInsertProcessedEvents(db, consumer, inserted)
	store.QueueUpsertProcessedEvents(db, consumer, updated)
	store.QueueDeleteDeadLetters(db, consumer, resolvedIDs)
}
