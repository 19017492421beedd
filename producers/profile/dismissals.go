package profile

import (
	"slices"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

var dismissals = &producers.Table[schemas.Dismissal]{
	Name:            "profile.dismissals",
	IsReplacedWhole: true,
	BuildEvent: func(dismissal schemas.Dismissal, _ int64) schemas.Event {
		return &schemas.GapDismissalChanged{DismissalEvent: schemas.DismissalEvent{Dismissal: dismissal}}
	},
}

// DismissGap hides a gap for as long as it has this reason.
func DismissGap(tx *producers.TxContext, gapID schemas.ID, category, reason string) {
	row, _ := dismissals.Get(tx, gapID)
	if !slices.Contains(row.State.Reasons, reason) {
		row.State = schemas.Dismissal{GapID: gapID, Category: category, Reasons: append(row.State.Reasons, reason)}
		dismissals.Save(tx, &row)
	}
}

// UndismissGap undoes every dismissal of a gap.
func UndismissGap(tx *producers.TxContext, gapID schemas.ID) {
	if row, _ := dismissals.Get(tx, gapID); len(row.State.Reasons) > 0 {
		row.State.Reasons = []string{}
		dismissals.Save(tx, &row)
	}
}
