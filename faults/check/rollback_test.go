package check

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"
)

// Times in the history of newRollbackFixture.
var (
	beforeCrash   = time.Unix(1, 0)
	crashTime     = time.Unix(2, 0)
	beforeRecover = time.Unix(3, 0)
	recoverTime   = time.Unix(4, 0)
	afterRecover  = time.Unix(5, 0)
)

const itemAdded, itemUpdated = "ClothingItemAdded", "ClothingItemUpdated"

// rollbackFixture is a correct recovery from a rollback. Each write, and each event, is named after its case.
type rollbackFixture struct {
	fixture
	events map[string]*event
}

func newRollbackFixture() *rollbackFixture {
	writes := []Write{
		{ID: "untouched", User: "other", Event: itemAdded, CreatedID: "hat", Value: "Hat", EventID: "untouched", SentAt: beforeCrash},
		{ID: "replicated", User: "u", Event: itemAdded, CreatedID: "coat", Value: "Coat", EventID: "replicated", SentAt: beforeCrash},
		{ID: "restored", User: "u", Event: itemUpdated, AggregateID: "coat", Value: "Red coat", EventID: "restored", SentAt: beforeCrash},
		{ID: "replayed", User: "u", Event: itemAdded, CreatedID: "shirt", Value: "Shirt", EventID: "replayed", SentAt: afterRecover, Replayed: true},
		{ID: "reexecuted", User: "u", Event: itemAdded, CreatedID: "boots", Value: "Boots", EventID: "retry", SentAt: beforeRecover},
		{ID: "lost", User: "u", Event: itemAdded, CreatedID: "scarf", Value: "Scarf", EventID: "lost", SentAt: beforeCrash},
		{ID: "conflicting", User: "u", Event: itemUpdated, AggregateID: "coat", Value: "Navy coat", EventID: "conflicting", SentAt: beforeRecover},
		{ID: "dependent", User: "u", Event: itemUpdated, AggregateID: "scarf", References: []string{"scarf"}, Status: 404, SentAt: afterRecover},
		{ID: "erased", User: "erased", Event: itemAdded, CreatedID: "belt", Value: "Belt", EventID: "erased", SentAt: beforeCrash},
		{ID: "erasure", User: "erased", Event: UserErased, EventID: "erasure", SentAt: beforeCrash},
	}
	for i := range writes {
		w := &writes[i]
		w.Key, w.RespondedAt, w.Status = w.ID, w.SentAt, max(w.Status, 200)
	}
	rolledBack := Commits{firstEventIDs: map[keyHash]string{}, eventIDs: map[string]bool{}}
	for _, id := range []string{"restored", "replayed", "reexecuted", "lost", "erasure"} {
		rolledBack.firstEventIDs[hashKey(id)], rolledBack.eventIDs[id] = id, true
	}
	f := &rollbackFixture{events: map[string]*event{}}
	f.observations = newObservations(Input{Writes: writes, Rollbacks: []Rollback{{rolledBack, crashTime, recoverTime}}})

	for _, ev := range []*event{
		{id: "untouched", eventType: itemAdded, user: "other", aggregateID: "hat", version: 1},
		{id: "replicated", eventType: itemAdded, aggregateID: "coat", version: 1},
		{id: "erased", eventType: itemAdded, user: "erased", aggregateID: "belt", version: 1},
		{id: "restored", eventType: itemUpdated, aggregateID: "coat", version: 2},
		{id: "replayed", eventType: itemAdded, aggregateID: "shirt", version: 1},
		{id: "reexecuted", eventType: itemAdded, aggregateID: "duplicate boots", version: 1},
		{id: "erasure", eventType: UserErased, user: "erased", generation: 1},
		{id: "conflicting", eventType: itemUpdated, aggregateID: "coat", version: 2, occurredAt: beforeRecover.UnixMicro()},
		{id: "retry copy", correlationID: "reexecuted", eventType: itemAdded, aggregateID: "boots", version: 1, snapshot: true, occurredAt: beforeRecover.UnixMicro()},
		{id: "tombstone", correlationID: "recover-1", eventType: "ClothingItemRetired", aggregateID: "duplicate boots", version: 2, snapshot: true},
		{id: "merge", correlationID: "recover-1", eventType: itemUpdated, aggregateID: "coat", version: 3, snapshot: true},
	} {
		ev.topic, ev.user, ev.correlationID = topic, cmp.Or(ev.user, "u"), cmp.Or(ev.correlationID, ev.id)
		f.events[ev.id], f.delivered = ev, append(f.delivered, ev)
	}
	// Restored rows follow those that were written before `recover`.
	for _, id := range []string{"untouched", "replicated", "conflicting", "restored", "replayed", "reexecuted", "erasure", "retry copy", "tombstone", "merge"} {
		ev := f.events[id]
		f.outbox = append(f.outbox, ev)
		f.counts[ev.user]++
		if ev.eventType != UserErased {
			f.storedVersions[aggregate{topic, ev.user, ev.aggregateID}] = ev.version
		}
	}
	f.liveValues = map[aggregate]string{
		{topic, "other", "hat"}: "Hat", {topic, "u", "coat"}: "Navy coat", {topic, "u", "shirt"}: "Shirt", {topic, "u", "boots"}: "Boots",
	}
	f.storedGenerations["erased"] = 1
	return f
}

