package profile

import (
	"context"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

var plans = &producers.Table[schemas.Plan]{
	Name:        "profile.plans",
	IsTombstone: func(plan schemas.Plan) bool { return plan.Cancelled },
	BuildEvent: func(plan schemas.Plan, _ int64) schemas.Event {
		if plan.Cancelled {
			return &schemas.PlanCancelled{PlanEvent: schemas.PlanEvent{Plan: plan}}
		}
		return &schemas.OccasionPlanned{PlanEvent: schemas.PlanEvent{Plan: plan}}
	},
}

// PlanDraft is an occasion that a user expects.
type PlanDraft struct {
	ID       *schemas.ID `json:"id,omitempty" doc:"The caller's own id for it"`
	Occasion string      `json:"occasion" example:"wedding" doc:"One from /v1/vocabulary"`
	StartsAt time.Time   `json:"startsAt" doc:"Kept to the second"`
}

// UserPlan is a plan as the API returns it.
type UserPlan struct {
	schemas.Plan
	producers.Versioned
}

// AddPlan records a future occasion.
func AddPlan(tx *producers.TxContext, draft PlanDraft) (UserPlan, error) {
	if err := checkPlan(draft.Occasion, draft.StartsAt.UTC()); err != nil {
		return UserPlan{}, err
	}
	row, err := plans.New(tx, draft.ID)
	if err != nil {
		return UserPlan{}, err
	}
	row.State = schemas.Plan{ID: row.ID, Occasion: draft.Occasion, StartsAt: draft.StartsAt.UTC().Truncate(time.Second)}
	plans.Save(tx, &row)
	return UserPlan{row.State, row.Versioned()}, nil
}

func checkPlan(occasionName string, startsAt time.Time) error {
	if err := occasion.CheckName("occasion", occasionName); err != nil {
		return err
	}
	if year := startsAt.Year(); year < 1900 || year > 2200 {
		return apierror.Invalid("startsAt", "must be from 1900 to 2200")
	}
	return nil
}

// CancelPlan cancels a plan that is at one of expectedVersions.
func CancelPlan(tx *producers.TxContext, id schemas.ID, expectedVersions []int64) error {
	row, found := plans.Get(tx, id)
	if !found {
		return apierror.NotFound("the user has no plan %s", id)
	}
	if err := row.CheckVersion(expectedVersions); err != nil || row.State.Cancelled {
		return err
	}
	row.State.Cancelled = true
	plans.Save(tx, &row)
	return nil
}

// ListPlans returns a page of the plans that start at or after from, earliest first, and the cursor of the next page.
func (r Reader) ListPlans(ctx context.Context, userID string, from time.Time, after string, limit int) (page []UserPlan, next string, err error) {
	var afterID schemas.ID
	if after != "" {
		at, id, _ := strings.Cut(after, " ")
		if from.UnmarshalText([]byte(at)) != nil || afterID.UnmarshalText([]byte(id)) != nil {
			return nil, "", apierror.InvalidCursor()
		}
	}
	rows, err := plans.Select(ctx, r.Pool, userID, `
		and live and ((state ->> 'startsAt') collate "C", id) > ($2, $3)
		order by (state ->> 'startsAt') collate "C", id limit $4`, from.UTC().Format(time.RFC3339), afterID, limit+1)
	page = column.Extract(rows, func(row *producers.Row[schemas.Plan]) UserPlan { return UserPlan{row.State, row.Versioned()} })
	if len(page) > limit {
		last := page[limit-1]
		return page[:limit], last.StartsAt.Format(time.RFC3339) + " " + last.ID.String(), err
	}
	return page, "", err
}
