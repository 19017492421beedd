package wears

import (
	"cmp"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/internal/validate"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

// Restorer restores wears, and counts them against their items.
var Restorer = producers.Restorer{
	State: (*schemas.Wear)(nil), Check: checkEvent, Restore: restoreWear,
	Creation: func(event schemas.Event) schemas.Event { return BuildCreation(getState(event)) },
	View: func(event schemas.Event) any {
		return newWearView(producers.Row[schemas.Wear]{Version: event.Meta().AggregateVersion, State: getState(event)})
	},
	References: func(event schemas.Event) []schemas.Event {
		return column.Extract(getState(event).Items, func(wornItem *schemas.WornItem) schemas.Event {
			return wardrobe.BuildCreation(*wornItem, event.Meta().OccurredAt)
		})
	},
	Remove: func(tx *producers.TxContext, id schemas.ID) error { return RetractWear(tx, id, nil) },
}

func getState(event schemas.Event) schemas.Wear { return *event.State().(*schemas.Wear) }

// BuildCreation returns the event that would have logged a wear.
func BuildCreation(wear schemas.Wear) schemas.Event {
	wear.Retracted = false
	event := wears.BuildEvent(wear, 1)
	event.Meta().AggregateID = wear.ID
	return event
}

func checkEvent(event schemas.Event) error {
	wear := getState(event)
	_, timeErr := wardrobe.ResolvePastTime("wornAt", &wear.WornAt, event.Meta().OccurredAt)
	return cmp.Or(
		timeErr, validate.CheckAggregateID(event, wear.ID), occasion.CheckName("occasion", wear.Occasion),
		validate.CheckConstraints(WearDraft{ItemIDs: newWearView(producers.Row[schemas.Wear]{State: wear}).ItemIDs, Weather: (*weather.Conditions)(wear.Weather)}),
	)
}

func restoreWear(tx *producers.TxContext, lost producers.LostEvent) error {
	_, wasLive := FindWear(tx, lost.Event.Meta().AggregateID)
	row, applies := wears.Restore(tx, lost)
	if !applies {
		return nil
	}
	wears.SaveWithoutEvent(tx, row)
	if isLive := !row.State.Retracted; isLive != wasLive {
		wardrobe.RestoreWear(tx, row.State, lost)
	}
	return nil
}
