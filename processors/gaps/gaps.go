// Package gaps finds the needs that a user's wardrobe does not meet, and announces each change to them.
//
// An item has uses (uses.go), and an outing, which is a wear or a plan, has needs (needs.go). Both are aggregated in a
// per-user summary (summary.go), the only input for assessing (assess.go) and describing (describe.go) gaps. So the
// cost of an event does not grow with the user's history, and one that does not change the assessment reads no gap.
package gaps

import (
	"context"
	"embed"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

// Processor keeps gaps and the log of their transitions, and announces each transition.
var Processor = processors.Processor{
	Name:            "gaps",
	Topics:          []schemas.Topic{schemas.WardrobeTopic, schemas.WearsTopic, schemas.ProfilesTopic, schemas.PreferencesTopic},
	Handler:         processors.Handle(extractUpdate, applyUpdates),
	Migrations:      migrations,
	Tables:          []string{"gaps.items", "gaps.outings", "gaps.standings"},
	PreservedTables: []string{"gaps.announced", "gaps.log"},
	AnnouncedTable:  "gaps.announced",
	Converges:       true,
	Emits:           true,
	Output:          processors.Output{Topics: []schemas.Topic{schemas.GapsTopic}, Snapshot: Snapshot, Restore: Restore},
}

// update is the part of an event that this processor uses. Its payload is one of the types below.
type update struct {
	*schemas.Envelope
	payload any
}

type (
	itemUpdate struct {
		id    schemas.ID
		uses  useMask
		words string
	}
	itemPreferenceUpdate struct {
		id         schemas.ID
		preference preferenceLevel
	}
	outingUpdate struct {
		key outingKey
		outing
	}
	wordPreferenceUpdate struct {
		word     string
		disliked bool
	}
	usualOccasionsUpdate []string
	dismissalUpdate      schemas.Dismissal
)

func extractUpdate(event schemas.Event) (update, bool) {
	var payload any
	switch state := event.State().(type) {
	case *schemas.Item:
		payload = itemUpdate{state.ID, computeUses(state), joinItemWords(state)}
	case *schemas.Wear:
		payload = outingUpdate{outingKey{false, state.ID}, newWearOuting(state)}
	case *schemas.Plan:
		payload = outingUpdate{outingKey{true, state.ID}, newPlanOuting(state)}
	case *schemas.Profile:
		payload = usualOccasionsUpdate(state.UsualOccasions)
	case *schemas.Dismissal:
		payload = dismissalUpdate(*state)
	case *schemas.Preference:
		if state.Kind == "color" || state.Kind == "type" {
			payload = wordPreferenceUpdate{state.Subject, state.StrongDislike}
		} else if id, err := schemas.ParseID(state.Subject); err == nil && state.Kind == "item" {
			payload = itemPreferenceUpdate{id, getPreferenceLevel(state)}
		}
	}
	return update{event.Meta(), payload}, payload != nil
}

// announcement is the last published state of a gap.
type announcement struct {
	userID  string
	version int64
	schemas.Gap
}

// buildEvent returns the event for the transition, named by change, that led to this state.
func (a announcement) buildEvent(change string) schemas.Event {
	state := schemas.GapEvent{Envelope: schemas.Envelope{UserID: a.userID, AggregateID: a.ID, AggregateVersion: a.version}, Gap: a.Gap}
	switch change {
	case changeOpened:
		return &schemas.WardrobeGapOpened{GapEvent: state}
	case Resolved:
		return &schemas.WardrobeGapResolved{GapEvent: state}
	case Dismissed:
		return &schemas.WardrobeGapDismissed{GapEvent: state}
	}
	return &schemas.WardrobeGapUpdated{GapEvent: state}
}

// Snapshot visits the last announcement of each of the users' gaps, resolved ones too.
func Snapshot(ctx context.Context, db postgres.Pipeline, userIDs []string, visit module.SnapshotVisitor) error {
	var events []schemas.Event
	readAnnouncements(db, userIDs, func(a announcement) { events = append(events, a.buildEvent(classifyTransition(schemas.Gap{}, a.Gap))) })
	if err := db.Flush(ctx); err != nil {
		return err
	}
	return visit(events, 0) // a user has at most one for each category
}
