package main

import (
	"context"
	"fmt"
	"os"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/check"
)

type schemasCommand struct {
	Check   schemasCheckCommand   `cmd:"" help:"Check each schema against its earlier versions, and against the registry if one is set."`
	Restore schemasRestoreCommand `cmd:"" help:"Register the stored schemas in a registry that was reset, under their own ids where possible."`
}

type schemasCheckCommand struct {
	Dir string `type:"existingdir" placeholder:"DIR" help:"A directory of NAME.vN.avsc files, to check instead of this release's."`
}

// Run does not look for a development stack, which may be stopped: with nothing set, the check is offline.
func (c *schemasCheckCommand) Run(ctx context.Context, g *Globals) error {
	files := check.ReadEmbeddedFiles()
	problems := append([]check.Problem{}, files.CheckDigests(schemas.Released)...)
	registry, err := g.NewRegistry()
	if err != nil {
		return err
	}
	if c.Dir != "" {
		if files, err = check.ReadFiles(os.DirFS(c.Dir)); err != nil {
			return fmt.Errorf("read %s: %w", c.Dir, err)
		}
	}
	problems = append(problems, files.CheckEvolution(check.ReadEmbeddedFiles())...)
	scope := "their earlier versions"
	if registry != nil {
		registryProblems, err := files.CheckRegistry(ctx, registry, schemas.DefaultCatalog, g.TopicPrefix)
		if err != nil {
			return err
		}
		problems, scope = append(problems, registryProblems...), scope+" and the registry"
	}

	err = g.printResult(map[string]any{"checked": len(files), "registry": registry != nil, "problems": problems}, func(t table) {
		if len(problems) == 0 {
			t.printLine("%d schemas are compatible with %s.", len(files), scope)
			return
		}
		t.printRow("SCHEMA", "FIELD", "PROBLEM")
		for _, problem := range problems {
			t.printRow(problem.Schema, problem.Field, problem.Reason)
		}
	})
	if len(problems) > 0 {
		return fmt.Errorf("schema problems found: %d", len(problems))
	}
	return err
}

type schemasRestoreCommand struct{}

func (schemasRestoreCommand) Run(ctx context.Context, g *Globals) error {
	return g.withReadyApp(ctx, func(application *app.App) error {
		result, err := application.RestoreSchemas(ctx, func(question string) error { return g.promptForConfirmation("%s", question) })
		if err != nil {
			return err
		}
		return g.printResult(result, func(t table) {
			t.printLine("The registry resolves every id that events are published with. Schemas restored: %d.", result.RestoredCount)
			if result.ReplacedAt != nil {
				printReplacedIDs(t, result)
			}
		})
	})
}

func printReplacedIDs(t table, result app.SchemaRestoreResult) {
	t.printLine("")
	t.printRow("TYPE", "VERSION", "PREVIOUS ID", "CURRENT ID")
	for _, replaced := range result.Replaced {
		t.printRow(replaced.Type, replaced.Version, replaced.PreviousID, replaced.CurrentID)
	}
	replacedAt := result.ReplacedAt.UTC().Format("2006-01-02T15:04:05.000Z")
	t.printLine("")
	t.printLine("Records from before %s may carry a previous id, which the registry does not resolve.", replacedAt)
	t.printLine("OutfitGuru's processors need nothing. For each other consumer group that has not read those records, stop it and run:")
	t.printLine("  kafka-consumer-groups.sh --bootstrap-server BROKER --group GROUP --topic TOPIC --reset-offsets --to-datetime %s --execute", replacedAt)
	t.printLine("Then publish the events and the current state again, with the current ids:")
	t.printLine("  outfitguru republish --from start")
	t.printLine("  outfitguru backfill")
}
