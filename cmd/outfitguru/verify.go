package main

import (
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/ops/verify"
)

type verifyCommand struct{}

func (verifyCommand) Run(ctx context.Context, g *Globals) error {
	result, err := runAction(ctx, g, func(service *services.Set) (action.Action[verify.Verification], error) {
		return service.Verifier.Verify(), nil
	}, printVerification)
	if err == nil && result.MissingRangeCount > 0 {
		return fmt.Errorf("missing event ranges found: %d", result.MissingRangeCount)
	}
	return err
}

func printVerification(t table, v verify.Verification) {
	t.printRow("EVENTS", "IN KAFKA", "IN FLIGHT", "EXPIRED", "REPAIRED", "LOST")
	t.printRow(v.Events, v.InKafka, v.InFlight, v.Expired, v.Repaired, v.Lost)
	t.printRow()
	t.printRow("PROCESSOR", "APPLIED", "SKIPPED", "DEAD", "DISCARDED", "IN FLIGHT", "REPAIRED", "LOST")
	for _, p := range v.Processors {
		t.printRow(p.Name, p.Applied, p.Skipped, p.Dead, p.Discarded, p.InFlight, p.Repaired, p.Lost)
	}
	t.printRow()
	if v.MissingRangeCount == 0 {
		t.printLine("No missing events.")
	}
	for _, missingRange := range v.MissingRanges {
		first := ""
		if missingRange.First != nil {
			first = fmt.Sprintf(" (the first is %s)", missingRange.First)
		}
		t.printLine("%s:%d: %d %s%s", missingRange.Topic, missingRange.Partition, missingRange.Events, missingRange.Summary, first)
		t.printLine("    %s", missingRange.Repair)
	}
	if omittedCount := v.MissingRangeCount - len(v.MissingRanges); omittedCount > 0 {
		t.printLine("And %d more: repair these, and verify again.", omittedCount)
	}
}
