package api

import (
	"context"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/groups"
)

func (s *server) registerGroupRoutes() {
	const path = "/v1/ops/groups/{group}/offsets"
	registerOpsRead(s, route{id: "get-offsets", pattern: "GET " + path, summary: "Get a consumer group's offsets and lag"}, s.getOffsets)
	registerOpsAction(s, route{id: "reset-offsets", pattern: "POST " + path + "/reset", summary: "Reset a consumer group's offsets to a position"}, s.prepareOffsetReset)
}

// GroupInput is embedded in the input of every operation on a consumer group.
type GroupInput struct {
	Group string `path:"group" doc:"Any consumer group, or a processor's name"`
}

func (s *server) getOffsets(ctx context.Context, in *GroupInput) (groups.GroupOffsets, error) {
	return s.Ops.Groups.ReadOffsets(ctx, in.Group)
}

type resetOffsetsInput struct {
	GroupInput
	Body groups.ResetRequest
}

func (s *server) prepareOffsetReset(ctx context.Context, in *resetOffsetsInput) (action.Action[groups.ResetResult], error) {
	return s.Ops.Groups.ResetOffsets(ctx, in.Group, in.Body)
}
