package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/services"
)

type traceCommand struct {
	ID string `arg:"" help:"An event id, as in the Event-Id header, or a correlation id."`
}

func (c *traceCommand) Run(ctx context.Context, g *Globals) error {
	return g.withOps(ctx, func(service *services.Set) error {
		trace, err := service.Inspector.Trace(ctx, c.ID)
		if err != nil {
			return err
		}
		return g.printResult(trace, func(t table) {
			for _, event := range trace.Events {
				printTracedEvent(t, event, "")
			}
			if trace.KafkaError != "" {
				t.printLine("Kafka could not be searched: %s", trace.KafkaError)
			}
			if trace.Truncated {
				t.printLine("The trace is truncated: trace one of these events by its id.")
			}
		})
	})
}

func printTracedEvent(t table, event *inspect.TracedEvent, indent string) {
	printStep := func(name, format string, args ...any) {
		t.printLine("%s  %-12s %s", indent, name, strings.TrimSpace(fmt.Sprintf(format, args...)))
	}
	switch {
	case event.Type == "":
		t.printLine("%s%s on %s", indent, event.EventID, event.Topic)
	case event.Withheld:
		t.printLine("%s%s %s (%s)", indent, event.Type, event.EventID, inspect.WithheldNotice)
	default:
		t.printLine("%s%s %s", indent, event.Type, event.EventID)
		printStep("committed", "%s for user %s, correlation %s", event.CommittedAt.Local().Format("2006-01-02 15:04:05.000"), event.UserID, event.CorrelationID)
	}
	switch event.State {
	case inspect.EventPublished:
		printStep("published", "%s", event.PublishedAt)
	case inspect.EventPending:
		printStep("pending", "as outbox row %d", event.OutboxRow)
	case inspect.EventRefused:
		printStep("refused", "as outbox row %d: %s", event.OutboxRow, event.RejectionReason)
	default:
		printStep("not found", "on %s: `outfitguru verify` reports whether it expired or was lost", event.Topic)
	}
	if event.Resent > 0 {
		printStep("resent", "copies: %d", event.Resent)
	}
	for _, result := range event.ProcessingResults {
		switch {
		case result.At.IsZero():
			printStep(result.Processor, "no record of it")
		case event.CommittedAt.IsZero():
			printStep(result.Processor, "%s at %s  %s", result.Outcome, result.At.Local().Format(time.DateTime), result.Error)
		default:
			printStep(result.Processor, "%s after %s  %s", result.Outcome, max(0, result.At.Sub(event.CommittedAt)).Round(time.Millisecond), result.Error)
		}
	}
	for _, causedEvent := range event.Caused {
		printTracedEvent(t, causedEvent, indent+"    ")
	}
}
