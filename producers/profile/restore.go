package profile

import (
	"cmp"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/internal/validate"
	"github.com/outfitguru/outfitguru/schemas"
)

// The restorers of profiles, plans and dismissals.
var (
	ProfileRestorer = producers.Restorer{
		State: (*schemas.Profile)(nil), Check: checkProfileEvent, Restore: profiles.RestoreAndSave, IsUpsert: true,
		Creation: func(event schemas.Event) schemas.Event {
			return profiles.BuildEvent(getState[schemas.Profile](event), 1)
		},
		View: func(event schemas.Event) any { return UserProfile{getState[schemas.Profile](event), getVersion(event)} },
	}
	PlanRestorer = producers.Restorer{
		State: (*schemas.Plan)(nil), Restore: plans.RestoreAndSave,
		Check: func(event schemas.Event) error {
			plan := getState[schemas.Plan](event)
			return cmp.Or(validate.CheckAggregateID(event, plan.ID), checkPlan(plan.Occasion, plan.StartsAt))
		},
		Creation: func(event schemas.Event) schemas.Event {
			plan := getState[schemas.Plan](event)
			plan.Cancelled = false
			return plans.BuildEvent(plan, 1)
		},
		View:   func(event schemas.Event) any { return UserPlan{getState[schemas.Plan](event), getVersion(event)} },
		Remove: func(tx *producers.TxContext, id schemas.ID) error { return CancelPlan(tx, id, nil) },
	}
	DismissalRestorer = producers.Restorer{
		State: (*schemas.Dismissal)(nil), Restore: dismissals.RestoreAndSave,
		Check: func(event schemas.Event) error {
			return validate.CheckAggregateID(event, getState[schemas.Dismissal](event).GapID)
		},
		Creation: func(event schemas.Event) schemas.Event {
			return dismissals.BuildEvent(getState[schemas.Dismissal](event), 1)
		},
	}
)

func getState[State any](event schemas.Event) State { return *event.State().(*State) }

func getVersion(event schemas.Event) producers.Versioned {
	return producers.Versioned{Version: event.Meta().AggregateVersion}
}

func checkProfileEvent(event schemas.Event) error {
	state := getState[schemas.Profile](event)
	draft := ProfileDraft{Location: state.Location, TimeZone: state.TimeZone, UsualOccasions: state.UsualOccasions, Likes: state.Likes, Dislikes: state.Dislikes}
	_, err := newProfile(draft)
	return cmp.Or(err, validate.CheckConstraints(draft), validate.CheckAggregateID(event, schemas.DeriveID("profile", event.Meta().UserID)))
}
