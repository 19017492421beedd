package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/processors"
)

type replayCommand struct {
	processorArgument `embed:""`
	From              string `required:"" placeholder:"POSITION" help:"start, end, a time, a duration ago (2h) or [TOPIC:]PARTITION:OFFSET,..."`
	To                string `placeholder:"POSITION" help:"Stop before this position (default: end)."`
	User              string `placeholder:"ID" help:"Replay only this user's records."`
	Reapply           bool   `help:"Also apply the events that were applied before, to repair state that a faulty release stored."`
	DryRun            bool   `help:"Count what would happen, and change nothing."`
}

func (c *replayCommand) Run(ctx context.Context, g *Globals) error {
	var service *services.Set
	result, err := runAction(ctx, g, func(opened *services.Set) (action.Action[repair.ReplayResult], error) {
		service = opened
		return service.Repair.Replay(ctx, c.Processor, repair.ReplayRequest{From: c.From, To: c.To, UserID: c.User, Reapply: c.Reapply, DryRun: c.DryRun})
	}, func(t table, result repair.ReplayResult) {
		t.printOutcomeCounts(result.OutcomeCounts)
		t.printExpiredRanges(result.Cut)
		t.printDryRunNotice(c.DryRun)
	})
	if err == nil && len(result.Cut) > 0 {
		return fmt.Errorf("retention has deleted part of the range, and only the rest was replayed: run `%s`", service.RepairCommand(c.Processor, result.Cut[0].Topic))
	}
	return cmp.Or(err, checkNoFailures(c.Processor, result.OutcomeCounts))
}

func (t table) printOutcomeCounts(counts processors.OutcomeCounts) {
	t.printLine("Applied %d, skipped %d, failed %d.", counts.Applied, counts.Skipped, counts.Dead)
}

// checkNoFailures returns an error if any record failed, so that the command exits with status 1.
func checkNoFailures(processor string, counts processors.OutcomeCounts) error {
	if counts.Dead == 0 {
		return nil
	}
	return fmt.Errorf("records that failed: %d; to see why, run `outfitguru dlq list %s`", counts.Dead, processor)
}

func (t table) printExpiredRanges(ranges []ops.OffsetRange) {
	for _, offsetRange := range ranges {
		t.printLine("Retention has deleted %s.", offsetRange)
	}
}

func (t table) printDryRunNotice(isDryRun bool) {
	if isDryRun {
		t.printLine("This was a dry run: nothing has changed.")
	}
}
