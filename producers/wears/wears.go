// Package wears owns the log of what users wore. It does not validate outfits: two tops or a dirty shirt are accepted.
package wears

import (
	"context"
	"embed"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

var wears = &producers.Table[schemas.Wear]{
	Name:        "wears.wears",
	IsTombstone: func(wear schemas.Wear) bool { return wear.Retracted },
	BuildEvent: func(wear schemas.Wear, _ int64) schemas.Event {
		if wear.Retracted {
			return &schemas.WearRetracted{WearEvent: schemas.WearEvent{Wear: wear}}
		}
		return &schemas.OutfitWorn{WearEvent: schemas.WearEvent{Wear: wear}}
	},
}

// Module describes the wears' table.
var Module = producers.WriteModule{
	Module: module.Module{
		Name: "wears", Migrations: migrations, Tables: []string{wears.Name},
		Topics: []schemas.Topic{schemas.WearsTopic}, Snapshot: wears.Snapshot,
	},
	Restorers: producers.Restorers{Restorer},
}

// WearDraft describes an outfit that was worn.
type WearDraft struct {
	ID       *schemas.ID         `json:"id,omitempty" doc:"The caller's own id for it"`
	ItemIDs  []schemas.ID        `json:"itemIds" minItems:"1" maxItems:"30" nullable:"false"`
	Occasion string              `json:"occasion" example:"office" doc:"One from /v1/vocabulary"`
	WornAt   *time.Time          `json:"wornAt,omitempty" doc:"Now, if left out"`
	Weather  *weather.Conditions `json:"weather,omitempty" doc:"The weather during the wear, such as the weather of its recommendation"`
}

// LoggedWear is a wear as the API returns it.
type LoggedWear struct {
	schemas.Wear
	ItemIDs []schemas.ID `json:"itemIds"`
	producers.Versioned
}

// Identity returns the id.
func (v LoggedWear) Identity() schemas.ID { return v.ID }

func newWearView(row producers.Row[schemas.Wear]) LoggedWear {
	return LoggedWear{row.State, column.Extract(row.State.Items, func(item *schemas.WornItem) schemas.ID { return item.ID }), row.Versioned()}
}

// LogWear records a wear, and counts it towards each item's next wash.
func LogWear(tx *producers.TxContext, draft WearDraft) (LoggedWear, error) {
	if err := occasion.CheckName("occasion", draft.Occasion); err != nil {
		return LoggedWear{}, err
	}
	wornAt, err := wardrobe.ResolvePastTime("wornAt", draft.WornAt, tx.Now)
	if err != nil {
		return LoggedWear{}, err
	}
	wardrobe.PrefetchItems(tx, draft.ItemIDs)
	row, err := wears.New(tx, draft.ID)
	if err != nil {
		return LoggedWear{}, err
	}
	wornItems, err := wardrobe.AddWear(tx, draft.ItemIDs, wornAt)
	if err != nil {
		return LoggedWear{}, err
	}
	row.State = schemas.Wear{ID: row.ID, WornAt: wornAt, Occasion: draft.Occasion, Weather: (*schemas.Weather)(draft.Weather)}
	for _, item := range wornItems {
		row.State.Items = append(row.State.Items, schemas.WornItem{ID: item.ID, Name: item.Name, Type: item.Type, Slot: item.Slot, Colors: item.Colors})
	}
	wears.SaveFirst(tx, &row)
	return newWearView(row), nil
}

// RetractWear undoes a wear that was logged by mistake.
func RetractWear(tx *producers.TxContext, id schemas.ID, expectedVersions []int64) error {
	row, found := wears.Get(tx, id)
	if !found {
		return newWearNotFoundError(id)
	}
	if err := row.CheckVersion(expectedVersions); err != nil || row.State.Retracted {
		return err
	}
	row.State.Retracted = true
	wears.Save(tx, &row)
	return wardrobe.RemoveWear(tx, newWearView(row).ItemIDs, row.State.WornAt)
}

// PrefetchWear is [producers.Table.Prefetch] for a wear.
func PrefetchWear(tx *producers.TxContext, id schemas.ID) { wears.Prefetch(tx, id) }

// FindWear returns a wear that is not retracted.
func FindWear(tx *producers.TxContext, id schemas.ID) (wear schemas.Wear, found bool) {
	row, found := wears.Get(tx, id)
	return row.State, found && !row.State.Retracted
}

func newWearNotFoundError(id schemas.ID) error {
	return apierror.NotFound("the user has no wear %s", id)
}

// Reader reads the current state of wears.
type Reader struct{ Pool *pgxpool.Pool }

// Get returns a wear that is not retracted.
func (r Reader) Get(ctx context.Context, userID string, id schemas.ID) (LoggedWear, error) {
	rows, err := wears.Select(ctx, r.Pool, userID, `and id = $2 and live`, id)
	if err != nil {
		return LoggedWear{}, err
	} else if len(rows) == 0 {
		return LoggedWear{}, newWearNotFoundError(id)
	}
	return newWearView(rows[0]), nil
}
