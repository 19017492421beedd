package main

import (
	"context"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/services"
)

type rebuildCommand struct {
	processorArgument `embed:""`
	User              string `placeholder:"ID" help:"Rebuild only this user."`
	DryRun            bool   `help:"List the users whose state is wrong, and change nothing."`
}

func (c *rebuildCommand) Run(ctx context.Context, g *Globals) error {
	_, err := runAction(ctx, g, func(service *services.Set) (action.Action[repair.RebuildResult], error) {
		return service.Repair.Rebuild(c.Processor, repair.RebuildRequest{UserID: c.User, DryRun: c.DryRun})
	}, func(t table, result repair.RebuildResult) {
		t.printLine("Users checked: %d. Users whose state differed: %d.", result.Users, result.Changed)
		if c.DryRun {
			t.printUserIDs(result.ChangedUsers, result.Changed)
		}
		if result.Overall {
			t.printLine("The overall figures were wrong.")
		}
		t.printDryRunNotice(c.DryRun)
	})
	return err
}

// printUserIDs prints ids, and how many of total are omitted.
func (t table) printUserIDs(ids []string, total int) {
	for _, id := range ids {
		t.printLine("  %s", id)
	}
	if total > len(ids) {
		t.printLine("  and %d more", total-len(ids))
	}
}
