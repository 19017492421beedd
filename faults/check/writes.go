package check

import "slices"

// checkWrites matches the outbox with the clients' responses. The server chooses every id, so a request that
// ran twice shows as two aggregates, or as events with two timestamps.
func (e *observations) checkWrites(p *Property) {
	eventsByWrite := make([][]*event, len(e.Writes))
	for _, ev := range e.outbox {
		i, requested := e.writeIndexes[ev.correlationID]
		switch {
		case e.isErased(ev) || requested && i < e.lastErasure[ev.user] && !ev.isDerived() && ev.eventType != UserErased:
			p.addViolation("%s %s survived the erasure of %s", ev.eventType, ev.id, ev.user)
		case ev.isDerived() || e.isRepair(ev):
		case ev.isFromRecovery():
			p.addViolation("%s %s is a repair for %s, who has no rolled-back write", ev.eventType, ev.id, ev.user)
		case requested:
			eventsByWrite[i] = append(eventsByWrite[i], ev)
		default:
			p.addViolation("%s %s comes from no request", ev.eventType, ev.id)
		}
	}
	for i := range e.Writes {
		switch w, events := &e.Writes[i], eventsByWrite[i]; {
		case w.isAcknowledged() == w.MustFail && !e.lacksReference(w) && !e.reusesFreedKey(w):
			p.addViolation("write %s got an unexpected %d: %+v", w.ID, w.Status, *w)
		case i < e.lastErasure[w.User]:
			if !w.isAcknowledged() && len(events) > 0 {
				p.addViolation("write %s was rejected with %d, and caused %s", w.ID, w.Status, events[0].eventType)
			}
		case e.rolledBack[i] != nil:
			e.checkRolledBack(p, w, e.rolledBack[i], events)
		default:
			e.checkExecution(p, w, events)
		}
	}
	forEachDifference(e.storedGenerations, e.generations, func(user string, stored, expected int64) {
		p.addViolation("%s is at generation %d, after %d erasures", user, stored, expected)
	})
}

// checkExecution matches a write's response with the events of the execution that produced it.
func (e *observations) checkExecution(p *Property, w *Write, events []*event) {
	switch {
	case !w.isAcknowledged():
		if len(events) > 0 {
			p.addViolation("write %s was rejected with %d, and caused %s", w.ID, w.Status, events[0].eventType)
		}
	case e.precedesRepeatedErasure(w):
		// Its events have new ids and versions, so it is checkEffects that finds it.
		checkSingleExecution(p, w, events)
	default:
		checkAcknowledged(p, w, events)
	}
}

func (e *observations) checkRolledBack(p *Property, w *Write, rolledBack *rolledBackWrite, events []*event) {
	restored := slices.DeleteFunc(slices.Clone(events), func(ev *event) bool { return !e.isRestored(ev) })
	retried := slices.DeleteFunc(slices.Clone(events), e.isRestored)
	switch {
	case !rolledBack.published && !rolledBack.acknowledged:
		e.checkExecution(p, w, retried)
	case w.Event == UserErased:
		// Repeating it may replace its events. It is verified by the generation, and by the absence of earlier events.
	case len(retried) > 0:
		p.addViolation("write %s has events from before a rollback and from after it", w.ID)
	case rolledBack.isLost():
	case rolledBack.acknowledged:
		// Kafka keeps no order between topics, so the restored rows may be in a different order.
		if first := slices.IndexFunc(restored, func(ev *event) bool { return ev.id == w.EventID }); first > 0 {
			restored[0], restored[first] = restored[first], restored[0]
		}
		checkAcknowledged(p, w, restored)
	case w.SentAt.After(rolledBack.RecoveredAt):
		p.addViolation("write %s was retried after recover, and did not get its first reply", w.ID)
	default:
		checkSingleExecution(p, w, restored)
	}
	if rolledBack.acknowledged && w.SentAt.After(rolledBack.CrashedAt) && !w.Replayed {
		p.addViolation("write %s got a restored reply without Idempotent-Replayed", w.ID)
	}
}

func checkAcknowledged(p *Property, w *Write, events []*event) {
	if len(events) == 0 {
		if w.Event != "" || w.EventID != "" {
			p.addViolation("write %s was acknowledged, and is lost: %+v", w.ID, *w)
		}
		return
	}
	first := events[0]
	if first.id != w.EventID || w.Version != 0 && first.version != w.Version || w.Event != "" && first.eventType != w.Event {
		p.addViolation("write %s was acknowledged with event %s, version %d, and stored %s %s, version %d", w.ID, w.EventID, w.Version, first.eventType, first.id, first.version)
		return
	}
	checkSingleExecution(p, w, events)
}

func checkSingleExecution(p *Property, w *Write, events []*event) {
	topics := map[string]bool{}
	for _, ev := range events {
		if ev.occurredAt != events[0].occurredAt || ev.eventType == w.Event && topics[ev.topic] {
			p.addViolation("write %s ran more than once", w.ID)
			return
		}
		if ev.eventType == w.Event {
			topics[ev.topic] = true
		}
	}
}

// checkOwners verifies that the owners' rows match their events, with no version missed or repeated.
// An aggregate that `recover` changed may miss or repeat a version, but one event alone must have its highest.
func (e *observations) checkOwners(p *Property) {
	events := map[aggregate][]*event{}
	for _, ev := range e.outbox {
		if !ev.isDerived() && ev.eventType != UserErased {
			key := aggregate{ev.topic, ev.user, ev.aggregateID}
			events[key] = append(events[key], ev)
		}
	}
	highestVersions := map[aggregate]int64{}
	for key, history := range events {
		recovered := slices.ContainsFunc(history, e.isWrittenByRecover)
		var ambiguous bool
		for _, ev := range history {
			if !recovered && ev.version != highestVersions[key]+1 {
				p.addViolation("%v went from version %d to %d", key, highestVersions[key], ev.version)
			}
			if ev.version > highestVersions[key] {
				highestVersions[key], ambiguous = ev.version, false
			} else if ev.version == highestVersions[key] && !ev.snapshot {
				ambiguous = true
			}
		}
		if recovered && ambiguous {
			p.addViolation("%v has two events at its highest version, %d", key, highestVersions[key])
		}
	}
	forEachDifference(e.storedVersions, highestVersions, func(key aggregate, stored, last int64) {
		p.addViolation("%v is stored at version %d, and its last event has version %d", key, stored, last)
	})
}
