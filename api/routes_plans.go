package api

import (
	"context"
	"net/http"
	"time"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/profile"
)

func (s *server) registerPlanRoutes() {
	const tag = tagProfile
	registerWrite(s, route{id: "add-plan", tag: tag, pattern: "POST /plans", status: http.StatusCreated, summary: "Plan an occasion"}, addPlan)
	registerRead(s, route{id: "list-plans", tag: tag, pattern: "GET /plans", summary: "List plans, earliest first"}, s.listPlans)
	registerWrite(s, route{id: "cancel-plan", tag: tag, pattern: "DELETE /plans/{id}", status: http.StatusNoContent, summary: "Cancel a plan"}, cancelPlan)
}

func addPlan(tx *producers.TxContext, in *createInput[profile.PlanDraft]) (profile.UserPlan, error) {
	return profile.AddPlan(tx, in.Body)
}

type listPlansInput struct {
	ReadInput
	PageInput
	From time.Time `query:"from" doc:"Only plans that start at or after this time"`
}

func (s *server) listPlans(ctx context.Context, in *listPlansInput) (Page[profile.UserPlan], error) {
	return listPage(in.PageInput, func(after string, limit int) ([]profile.UserPlan, string, error) {
		return profile.Reader{Pool: s.Reads}.ListPlans(ctx, in.UserID, in.From, after, limit)
	})
}

func cancelPlan(tx *producers.TxContext, in *deleteInput) (noContent, error) {
	return noContent{}, profile.CancelPlan(tx, in.ID, in.parseExpectedVersions())
}
