package main

import (
	"context"
	"errors"
	"time"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/services"
)

type republishCommand struct {
	From  string `required:"" placeholder:"POSITION" help:"start, a time, a duration ago (2h) or TOPIC:PARTITION:OFFSET,..."`
	Topic string `placeholder:"NAME" help:"Send only this topic's rows."`
	User  string `placeholder:"ID" help:"Send only this user's rows."`
}

func (c *republishCommand) Run(ctx context.Context, g *Globals) error {
	result, err := runAction(ctx, g, func(service *services.Set) (action.Action[repair.RepublishResult], error) {
		return service.Repair.Republish(ctx, repair.RepublishRequest{From: c.From, Topic: c.Topic, UserID: c.User})
	}, func(t table, result repair.RepublishResult) {
		t.printLine("Events appended to the outbox again: %d.", result.Events)
		if result.PrunedThrough != nil {
			t.printLine("Rows up to %s have been pruned. To publish the current state instead, run `outfitguru backfill`.", result.PrunedThrough.Local().Format(time.DateTime))
		}
	})
	if err == nil && result.PrunedThrough != nil && c.From != "start" {
		return errors.New("the outbox no longer has the rows from --from onwards, and only the rest were sent")
	}
	return err
}
