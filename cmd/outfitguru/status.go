package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/outfitguru/outfitguru/ops/doctor"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/ops/status"
)

type statusCommand struct {
	Check bool `help:"Exit non-zero if there is a problem."`
}

func (c *statusCommand) Run(ctx context.Context, g *Globals) error {
	return g.withOps(ctx, func(service *services.Set) error {
		status, err := service.Status.Report(ctx)
		if err != nil {
			return err
		}
		if err := g.printResult(status, func(t table) { printStatus(t, status) }); err != nil {
			return err
		}
		if c.Check && !status.Healthy {
			return errors.New("there are problems")
		}
		return nil
	})
}

func printStatus(t table, status status.SystemStatus) {
	if status.Healthy {
		t.printLine("No problems found.")
	}
	for _, problem := range status.Problems {
		printFinding(t, doctor.Finding(problem))
	}

	relay := "running"
	if status.Relay.LastError != "" {
		relay = "held"
	} else if status.Relay.Leader == "" {
		relay = "no leader"
	}
	t.printRow()
	t.printRow("RELAY", "PENDING", "OLDEST", "LAST ROW")
	t.printRow(relay, status.Outbox.Pending, fmt.Sprintf("%.1fs", status.Outbox.OldestSeconds), status.Outbox.LastID)
	t.printRow()
	t.printRow("PROCESSOR", "STATE", "MEMBERS", "LAG", "DEAD LETTERS")
	for _, p := range status.Processors {
		t.printRow(p.Name, p.State, formatOptional(p.Members), formatOptional(p.Lag), p.DeadLetters)
	}
	if len(status.Topics) > 0 {
		t.printRow()
		t.printRow("TOPIC", "PARTITIONS", "RECORDS")
	}
	for _, topic := range status.Topics {
		t.printRow(topic.Name, topic.Partitions, topic.Retained)
	}
	if len(status.Slots) > 0 {
		t.printRow()
		t.printRow("REPLICATION SLOT", "ACTIVE", "RETAINED WAL")
	}
	for _, slot := range status.Slots {
		t.printRow(slot.Name, slot.Active, fmt.Sprintf("%.1f MiB", float64(slot.RetainedBytes)/(1<<20)))
	}
}

func formatOptional[Value any](value *Value) any {
	if value == nil {
		return "?"
	}
	return *value
}
