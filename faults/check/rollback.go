package check

import (
	"net/http"
	"slices"
	"time"
)

// Rollback is an asynchronous failover or a restore. Every exception that the checker makes derives from one.
type Rollback struct {
	// Commits is what the old primary had, and its replacement lacked when it took over.
	Commits Commits
	// CrashedAt lies between the old primary's end and the takeover.
	CrashedAt time.Time
	// RecoveredAt is when the last run of `recover` ended, or zero if `status` asked for none.
	RecoveredAt time.Time
}

// rolledBackWrite is a write that ran on a primary which was then replaced by a server without it.
type rolledBackWrite struct {
	*Rollback
	// published means that Kafka has the first event of that execution.
	published bool
	// acknowledged means that the client's acknowledgement describes that execution, and not a later one.
	acknowledged bool
}

// isLost reports whether the write was acknowledged and reached neither the replacement nor Kafka. Nothing can restore it.
func (w *rolledBackWrite) isLost() bool { return w != nil && w.acknowledged && !w.published }

// wasAbsentDuring reports whether the database may have lacked the acknowledged write while a later one was executed.
func (w *rolledBackWrite) wasAbsentDuring(later *Write) bool {
	return w != nil && w.acknowledged && later.RespondedAt.After(w.CrashedAt) && (!w.published || later.SentAt.Before(w.RecoveredAt))
}

// classification is what follows from the clients' writes, the rollbacks and Kafka.
type classification struct {
	// rolledBack and creators refer to writes by their index in Input.Writes. The key of creators is a Write.CreatedID.
	rolledBack map[int]*rolledBackWrite
	creators   map[string]int

	// The other maps are keyed by user. lastErasure is the index of the last erasure that was not lost.
	lastErasure map[string]int
	generations map[string]int64
	// affected means that the user has a rolled-back write, and lostErasure that one of them is an erasure which was lost.
	affected, lostErasure map[string]bool
	// repeatedErasures lists the rollbacks after which `recover` had to erase the user again.
	repeatedErasures map[string][]*Rollback
}

// classifyWrites fills in the classification. It needs Kafka's records.
func (e *observations) classifyWrites() {
	e.classification = classification{
		rolledBack: map[int]*rolledBackWrite{}, creators: map[string]int{}, lastErasure: map[string]int{}, generations: map[string]int64{},
		affected: map[string]bool{}, lostErasure: map[string]bool{}, repeatedErasures: map[string][]*Rollback{},
	}
	e.findRolledBackWrites()
	for i, w := range e.Writes {
		if w.CreatedID != "" {
			e.creators[w.CreatedID] = i
		}
		if _, known := e.generations[w.User]; !known {
			e.generations[w.User] = 0
		}
		if w.Event != UserErased {
			continue
		}
		rolledBack := e.rolledBack[i]
		if rolledBack != nil && !rolledBack.published {
			e.lostErasure[w.User] = true
		} else if rolledBack != nil {
			e.repeatedErasures[w.User] = append(e.repeatedErasures[w.User], rolledBack.Rollback)
		}
		if !rolledBack.isLost() {
			e.lastErasure[w.User] = i
			e.generations[w.User]++
		}
	}
	// Repeating an erasure may take a further generation.
	for user := range e.repeatedErasures {
		e.generations[user] = max(e.generations[user], e.storedGenerations[user])
	}
}

func (e *observations) findRolledBackWrites() {
	for i, w := range e.Writes {
		key := hashKey(w.Key)
		for n := range e.Rollbacks {
			rollback := &e.Rollbacks[n]
			eventID, found := rollback.Commits.firstEventIDs[key]
			sameEvent := eventID != "" && eventID == w.EventID
			if found && (w.Key == w.ID || sameEvent) {
				acknowledged := w.isAcknowledged() && (sameEvent || w.RespondedAt.Before(rollback.CrashedAt))
				e.rolledBack[i], e.affected[w.User] = &rolledBackWrite{Rollback: rollback, acknowledged: acknowledged}, true
				break
			}
		}
	}
	for _, r := range e.records {
		if i, requested := e.writeIndexes[r.correlationID]; requested && e.ranBeforeCrash(r.event) {
			// An erasure has an event on every topic, and any one of them proves it.
			w, rolledBack := &e.Writes[i], e.rolledBack[i]
			if r.eventType == UserErased || r.id == w.EventID || r.id == rolledBack.Commits.firstEventIDs[hashKey(w.Key)] {
				rolledBack.published = true
			}
		}
	}
}

