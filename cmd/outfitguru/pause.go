package main

import (
	"context"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/services"
)

// processorArgument is the first argument of every command that acts on one processor.
type processorArgument struct {
	Processor string `arg:"" help:"One of ${processors}."`
}

type pauseCommand struct {
	processorArgument `embed:""`
}

func (c *pauseCommand) Run(ctx context.Context, g *Globals) error {
	_, err := runAction(ctx, g, func(service *services.Set) (action.Action[groups.PauseResult], error) {
		return service.Groups.Pause(c.Processor)
	}, func(t table, _ groups.PauseResult) {
		t.printLine("%s is paused. To resume it, run `outfitguru resume %[1]s`.", c.Processor)
	})
	return err
}

type resumeCommand struct {
	processorArgument  `embed:""`
	DeadLetterFailures bool `help:"For ten minutes, dead-letter every failure, even if consecutive failures would open the circuit breaker."`
}

func (c *resumeCommand) Run(ctx context.Context, g *Globals) error {
	_, err := runAction(ctx, g, func(service *services.Set) (action.Action[groups.PauseResult], error) {
		return service.Groups.Resume(c.Processor, groups.ResumeRequest{DeadLetterFailures: c.DeadLetterFailures})
	}, func(t table, _ groups.PauseResult) {
		t.printLine("%s is resumed.", c.Processor)
		if c.DeadLetterFailures {
			t.printLine("For ten minutes, every record that fails becomes a dead letter.")
		}
	})
	return err
}
