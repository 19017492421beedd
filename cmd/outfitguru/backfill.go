package main

import (
	"context"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/services"
)

type backfillCommand struct {
	Topic string `placeholder:"NAME" help:"Publish only to this topic."`
	User  string `placeholder:"ID" help:"Publish only this user's state."`
}

func (c *backfillCommand) Run(ctx context.Context, g *Globals) error {
	_, err := runAction(ctx, g, func(service *services.Set) (action.Action[repair.BackfillResult], error) {
		return service.Repair.Backfill(repair.BackfillRequest{Topic: c.Topic, UserID: c.User})
	}, func(t table, result repair.BackfillResult) {
		t.printLine("Events appended to the outbox: %d.", result.Events)
	})
	return err
}
