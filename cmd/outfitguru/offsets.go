package main

import (
	"context"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/services"
)

type offsetsCommand struct {
	Show  offsetsShowCommand  `cmd:"" help:"Show a group's offsets and lag."`
	Reset offsetsResetCommand `cmd:"" help:"Move a group to a position."`
}

type offsetsShowCommand struct {
	Group string `arg:"" help:"Any consumer group, or a processor's name."`
}

func (c *offsetsShowCommand) Run(ctx context.Context, g *Globals) error {
	return g.withOps(ctx, func(service *services.Set) error {
		offsets, err := service.Groups.ReadOffsets(ctx, c.Group)
		if err != nil {
			return err
		}
		return g.printResult(offsets, func(t table) {
			t.printLine("Members of %s: %d", offsets.Group, offsets.Members)
			t.printRow("TOPIC", "PARTITION", "START", "OFFSET", "END", "LAG")
			for _, item := range offsets.Items {
				t.printRow(item.Topic, item.Partition, item.Start, formatOffset(item.Offset), item.End, item.Lag)
			}
		})
	})
}

func formatOffset(offset *int64) any {
	if offset == nil {
		return "-"
	}
	return *offset
}

type offsetsResetCommand struct {
	Group  string   `arg:"" help:"Any consumer group, or a processor's name."`
	To     string   `required:"" placeholder:"POSITION" help:"start, end, a time, a duration ago (2h) or [TOPIC:]PARTITION:OFFSET,..."`
	Topic  []string `placeholder:"NAME" help:"Reset only these topics. Required for a new group."`
	DryRun bool     `help:"Show the new offsets, and change nothing."`
}

func (c *offsetsResetCommand) Run(ctx context.Context, g *Globals) error {
	request := groups.ResetRequest{To: c.To, Topics: c.Topic, DryRun: c.DryRun}
	_, err := runAction(ctx, g, func(service *services.Set) (action.Action[groups.ResetResult], error) {
		action, err := service.Groups.ResetOffsets(ctx, c.Group, request)
		if err != nil || c.DryRun {
			return action, err
		}
		plan, err := service.Groups.PlanReset(ctx, c.Group, request)
		if err != nil {
			return action, err
		}
		skipped, repeated := plan.CountMovedOffsets()
		return action, g.promptForConfirmation("%s will skip %d records, and read %d again. Continue?", sanitizeText(plan.Group), skipped, repeated)
	}, func(t table, result groups.ResetResult) {
		t.printRow("TOPIC", "PARTITION", "FROM", "TO")
		for _, move := range result.Items {
			t.printRow(move.Topic, move.Partition, formatOffset(move.From), move.To)
		}
		t.printExpiredRanges(result.Cut)
		t.printDryRunNotice(c.DryRun)
	})
	return err
}
