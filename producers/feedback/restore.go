package feedback

import (
	"cmp"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/internal/validate"
	"github.com/outfitguru/outfitguru/producers/wears"
	"github.com/outfitguru/outfitguru/schemas"
)

// Restorer restores feedback, and the link from its own id to its wear's.
var Restorer = producers.Restorer{
	State: (*schemas.Feedback)(nil), Check: checkEvent, Restore: restoreFeedback, Repair: withdrawIfRetracted,
	Creation: func(event schemas.Event) schemas.Event {
		state := getState(event)
		state.Withdrawn = false
		return feedbackByWear.BuildEvent(state, 1)
	},
	View: func(event schemas.Event) any {
		return GivenFeedback{getState(event), producers.Versioned{Version: event.Meta().AggregateVersion}}
	},
	References: func(event schemas.Event) []schemas.Event {
		state := getState(event)
		return []schemas.Event{wears.BuildCreation(schemas.Wear{ID: state.WearID, WornAt: state.WornAt, Occasion: state.Occasion, Items: state.Items})}
	},
}

func getState(event schemas.Event) schemas.Feedback { return *event.State().(*schemas.Feedback) }

func checkEvent(event schemas.Event) error {
	state := getState(event)
	draft := FeedbackDraft{WearID: state.WearID, Rating: state.Rating, Comment: state.Comment}
	draft.Items = column.Extract(state.Reading, func(verdict *schemas.Verdict) ItemSentiment { return ItemSentiment{verdict.ItemID, verdict.Sentiment} })
	_, verdictErr := buildFeedback(state.ID, FeedbackDraft{Items: draft.Items}, schemas.Wear{Items: state.Items})
	return cmp.Or(validate.CheckAggregateID(event, state.WearID), validate.CheckConstraints(draft), verdictErr)
}

func restoreFeedback(tx *producers.TxContext, lost producers.LostEvent) error {
	if row, applies := feedbackByWear.Restore(tx, lost); applies {
		feedbackByWear.SaveWithoutEvent(tx, row)
		wearIDs.SaveWithoutEvent(tx, producers.Row[schemas.ID]{ID: getState(lost.Event).ID, State: row.ID})
	}
	return nil
}

func withdrawIfRetracted(tx *producers.TxContext, wearID schemas.ID) error {
	wears.PrefetchWear(tx, wearID)
	row, found := feedbackByWear.Get(tx, wearID)
	if _, isLive := wears.FindWear(tx, wearID); found && !isLive {
		withdrawRow(tx, row)
	}
	return nil
}