func (f *rollbackFixture) getWrite(id string) *Write { return &f.Writes[f.writeIndexes[id]] }

func (f *rollbackFixture) deleteOutboxRow(id string) {
	f.outbox = slices.DeleteFunc(f.outbox, func(ev *event) bool { return ev.id == id })
}

func TestRollback_CorrectRecoveryPasses(t *testing.T) {
	t.Parallel()
	f := newRollbackFixture()
	if violations := f.findViolations(); violations != "" {
		t.Error(violations)
	}
	expected := RollbackCounts{Writes: 5, Erasures: 1, Restored: 3, Replayed: 1, Reexecuted: 1, Lost: 1, DependentRejections: 1}
	if actual := f.countRolledBack(); actual != expected {
		t.Errorf("counts are %+v, expected %+v", actual, expected)
	}
}

func TestRollback_IncorrectRecoveryIsReported(t *testing.T) {
	t.Parallel()
	cases := []struct {
		name, expected string
		mutate         func(*rollbackFixture)
	}{
		{"a published write is not restored", "restored was acknowledged, and is lost", func(f *rollbackFixture) { f.deleteOutboxRow("restored") }},
		{"a synchronous failover loses a write", "lost was acknowledged, and is lost", func(f *rollbackFixture) { f.Rollbacks = nil }},
		{"a write that the standby had is missing", "replicated was acknowledged, and is lost", func(f *rollbackFixture) { f.deleteOutboxRow("replicated") }},
		{"an event is restored without its row", `shirt} is stored as "(absent)"`, func(f *rollbackFixture) { delete(f.liveValues, aggregate{topic, "u", "shirt"}) }},
		{"a duplicate has no tombstone", "no acknowledged write created it", func(f *rollbackFixture) { f.liveValues[aggregate{topic, "u", "duplicate boots"}] = "Boots" }},
		{"a retry is counted twice", "from before a rollback and from after it", func(f *rollbackFixture) { f.events["retry copy"].snapshot = false }},
		{"a conflict is not merged", "two events at its highest version", func(f *rollbackFixture) { f.deleteOutboxRow("merge") }},
		{"a merge drops the later write", `coat} is stored as "Red coat"`, func(f *rollbackFixture) { f.liveValues[aggregate{topic, "u", "coat"}] = "Red coat" }},
		{"a retry after recover runs again", "did not get its first reply", func(f *rollbackFixture) { f.getWrite("reexecuted").SentAt = afterRecover }},
		{"a restored reply is not marked", "without Idempotent-Replayed", func(f *rollbackFixture) { f.getWrite("replayed").Replayed = false }},
		{"restored data is still missing", "dependent got an unexpected 404", func(f *rollbackFixture) { f.getWrite("dependent").References = []string{"shirt"} }},
		{"lost data causes a conflict", "dependent got an unexpected 409", func(f *rollbackFixture) { f.getWrite("dependent").Status = 409 }},
		{"a generation is raised", "u is at generation 7", func(f *rollbackFixture) { f.storedGenerations["u"] = 7 }},
		{"an erasure is not repeated", "survived the erasure", func(f *rollbackFixture) { f.outbox = append(f.outbox, f.events["erased"]) }},
		{"an untouched user is repaired", "has no rolled-back write", func(f *rollbackFixture) { f.events["merge"].user = "other" }},
		{"an untouched aggregate skips a version", "went from version 0 to 2", func(f *rollbackFixture) { f.events["untouched"].version = 2 }},
		{"the relay publishes before recover", "came after a later event", func(f *rollbackFixture) {
			f.delivered = slices.Insert(f.delivered, 2, f.events["conflicting"])
		}},
	}
	for _, c := range cases {
		f := newRollbackFixture()
		c.mutate(f)
		if violations := f.findViolations(); !strings.Contains(violations, c.expected) {
			t.Errorf("%s: expected %q among the violations %q", c.name, c.expected, violations)
		}
	}
}
