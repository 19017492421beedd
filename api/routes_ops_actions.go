package api

import (
	"context"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/schemas"
)

func (s *server) registerActionRoutes() {
	registerOpsRead(s, route{id: "list-actions", pattern: "GET /v1/ops/actions", summary: "List operators' actions, newest first"}, s.listActions)
	registerOpsRead(s, route{id: "get-action", pattern: "GET /v1/ops/actions/{id}", summary: "Get an action's progress, and its result once it is done"}, s.getAction)
}

func (s *server) listActions(ctx context.Context, in *PageInput) (Page[action.Record], error) {
	return listPage(*in, func(after string, limit int) ([]action.Record, string, error) {
		return s.Ops.Actions.List(ctx, after, limit)
	})
}

type getActionInput struct {
	ID schemas.ID `path:"id"`
}

func (s *server) getAction(ctx context.Context, in *getActionInput) (action.Record, error) {
	return s.Ops.Actions.Get(ctx, in.ID)
}
