package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/services"
)

type tailCommand struct {
	Topic  string `arg:"" help:"An event topic or a dead-letter topic, such as feedback or dlq.gaps. The prefix is optional."`
	From   string `placeholder:"POSITION" help:"start, end, a time, a duration ago (2h) or PARTITION:OFFSET,... (default: end, or start with --no-follow)."`
	Follow bool   `default:"true" negatable:"" help:"Wait for new records."`
	User   string `placeholder:"ID" help:"Show only this user's records."`
	Type   string `placeholder:"NAME" help:"Show only this type of event."`
}

func (c *tailCommand) Run(ctx context.Context, g *Globals) error {
	from := "start"
	if c.Follow {
		from = "end"
	}
	return g.withOps(ctx, func(service *services.Set) error {
		tail, err := service.Inspector.OpenTail(ctx, inspect.RecordQuery{Topic: c.Topic, From: cmp.Or(c.From, from), UserID: c.User, Type: c.Type})
		if err != nil {
			return err
		}
		for _, expiredRange := range tail.Expired {
			fmt.Fprintf(os.Stderr, "Retention has deleted %s.\n", expiredRange)
		}
		if c.Follow && !g.JSON {
			fmt.Fprintln(os.Stderr, "Following. Ctrl-C stops.")
		}
		out := bufio.NewWriter(os.Stdout)
		err = tail.Read(ctx, c.Follow, func(records []inspect.TopicRecord) error {
			for _, record := range records {
				fmt.Fprintln(out, formatRecord(record, g.JSON))
			}
			return out.Flush()
		})
		if c.Follow && errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	})
}

// formatRecord returns one line. Columns have fixed widths, since later records are not known yet.
func formatRecord(record inspect.TopicRecord, asJSON bool) string {
	if asJSON {
		line, _ := json.Marshal(record)
		return string(line)
	}
	event, _ := json.Marshal(record.Event)
	body := cmp.Or(record.Error, string(event))
	if record.Withheld {
		body = inspect.WithheldNotice
	}
	if failure := record.Headers["dlq.error"]; failure != "" && failure != record.Error {
		body = "failed with: " + failure + "  " + body
	}
	line := fmt.Sprintf("%s  %-9s  %-20s  %s  %s", record.Time.Local().Format(time.DateTime),
		fmt.Sprint(record.Partition, ":", record.Offset), cmp.Or(record.Type, "-"), record.Key, body)
	return strings.ReplaceAll(sanitizeText(line), "\n", " ")
}
