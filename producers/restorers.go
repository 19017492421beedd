package producers

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/outfitguru/outfitguru/schemas"
)

// Restorer holds the rules by which one type of aggregate is restored from its events.
type Restorer struct {
	// State is a nil pointer of the type that the aggregate's events return from State.
	State any
	// Check applies the validation that a request would have had to pass.
	Check func(schemas.Event) error
	// Restore stores an event's state, through [Table.Restore], and updates what the module derives from it.
	Restore func(*TxContext, LostEvent) error
	// Creation returns an event like the aggregate's first, given a later one. Only its type and state are used.
	Creation func(schemas.Event) schemas.Event

	// IsUpsert means that a request supplies the whole state, and succeeds whether or not the aggregate exists.
	IsUpsert bool
	// View, if set, returns the aggregate as the response to the event's request showed it.
	View func(schemas.Event) any
	// References, if set, returns a creation event for each aggregate that the event refers to, built from the fields that it embeds.
	References func(schemas.Event) []schemas.Event
	// Repair, if set, saves what follows from the restored events and was never published. It is called with
	// the id of every aggregate, of any type, that they changed or referred to.
	Repair func(*TxContext, schemas.ID) error
	// Remove, if set, deletes an aggregate that a retry has created again under another id.
	Remove func(*TxContext, schemas.ID) error
}

// Restorers has a [Restorer] for each type of aggregate that requests write.
type Restorers []Restorer

// AggregateKey identifies one of a user's aggregates. An id alone does not: feedback has the id of its wear.
type AggregateKey struct {
	stateType reflect.Type
	id        schemas.ID
}

// GetAggregateKey returns the key of the aggregate that an event is about.
func GetAggregateKey(event schemas.Event) AggregateKey {
	return AggregateKey{reflect.TypeOf(event.State()), event.Meta().AggregateID}
}

// Handles reports whether the event is about an aggregate that requests write.
func (r Restorers) Handles(event schemas.Event) bool { return r.findRestorer(event) != nil }

func (r Restorers) findRestorer(event schemas.Event) *Restorer {
	index := slices.IndexFunc(r, func(restorer Restorer) bool { return reflect.TypeOf(restorer.State) == reflect.TypeOf(event.State()) })
	if index < 0 {
		return nil
	}
	return &r[index]
}

// Check validates an event, and the fields that it embeds of other aggregates.
func (r Restorers) Check(event schemas.Event) error {
	restorer := r.findRestorer(event)
	if restorer == nil {
		return nil
	}
	for _, reference := range r.listReferences(event) {
		if err := r.Check(reference); err != nil {
			return fmt.Errorf("referenced aggregate %s: %w", reference.Meta().AggregateID, err)
		}
	}
	return restorer.Check(event)
}

// BuildCreation returns version 1 of an event's aggregate, with the event's state in place of the first, which is not kept.
func (r Restorers) BuildCreation(event schemas.Event) schemas.Event {
	creation := r.findRestorer(event).Creation(event)
	*creation.Meta() = *event.Meta()
	creation.Meta().AggregateVersion = 1
	return creation
}

func (r Restorers) listReferences(event schemas.Event) []schemas.Event {
	restorer := r.findRestorer(event)
	if restorer == nil || restorer.References == nil {
		return nil
	}
	references := restorer.References(event)
	for _, reference := range references {
		meta := reference.Meta()
		meta.UserID, meta.OccurredAt, meta.AggregateVersion = event.Meta().UserID, event.Meta().OccurredAt, 1
	}
	return references
}

// NewSelfContainedFilter returns a function that takes a user's events in order, and reports for each whether its
// request would also have been accepted had the user started empty.
func (r Restorers) NewSelfContainedFilter() func(schemas.Event) bool {
	exists := map[AggregateKey]bool{}
	isMissing := func(event schemas.Event) bool { return !exists[GetAggregateKey(event)] }
	return func(event schemas.Event) bool {
		restorer := r.findRestorer(event)
		isUpsert := restorer != nil && restorer.IsUpsert
		isUpdate := event.Meta().AggregateVersion > 1 && !isUpsert
		if isUpdate && isMissing(event) || slices.ContainsFunc(r.listReferences(event), isMissing) {
			return false
		}
		exists[GetAggregateKey(event)] = true
		return true
	}
}
