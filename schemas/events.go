// Package schemas is the contract between OutfitGuru and its subscribers: topics, events and their encoding.
//
// A [Catalog] pairs Go types with their Avro schemas and topics, and an [Encoder] or [Decoder] works on one catalog.
// [DefaultCatalog] has OutfitGuru's events, and [NewCatalog] builds one from other types.
//
// Every OutfitGuru event carries the full state of one aggregate, and its version. A subscriber that keeps the highest
// version of each aggregate converges to the correct state regardless of delivery order and duplicates.
// The .avsc files in avro/ are the source of truth, and document each field.
package schemas

import "time"

// Event is a pointer to a struct that embeds [Envelope].
type Event interface {
	// Meta returns the fields that every event has.
	Meta() *Envelope
	// State returns a pointer to the aggregate's state after the event, such as an [*Item].
	// It is nil for [UserErased] and [Unknown].
	State() any
}

// Envelope holds the fields that every event has.
type Envelope struct {
	EventID          ID        `avro:"eventId" json:"eventId"`
	EventType        string    `avro:"eventType" json:"eventType"`
	OccurredAt       time.Time `avro:"occurredAt" json:"occurredAt"`
	SchemaVersion    int       `avro:"schemaVersion" json:"schemaVersion"`
	CorrelationID    string    `avro:"correlationId" json:"correlationId"`
	CausationID      *ID       `avro:"causationId" json:"causationId"`
	UserID           string    `avro:"userId" json:"userId"`
	Generation       int64     `avro:"generation" json:"generation"`
	AggregateID      ID        `avro:"aggregateId" json:"aggregateId"`
	AggregateVersion int64     `avro:"aggregateVersion" json:"aggregateVersion"`
	Snapshot         bool      `avro:"snapshot" json:"snapshot"`
}

// Meta implements [Event].
func (e *Envelope) Meta() *Envelope { return e }

// State implements [Event] for the events that carry no aggregate.
func (e *Envelope) State() any { return nil }

// The events of the wardrobe topic.
type (
	// ClothingItemAdded is published when a user adds an item.
	ClothingItemAdded struct{ ItemEvent }
	// ClothingItemUpdated is published when an item is edited, is washed or becomes dirty.
	ClothingItemUpdated struct{ ItemEvent }
	// ClothingItemRetired is published when an item is removed from the wardrobe.
	ClothingItemRetired struct{ ItemEvent }
)

// The events of the wears topic.
type (
	// OutfitWorn is published when a user logs a wear.
	OutfitWorn struct{ WearEvent }
	// WearRetracted is published when a user deletes a wear that was logged by mistake.
	WearRetracted struct{ WearEvent }
)

// The events of the feedback topic. Their aggregate id is the wear's, since a wear has at most one feedback.
type (
	// FeedbackSubmitted is published when a user rates a wear. It replaces any earlier feedback on that wear.
	FeedbackSubmitted struct{ FeedbackEvent }
	// FeedbackWithdrawn is published when the feedback on a wear is deleted.
	FeedbackWithdrawn struct{ FeedbackEvent }
)

// The events of the profiles topic.
type (
	// ProfileUpdated is published when a user sets their location, usual occasions, likes and dislikes.
	ProfileUpdated struct{ ProfileEvent }
	// OccasionPlanned is published when a user adds a future occasion.
	OccasionPlanned struct{ PlanEvent }
	// PlanCancelled is published when a user cancels a plan.
	PlanCancelled struct{ PlanEvent }
	// GapDismissalChanged is published when a user dismisses a gap, or undoes a dismissal.
	GapDismissalChanged struct{ DismissalEvent }
)

// PreferenceChanged is published when the preferences processor computes a new value for a preference.
type PreferenceChanged struct{ PreferenceEvent }

// The events of the gaps topic.
type (
	// WardrobeGapOpened is published when a wardrobe stops meeting a need, for the first time or again.
	WardrobeGapOpened struct{ GapEvent }
	// WardrobeGapUpdated is published when a gap's details change and its status does not.
	WardrobeGapUpdated struct{ GapEvent }
	// WardrobeGapResolved is published when a need is met or no longer exists.
	WardrobeGapResolved struct{ GapEvent }
	// WardrobeGapDismissed is published when the user has dismissed a gap that is still unmet.
	WardrobeGapDismissed struct{ GapEvent }
)

// UserErased instructs subscribers to delete a user's data from generations before the event's.
type UserErased struct{ Envelope }

// Unknown is a well-formed event of a type that is not in the decoder's catalog.
type Unknown struct{ Envelope }

// ItemEvent holds the fields of the events that carry an [Item].
type ItemEvent struct {
	Envelope
	Item Item `avro:"item" json:"item"`
}

// WearEvent holds the fields of the events that carry a [Wear].
type WearEvent struct {
	Envelope
	Wear Wear `avro:"wear" json:"wear"`
}

// FeedbackEvent holds the fields of the events that carry [Feedback].
type FeedbackEvent struct {
	Envelope
	Feedback Feedback `avro:"feedback" json:"feedback"`
}

// ProfileEvent holds the fields of the events that carry a [Profile].
type ProfileEvent struct {
	Envelope
	Profile Profile `avro:"profile" json:"profile"`
}

// PlanEvent holds the fields of the events that carry a [Plan].
type PlanEvent struct {
	Envelope
	Plan Plan `avro:"plan" json:"plan"`
}

// DismissalEvent holds the fields of the events that carry a [Dismissal].
type DismissalEvent struct {
	Envelope
	Dismissal Dismissal `avro:"dismissal" json:"dismissal"`
}

// PreferenceEvent holds the fields of the events that carry a [Preference].
type PreferenceEvent struct {
	Envelope
	Preference Preference `avro:"preference" json:"preference"`
}

// GapEvent holds the fields of the events that carry a [Gap].
type GapEvent struct {
	Envelope
	Gap Gap `avro:"gap" json:"gap"`
}

// State implements [Event].
func (e *ItemEvent) State() any { return &e.Item }

// State implements [Event].
func (e *WearEvent) State() any { return &e.Wear }

// State implements [Event].
func (e *FeedbackEvent) State() any { return &e.Feedback }

// State implements [Event].
func (e *ProfileEvent) State() any { return &e.Profile }

// State implements [Event].
func (e *PlanEvent) State() any { return &e.Plan }

// State implements [Event].
func (e *DismissalEvent) State() any { return &e.Dismissal }

// State implements [Event].
func (e *PreferenceEvent) State() any { return &e.Preference }

// State implements [Event].
func (e *GapEvent) State() any { return &e.Gap }
