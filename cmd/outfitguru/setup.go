package main

import (
	"context"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/app"
)

type setupCommand struct{}

func (setupCommand) Run(ctx context.Context, g *Globals) error {
	return g.withApp(func(application *app.App) error {
		if err := application.Setup(ctx); err != nil {
			return err
		}
		differences, err := application.CompareTopics(ctx)
		if err != nil {
			return err
		}
		return g.printResult(map[string]any{"topics": application.Ops.Topics(), "differences": append([]topics.Difference{}, differences...)}, func(t table) {
			if len(differences) == 0 {
				t.printLine("Tables, schemas and topics are up to date.")
				return
			}
			t.printLine("Tables and schemas are up to date. These topics already existed with other settings, and were not changed:")
			t.printRow("TOPIC", "SETTING", "FOUND", "EXPECTED")
			for _, d := range differences {
				t.printRow(d.Topic, d.Setting, d.Found, d.Expected)
			}
		})
	})
}
