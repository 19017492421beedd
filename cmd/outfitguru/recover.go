package main

import (
	"context"
	"strings"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/recovery"
	"github.com/outfitguru/outfitguru/ops/services"
)

type recoverCommand struct {
	DiscardLaterWrites bool `help:"Drop the writes that Kafka holds and the database lacks, for a deliberate rollback. They are restored by default."`
	DisownAll          bool `help:"Move every user to a new generation. Use it if Postgres was restored and Kafka no longer holds the events after the backup."`
	DryRun             bool `help:"Report what was lost, and change nothing."`
}

func (c *recoverCommand) Run(ctx context.Context, g *Globals) error {
	_, err := runAction(ctx, g, func(service *services.Set) (action.Action[recovery.RecoverResult], error) {
		return service.Recovery.Recover(recovery.RecoverRequest(*c)), c.confirmDataLoss(ctx, g, service)
	}, func(t table, result recovery.RecoverResult) {
		t.printRow("Topics lost or truncated:", len(result.DamagedTopics), strings.Join(result.DamagedTopics, " "))
		t.printRow("Records in Kafka that the database lacked:", result.LaterEvents)
		if !c.DryRun {
			t.printRow("Events restored:", result.Restored)
			t.printRow("Events rejected as invalid:", result.Rejected)
			t.printRow("Aggregates merged with later changes:", result.Merged)
			t.printRow("Retried requests counted once:", result.Retried)
			t.printRow("Events republished:", result.Republished)
			t.printRow("Events backfilled:", result.Backfilled)
		}
		t.printRow("Users moved to a new generation:", result.Disowned)
		t.printRow("API keys revoked again:", len(result.RevokedKeys), strings.Join(result.RevokedKeys, " "))
		t.printRow("Users erased again:", result.Erased)
		t.printUserIDs(result.ErasedUsers, result.Erased)
		for _, warning := range result.Warnings {
			t.printLine("%s.", warning)
		}
		t.printDryRunNotice(c.DryRun)
	})
	return err
}

// confirmDataLoss prompts only if something would be discarded.
func (c *recoverCommand) confirmDataLoss(ctx context.Context, g *Globals, service *services.Set) error {
	if g.Yes || c.DryRun {
		return nil
	}
	request := recovery.RecoverRequest(*c)
	request.DryRun = true
	onProgress, finish := showProgress()
	preview, err := service.Recovery.Recover(request).Run(ctx, getActorName(), onProgress)
	finish()
	switch {
	case err != nil || preview.Disowned == 0:
		return err
	case c.DiscardLaterWrites:
		return g.promptForConfirmation("Events to discard: %d. Users whose gap logs will be reset: %d. Continue?", preview.LaterEvents, preview.Disowned)
	}
	return g.promptForConfirmation("Users whose gap logs will be reset: %d. Users who were erased after the backup, and will be again: %d. Continue?", preview.Disowned, preview.Erased)
}
