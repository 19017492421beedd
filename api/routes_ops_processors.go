package api

import (
	"cmp"
	"context"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/repair"
)

const processorPath = "/v1/ops/processors/{processor}"

func (s *server) registerProcessorRoutes() {
	registerOpsAction(s, route{id: "pause-processor", pattern: "POST " + processorPath + "/pause", summary: "Pause every instance of a processor"}, s.preparePause)
	registerOpsAction(s, route{id: "resume-processor", pattern: "POST " + processorPath + "/resume", summary: "Resume a processor"}, s.prepareResume)
	registerOpsAction(s, route{id: "replay", pattern: "POST " + processorPath + "/replay", summary: "Replay a range of records through a running processor"}, s.prepareReplay)
	registerOpsAction(s, route{id: "rebuild", pattern: "POST " + processorPath + "/rebuild", summary: "Recompute a processor's state from its publishers' snapshots"}, s.prepareRebuild)
}

// ProcessorInput is embedded in the input of every operation on one processor.
type ProcessorInput struct {
	Processor string `path:"processor"`
}

// processorActionInput is the input of an action on one processor.
type processorActionInput[Body any] struct {
	ProcessorInput
	Body Body
}

func (s *server) preparePause(_ context.Context, in *ProcessorInput) (action.Action[groups.PauseResult], error) {
	return s.Ops.Groups.Pause(in.Processor)
}

func (s *server) prepareResume(_ context.Context, in *processorActionInput[*groups.ResumeRequest]) (action.Action[groups.PauseResult], error) {
	return s.Ops.Groups.Resume(in.Processor, *cmp.Or(in.Body, &groups.ResumeRequest{}))
}

func (s *server) prepareReplay(ctx context.Context, in *processorActionInput[repair.ReplayRequest]) (action.Action[repair.ReplayResult], error) {
	return s.Ops.Repair.Replay(ctx, in.Processor, in.Body)
}

func (s *server) prepareRebuild(_ context.Context, in *processorActionInput[repair.RebuildRequest]) (action.Action[repair.RebuildResult], error) {
	return s.Ops.Repair.Rebuild(in.Processor, in.Body)
}
