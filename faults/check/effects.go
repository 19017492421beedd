package check

import (
	"cmp"
	"slices"
)

// selectLiveValues gives each live aggregate's Write.Value. A profile has the empty id, since its client knows none.
const selectLiveValues = `
	select 'wardrobe', user_id, id::text, state ->> 'name' from wardrobe.items where live union all
	select 'wears', user_id, id::text, '' from wears.wears where live union all
	select 'feedback', user_id, id::text, concat(state ->> 'rating', ' ', state ->> 'comment') from feedback.feedback where live union all
	select 'profiles', user_id, '', round((state -> 'location' ->> 'latitude')::numeric * 100)::text from profile.profiles union all
	select 'profiles', user_id, id::text, '' from profile.plans where live`

// absent is the value of an aggregate that does not exist, or has a tombstone.
const absent = "(absent)"

// effect is what a type of write does to its aggregate on each of the topics.
type effect struct {
	topics  []string
	deletes bool
}

var effects = map[string]effect{
	"ClothingItemAdded":   {topics: []string{"wardrobe"}},
	"ClothingItemUpdated": {topics: []string{"wardrobe"}},
	"ClothingItemRetired": {topics: []string{"wardrobe"}, deletes: true},
	"OutfitWorn":          {topics: []string{"wears"}},
	"WearRetracted":       {topics: []string{"wears", "feedback"}, deletes: true},
	"FeedbackSubmitted":   {topics: []string{"feedback"}},
	"FeedbackWithdrawn":   {topics: []string{"feedback"}, deletes: true},
	"ProfileUpdated":      {topics: []string{"profiles"}},
	"OccasionPlanned":     {topics: []string{"profiles"}},
	"PlanCancelled":       {topics: []string{"profiles"}, deletes: true},
}

// checkEffects applies the clients' writes, in their order, to a model, and compares the owners' live rows with it.
// It needs no event of an acknowledged write, so it also covers the aggregates that `recover` merged or published again.
func (e *observations) checkEffects(p *Property) {
	permitted := e.computePermittedValues()
	for key, values := range permitted {
		stored, live := e.liveValues[key]
		if !live {
			stored = absent
		}
		if !slices.Contains(values, stored) {
			p.addViolation("%v is stored as %q, expected one of %q", key, stored, values)
		}
	}
	for key := range e.liveValues {
		if permitted[key] == nil {
			p.addViolation("%v exists, and no acknowledged write created it", key)
		}
		if key.topic != Prefix+"feedback" {
			continue
		}
		if _, live := e.liveValues[aggregate{Prefix + "wears", key.user, key.id}]; !live {
			p.addViolation("%v exists without its wear", key)
		}
	}
}

// computePermittedValues gives an aggregate several values only if its last writes were lost, since other events may
// let `recover` reconstruct them.
func (e *observations) computePermittedValues() map[aggregate][]string {
	// A client whose retry was rejected never learned the id that the rolled-back execution created.
	unacknowledgedIDs := map[string]string{}
	for _, r := range e.records {
		if e.ranBeforeCrash(r.event) {
			if w := &e.Writes[e.writeIndexes[r.correlationID]]; !w.isAcknowledged() && r.eventType == w.Event {
				unacknowledgedIDs[w.ID] = r.aggregateID
			}
		}
	}
	permitted := map[aggregate][]string{}
	for i, w := range e.Writes {
		rolledBack := e.rolledBack[i]
		if i < e.lastErasure[w.User] || !w.isAcknowledged() && rolledBack == nil {
			continue
		}
		isCertain := w.isAcknowledged() && !rolledBack.isLost() || !w.isAcknowledged() && rolledBack.published
		value := w.Value
		if effects[w.Event].deletes {
			value = absent
		}
		id := cmp.Or(w.AggregateID, w.CreatedID, unacknowledgedIDs[w.ID])
		for _, topic := range effects[w.Event].topics {
			switch key := (aggregate{Prefix + topic, w.User, id}); {
			case isCertain:
				permitted[key] = []string{value}
			case permitted[key] == nil:
				permitted[key] = []string{absent, value}
			default:
				permitted[key] = append(permitted[key], value)
			}
		}
	}
	return permitted
}