// ranBeforeCrash reports whether the event is from the rolled-back execution of a request.
func (e *observations) ranBeforeCrash(ev *event) bool {
	i, requested := e.writeIndexes[ev.correlationID]
	return requested && !ev.isDerived() && !ev.isFromRecovery() && e.rolledBack[i] != nil && ev.occurredAt < e.rolledBack[i].CrashedAt.UnixMicro()
}

// isRestored reports whether the event was rolled back, so that only `recover` can have put it in the outbox.
// An erasure on the old primary deleted its user's rows there, so those are known only by their request.
func (e *observations) isRestored(ev *event) bool {
	return e.ranBeforeCrash(ev) || slices.ContainsFunc(e.Rollbacks, func(r Rollback) bool { return r.Commits.eventIDs[ev.id] })
}

// isRepair reports whether `recover` wrote the event, for a user who needed it.
func (e *observations) isRepair(ev *event) bool { return ev.isFromRecovery() && e.affected[ev.user] }

// precedesRepeatedErasure reports whether the write ran between a rollback of its user's erasure and `recover`,
// which then had to publish it again under the new generation.
func (e *observations) precedesRepeatedErasure(w *Write) bool {
	return slices.ContainsFunc(e.repeatedErasures[w.User], func(r *Rollback) bool {
		return w.RespondedAt.After(r.CrashedAt) && w.SentAt.Before(r.RecoveredAt)
	})
}

// isWrittenByRecover reports whether `recover` put the event in the outbox, for any of its reasons.
func (e *observations) isWrittenByRecover(ev *event) bool {
	i, requested := e.writeIndexes[ev.correlationID]
	return e.isRestored(ev) || e.isRepair(ev) || requested && e.precedesRepeatedErasure(&e.Writes[i])
}

// lacksReference reports whether a valid write was rejected because a rollback had removed something that it refers to.
func (e *observations) lacksReference(w *Write) bool {
	if w.MustFail || w.Status != http.StatusNotFound && w.Status != http.StatusUnprocessableEntity {
		return false
	}
	return slices.ContainsFunc(w.References, func(id string) bool {
		creator, known := e.creators[id]
		return known && e.rolledBack[creator].wasAbsentDuring(w)
	})
}

// reusesFreedKey reports whether a write was accepted under a used key because a rollback had removed the first use.
func (e *observations) reusesFreedKey(w *Write) bool {
	first, known := e.writeIndexes[w.Key]
	return known && w.Key != w.ID && w.isAcknowledged() && e.rolledBack[first].wasAbsentDuring(w)
}

// RollbackCounts counts the rolled-back writes by outcome.
type RollbackCounts struct {
	// Writes counts them all, and Erasures the erasures among them.
	Writes, Erasures int
	// Restored were acknowledged and published. Replayed counts those among them whose client retried, and got the stored reply.
	Restored, Replayed int
	// Reexecuted were published and not acknowledged, and their retry ran before `recover`.
	Reexecuted int
	// Lost were acknowledged, and reached neither the replacement nor Kafka.
	Lost int
	// DependentRejections counts the valid writes that were rejected for referring to rolled-back data.
	DependentRejections int
}

func (e *observations) countRolledBack() (counts RollbackCounts) {
	for i := range e.Writes {
		w, rolledBack := &e.Writes[i], e.rolledBack[i]
		if e.lacksReference(w) {
			counts.DependentRejections++
		}
		if rolledBack == nil {
			continue
		}
		counts.Writes++
		if w.Event == UserErased {
			counts.Erasures++
		}
		switch {
		case rolledBack.isLost():
			counts.Lost++
		case rolledBack.acknowledged:
			counts.Restored++
			if w.Replayed && w.SentAt.After(rolledBack.CrashedAt) {
				counts.Replayed++
			}
		case rolledBack.published:
			counts.Reexecuted++
		}
	}
	return counts
}
