package check

import (
	"maps"
	"slices"
)

// checkDelivery matches Kafka with the outbox. Erasure removes outbox rows, so an event from before one need only
// come from an acknowledged write.
func (e *observations) checkDelivery(p *Property) {
	outboxIndexes := make(map[string]int, len(e.outbox))
	for i, ev := range e.outbox {
		outboxIndexes[ev.id] = i
		if _, delivered := e.firstDeliveries[ev.id]; !delivered {
			p.addViolation("%s %s was committed, and is not in Kafka", ev.eventType, ev.id)
		}
	}
	for at, err := range e.undecodable {
		p.addViolation("the record at %s is not an event: %v", at, err)
	}

	type stream struct {
		topic, user string
		restored    bool
	}
	lastOutboxIndex, lastWrite, partitions := map[stream]int{}, map[stream]int{}, map[string]int32{}
	for _, r := range e.records {
		i, committed := outboxIndexes[r.id]
		write, requested := e.writeIndexes[r.correlationID]
		executed := requested && (e.Writes[write].isAcknowledged() || e.rolledBack[write] != nil)
		if partition, known := partitions[r.user]; r.key != r.user || known && partition != r.at.partition {
			p.addViolation("the record at %s has a different key or partition than the other records of %s", r.at, r.user)
		}
		partitions[r.user] = r.at.partition
		switch {
		case committed && *e.outbox[i] != *r.event:
			p.addViolation("the record at %s differs from the event that was committed", r.at)
		case !committed && (!e.isErased(r.event) || !r.isDerived() && !executed && !e.isRepair(r.event)):
			p.addViolation("%s %s at %s was never committed", r.eventType, r.id, r.at)
		case committed && e.firstDeliveries[r.id] == r.at:
			// Restored rows have new outbox ids, so they are in order only among themselves.
			inOutbox, inRequests := stream{r.topic, r.user, e.isRestored(r.event)}, stream{topic: r.topic, user: r.user}
			if r.isDerived() || r.isFromRecovery() {
				write = lastWrite[inRequests]
			}
			// The clients' request order is an independent check of the outbox's order.
			if i < lastOutboxIndex[inOutbox] && !e.lostErasure[r.user] || write < lastWrite[inRequests] {
				p.addViolation("%s %s at %s came after a later event of %s", r.eventType, r.id, r.at, r.user)
			}
			lastOutboxIndex[inOutbox], lastWrite[inRequests] = i, write
		}
	}
}

// checkCounts detects an event that was applied twice, or not at all.
func (e *observations) checkCounts(p *Property) {
	committed := map[string]int64{}
	for _, ev := range e.outbox {
		if !ev.poisoned {
			committed[ev.user]++
		}
	}
	forEachDifference(e.counts, committed, func(user string, counted, events int64) {
		if counted > events {
			p.addViolation("the counter applied some events twice: %d for %s, who has %d", counted, user, events)
		} else {
			p.addViolation("the counter missed some events: %d for %s, who has %d", counted, user, events)
		}
	})
}

func (e *observations) checkDeadLetters(p *Property) {
	if found := len(slices.Compact(slices.Sorted(maps.Values(e.injected)))); found != e.InjectedCount {
		p.addViolation("%d malformed records were injected, and Kafka has %d", e.InjectedCount, found)
	}
	expected := map[deadLetter]bool{}
	for at := range e.injected {
		for processor, topics := range e.Subscriptions {
			if slices.Contains(topics, at.topic) {
				expected[deadLetter{processor, at}] = true
			}
		}
	}
	// Any delivery of a poisoned item may be the one that its dead letter names.
	poisoned := map[position]string{}
	for _, r := range e.records {
		if r.poisoned {
			poisoned[r.at], expected[deadLetter{Counter, e.firstDeliveries[r.id]}] = r.id, true
		}
	}
	for location, entries := range map[string]map[deadLetter]bool{"table": e.deadLetters, "topic": e.deadLetterRecords} {
		found := map[deadLetter]bool{}
		for entry := range entries {
			if id, isItem := poisoned[entry.at]; isItem {
				entry.at = e.firstDeliveries[id]
			}
			found[entry] = true
		}
		forEachDifference(found, expected, func(entry deadLetter, isDead, _ bool) {
			if isDead {
				p.addViolation("the dead-letter %s of %s has the valid record at %s", location, entry.processor, entry.at)
			} else {
				p.addViolation("the dead-letter %s of %s lacks the poison at %s", location, entry.processor, entry.at)
			}
		})
	}
}

// forEachDifference calls onDifference for each key on which two maps disagree. A missing key has the zero value.
func forEachDifference[Key, Value comparable](actual, expected map[Key]Value, onDifference func(key Key, actual, expected Value)) {
	for key, value := range expected {
		if actual[key] != value {
			onDifference(key, actual[key], value)
		}
	}
	for key, value := range actual {
		if _, both := expected[key]; !both {
			onDifference(key, value, expected[key])
		}
	}
}
