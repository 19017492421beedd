package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

type dlqCommand struct {
	List    dlqListCommand    `cmd:"" help:"List dead letters."`
	Show    dlqShowCommand    `cmd:"" help:"Show dead letters with their records, decoded."`
	Redrive dlqRedriveCommand `cmd:"" help:"Retry dead letters, in that processor only."`
	Discard dlqDiscardCommand `cmd:"" help:"Discard dead letters permanently."`
}

type deadLetterFlags struct {
	processorArgument `embed:""`
	IDs               []schemas.ID `arg:"" optional:"" name:"id" help:"Ids of dead letters, or of their events."`
	Error             string       `placeholder:"TEXT" help:"Only those whose error contains this."`
	Topic             string       `placeholder:"NAME" help:"Only those from this topic."`
	User              string       `placeholder:"ID" help:"Only this user's."`
	Type              string       `placeholder:"NAME" help:"Only this type of event."`
	All               bool         `help:"Every dead letter of the processor."`
}

func (f *deadLetterFlags) buildSelection() repair.DeadLetterSelection {
	return repair.DeadLetterSelection{DeadLetterFilter: ops.DeadLetterFilter{IDs: f.IDs, Error: f.Error, Topic: f.Topic, UserID: f.User, Type: f.Type}, All: f.All}
}

// listFirstPage returns up to limit of the selected dead letters, and the total number selected.
func (f *deadLetterFlags) listFirstPage(ctx context.Context, service *services.Set, limit uint32) (page []inspect.DeadLetterSummary, total int64, err error) {
	if total, err = service.Repair.CountDeadLetters(ctx, f.Processor, f.buildSelection()); err == nil {
		page, _, err = service.Inspector.ListDeadLetters(ctx, f.Processor, f.buildSelection().DeadLetterFilter, "", max(1, int(limit)))
	}
	return page, total, err
}

func (t table) printTruncationNotice(shown int, total int64) {
	if total > int64(shown) {
		t.printLine("Showing %d of %d. Use a filter, or raise --limit.", shown, total)
	}
}

type dlqListCommand struct {
	deadLetterFlags `embed:""`
	ByError         bool   `help:"Count them by error."`
	Limit           uint32 `default:"10000" help:"The maximum number to list."`
}

func (c *dlqListCommand) Run(ctx context.Context, g *Globals) error {
	return g.withOps(ctx, func(service *services.Set) error {
		c.All = true
		if c.ByError {
			return c.listErrors(ctx, g, service)
		}
		deadLetters, total, err := c.listFirstPage(ctx, service, c.Limit)
		if err != nil {
			return err
		}
		return g.printResult(map[string]any{"items": deadLetters, "total": total}, func(t table) {
			t.printRow("ID", "FAILED", "POSITION", "TYPE", "USER", "ERROR")
			for _, l := range deadLetters {
				t.printRow(l.ID, l.FailedAt, ops.Offset{Topic: l.Topic, Partition: l.Partition, Offset: l.Offset}, l.Type, l.UserID, fmt.Sprintf("%.120s", l.Error))
			}
			t.printTruncationNotice(len(deadLetters), total)
		})
	})
}

func (c *dlqListCommand) listErrors(ctx context.Context, g *Globals, service *services.Set) error {
	groups, err := service.Inspector.GroupDeadLetters(ctx, c.Processor, c.buildSelection().DeadLetterFilter)
	if err != nil {
		return err
	}
	return g.printResult(map[string]any{"items": groups}, func(t table) {
		t.printRow("COUNT", "USERS", "LATEST", "EXAMPLE", "ERROR")
		for _, group := range groups {
			t.printRow(group.Count, group.Users, group.Latest, group.Example, group.Error)
		}
	})
}

type dlqShowCommand struct {
	deadLetterFlags `embed:""`
	Limit           uint32 `default:"20" help:"The maximum number to show."`
}

func (c *dlqShowCommand) Run(ctx context.Context, g *Globals) error {
	return g.withOps(ctx, func(service *services.Set) error {
		deadLetters, total, err := c.listFirstPage(ctx, service, c.Limit)
		if err != nil {
			return err
		}
		details := make([]inspect.DeadLetterDetail, len(deadLetters))
		for i, deadLetter := range deadLetters {
			if details[i], err = service.Inspector.GetDeadLetter(ctx, c.Processor, deadLetter.ID); err != nil {
				return err
			}
		}
		return g.printResult(map[string]any{"items": details, "total": total}, func(t table) {
			for _, deadLetter := range details {
				printDeadLetter(t, deadLetter)
			}
			t.printTruncationNotice(len(details), total)
		})
	})
}

func printDeadLetter(t table, l inspect.DeadLetterDetail) {
	t.printRow("Id", l.ID)
	t.printRow("Position", ops.Offset{Topic: l.Topic, Partition: l.Partition, Offset: l.Offset})
	t.printRow("Failed", l.FailedAt)
	t.printRow("Attempts", l.Attempts)
	t.printRow("Error", l.Error)
	t.printRow("Key", l.Record.Key)
	t.printRow("Headers", fmt.Sprintf("%q", l.Record.Headers))
	switch {
	case l.Record.Withheld:
		t.printRow("Value", inspect.WithheldNotice)
	case l.Record.Event != nil:
		event, _ := json.Marshal(l.Record.Event)
		t.printRow("Event", string(event))
	default:
		t.printRow("Value", fmt.Sprintf("%d bytes: %.200q", len(l.Value), l.Value))
	}
	t.printRow()
}

type dlqRedriveCommand struct {
	deadLetterFlags `embed:""`
}

func (c *dlqRedriveCommand) Run(ctx context.Context, g *Globals) error {
	counts, err := runAction(ctx, g, func(service *services.Set) (action.Action[processors.OutcomeCounts], error) {
		return service.Repair.Redrive(ctx, c.Processor, c.buildSelection())
	}, func(t table, counts processors.OutcomeCounts) { t.printOutcomeCounts(counts) })
	return cmp.Or(err, checkNoFailures(c.Processor, counts))
}

type dlqDiscardCommand struct {
	deadLetterFlags `embed:""`
}

func (c *dlqDiscardCommand) Run(ctx context.Context, g *Globals) error {
	_, err := runAction(ctx, g, func(service *services.Set) (action.Action[repair.DiscardResult], error) {
		action, err := service.Repair.Discard(ctx, c.Processor, c.buildSelection())
		if err != nil {
			return action, err
		}
		count, err := service.Repair.CountDeadLetters(ctx, c.Processor, c.buildSelection())
		if err == nil && count > 0 {
			err = g.promptForConfirmation("Dead letters that %s will never apply: %d. Discard them?", c.Processor, count)
		}
		return action, err
	}, func(t table, result repair.DiscardResult) { t.printLine("Discarded %d.", result.Discarded) })
	return err
}
