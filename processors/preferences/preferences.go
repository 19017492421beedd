// Package preferences interprets feedback and profiles: how much a user likes each item, colour and type,
// and how warmly they like to dress.
//
// The rules are in evidence.go and sums.go. Feedback becomes evidence entries, each subject has running sums of its
// entries, and a preference is computed from those sums, so the cost of an event does not grow with the user's feedback.
package preferences

import (
	"context"
	"embed"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

// Processor stores preferences. It announces those of items, and the stated ones of colours and types.
var Processor = processors.Processor{
	Name:            "preferences",
	Topics:          []schemas.Topic{schemas.FeedbackTopic, schemas.ProfilesTopic},
	Handler:         processors.Handle(extractUpdate, applyUpdates),
	Migrations:      migrations,
	Tables:          []string{"preferences.feedback", "preferences.evidence", "preferences.tallies", "preferences.profiles"},
	PreservedTables: []string{"preferences.announced"},
	AnnouncedTable:  "preferences.announced",
	Converges:       true,
	Emits:           true,
	Output:          processors.Output{Topics: []schemas.Topic{schemas.PreferencesTopic}, Snapshot: Snapshot, Restore: Restore},
}

// update is one version of a wear's feedback or of a profile. Exactly one of the two is set.
type update struct {
	*schemas.Envelope
	feedback *schemas.Feedback
	profile  *schemas.Profile
}

func extractUpdate(event schemas.Event) (update, bool) {
	switch state := event.State().(type) {
	case *schemas.Feedback:
		return update{Envelope: event.Meta(), feedback: state}, true
	case *schemas.Profile:
		return update{Envelope: event.Meta(), profile: state}, true
	}
	return update{}, false
}

// announcement is the last published state of a preference.
type announcement struct {
	userID  string
	version int64
	schemas.Preference
}

func (a announcement) buildEvent() *schemas.PreferenceChanged {
	return &schemas.PreferenceChanged{PreferenceEvent: schemas.PreferenceEvent{
		Envelope: schemas.Envelope{
			UserID: a.userID, AggregateID: schemas.DeriveID("preference", a.userID, a.Kind, a.Subject), AggregateVersion: a.version,
		},
		Preference: a.Preference,
	}}
}

// Snapshot visits the last announcement of each of the users' preferences, neutral ones too.
func Snapshot(ctx context.Context, db postgres.Pipeline, userIDs []string, visit module.SnapshotVisitor) error {
	return postgres.ForEachPage(ctx, db, selectAnnouncements, []any{userIDs}, func(row pgx.CollectableRow) (schemas.Event, error) {
		var a announcement
		err := row.Scan(a.listFields()...)
		return a.buildEvent(), err
	}, visit)
}
