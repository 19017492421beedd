package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/ops/doctor"
)

type doctorCommand struct{}

func (doctorCommand) Run(ctx context.Context, g *Globals) error {
	return g.withApp(func(application *app.App) error {
		report := application.Ops.Status.Doctor(ctx)
		err := g.printResult(report, func(t table) {
			if report.Healthy {
				t.printLine("No problems found.")
			}
			for _, finding := range append(report.Problems, report.Notices...) {
				printFinding(t, finding)
			}
		})
		if err == nil && !report.Healthy {
			return fmt.Errorf("problems found: %d", len(report.Problems))
		}
		return err
	})
}

func printFinding(t table, finding doctor.Finding) {
	t.printLine("%s: %s", cmp.Or(finding.Alert, "Notice"), finding.Summary) // no period is added, since a quoted error may end with one
	t.printLine("    %s.", finding.Advice)
}
