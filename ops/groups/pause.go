package groups

import (
	"context"
	"time"

	"github.com/outfitguru/outfitguru/ops/action"
)

// deadLetterAllDuration is how long [ResumeRequest.DeadLetterFailures] lasts.
const deadLetterAllDuration = 10 * time.Minute

// PauseResult reports whether a processor is paused.
type PauseResult struct {
	Processor string `json:"processor"`
	Paused    bool   `json:"paused"`
}

// ResumeRequest holds the options of [Controller.Resume].
type ResumeRequest struct {
	DeadLetterFailures bool `json:"deadLetterFailures,omitempty" doc:"For ten minutes, store every failed event as a dead letter, even if consecutive failures would otherwise stop the processor"`
}

// Pause pauses every instance of a processor. The action finishes once no instance can commit another batch.
func (c *Controller) Pause(processor string) (action.Action[PauseResult], error) {
	runner, err := c.FindRunner(processor)
	return action.New(c.Actions, action.Kind{Name: "pause"}, action.WithTarget("processor", processor, struct{}{}), func(ctx context.Context, _ *action.Progress) (PauseResult, error) {
		return PauseResult{processor, true}, runner.Controller.Pause(ctx)
	}), err
}

// Resume ends a processor's pause.
func (c *Controller) Resume(processor string, request ResumeRequest) (action.Action[PauseResult], error) {
	runner, err := c.FindRunner(processor)
	var duration time.Duration
	if request.DeadLetterFailures {
		duration = deadLetterAllDuration
	}
	return action.New(c.Actions, action.Kind{Name: "resume"}, action.WithTarget("processor", processor, request), func(ctx context.Context, _ *action.Progress) (PauseResult, error) {
		return PauseResult{processor, false}, runner.Controller.Resume(ctx, duration)
	}), err
}
