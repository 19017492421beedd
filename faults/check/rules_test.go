package check

import (
	"slices"
	"strings"
	"testing"
)

const topic = Prefix + "wardrobe"

// fixture is a history that violates no property: an item is added and changed, a write is rejected, the first event is
// delivered again, and one malformed record is dead-lettered.
type fixture struct {
	*observations
	delivered []*event
}

func newFixture() *fixture {
	added := &event{id: "e1", eventType: "ClothingItemAdded", user: "u", correlationID: "w1", topic: topic, aggregateID: "item", version: 1}
	changed := &event{id: "e2", eventType: "ClothingItemUpdated", user: "u", correlationID: "w2", topic: topic, aggregateID: "item", version: 2}
	e := newObservations(Input{Subscriptions: map[string][]string{Counter: {topic}, "other": {Prefix + "wears"}}, InjectedCount: 1, Writes: []Write{
		{ID: "w1", User: "u", Event: added.eventType, Value: "Coat", Status: 201, CreatedID: "item", EventID: "e1", Version: 1},
		{ID: "w2", User: "u", Event: changed.eventType, AggregateID: "item", Value: "Navy coat", Status: 200, EventID: "e2", Version: 2},
		{ID: "w3", User: "u", MustFail: true, Status: 422},
	}})
	poison := deadLetter{Counter, position{topic, 0, 99}}
	e.outbox, e.storedVersions[aggregate{topic, "u", "item"}], e.counts["u"] = []*event{added, changed}, 2, 2
	e.liveValues[aggregate{topic, "u", "item"}] = "Navy coat"
	e.injected[poison.at], e.deadLetters[poison], e.deadLetterRecords[poison] = "1", true, true
	return &fixture{e, []*event{added, changed, added}}
}

func (f *fixture) findViolations() string {
	for offset, ev := range f.delivered {
		f.addDelivery(record{ev, position{topic, 0, int64(offset)}, ev.user})
	}
	f.classifyWrites()
	p := &Property{}
	for _, rule := range []func(*Property){f.checkWrites, f.checkOwners, f.checkEffects, f.checkDelivery, f.checkCounts, f.checkDeadLetters} {
		rule(p)
	}
	return strings.Join(p.Examples, "\n")
}

func copyEvent(original *event, change func(*event)) *event {
	copied := *original
	change(&copied)
	return &copied
}

func TestRules_ValidHistoryPasses(t *testing.T) {
	t.Parallel()
	if violations := newFixture().findViolations(); violations != "" {
		t.Error(violations)
	}
}

func TestRules_EachViolationIsReported(t *testing.T) {
	t.Parallel()
	commit := func(change func(*event)) func(*fixture) {
		return func(f *fixture) { f.outbox = append(f.outbox, copyEvent(f.outbox[0], change)) }
	}
	deliver := func(change func(*event)) func(*fixture) {
		return func(f *fixture) { f.delivered = append(f.delivered, copyEvent(f.outbox[0], change)) }
	}
	for expected, mutate := range map[string]func(*fixture){
		"w2 was acknowledged, and is lost": func(f *fixture) { f.outbox = f.outbox[:1] },
		"w1 ran more than once":            commit(func(e *event) { e.id, e.aggregateID = "e3", "duplicate" }),
		"w3 was rejected with 422":         commit(func(e *event) { e.id, e.correlationID = "e3", "w3" }),
		"comes from no request":            commit(func(e *event) { e.id, e.correlationID = "e3", "w9" }),
		"went from version 2 to 1":         commit(func(e *event) { e.id = "e3" }),
		"w3 got an unexpected 201":         func(f *fixture) { f.Writes[2].Status = 201 },
		"was acknowledged with event e9":   func(f *fixture) { f.Writes[0].EventID = "e9" },
		"survived the erasure":             func(f *fixture) { f.Writes[2] = Write{ID: "w3", User: "u", Event: UserErased, Status: 204} },
		"is stored at version 0":           func(f *fixture) { clear(f.storedVersions) },

		"e2 was committed, and is not in Kafka": func(f *fixture) { f.delivered = f.delivered[:1] },
		"came after a later event":              func(f *fixture) { f.delivered = slices.Delete(f.delivered, 0, 1) },
		"was never committed":                   deliver(func(e *event) { e.id = "e3" }),
		"differs from the event":                deliver(func(e *event) { e.digest[0]++ }),

		"applied some events twice": func(f *fixture) { f.counts["u"]++ },
		"missed some events":        func(f *fixture) { f.counts["u"]-- },

		"table of counter lacks the poison": func(f *fixture) { clear(f.deadLetters) },
		"topic of counter lacks the poison": func(f *fixture) { clear(f.deadLetterRecords) },
		"has the valid record":              func(f *fixture) { f.deadLetters[deadLetter{Counter, position{topic, 0, 0}}] = true },
		"2 malformed records were injected": func(f *fixture) { f.InjectedCount++ },
	} {
		f := newFixture()
		mutate(f)
		if violations := f.findViolations(); !strings.Contains(violations, expected) {
			t.Errorf("expected %q among the violations %q", expected, violations)
		}
	}
}
