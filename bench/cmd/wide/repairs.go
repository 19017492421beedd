package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/processors"
)

// measureRepairs times each processor alone on a million events, and then each command that reprocesses them.
func measureRepairs(ctx context.Context, r *harness.Harness) error {
	var t table
	defer t.printMarkdown("Time, and peak memory", "Events", "Live", "`replay --reapply`", "`rebuild`", "`replay`, all missed")
	return withEnvironment(ctx, r, func(env *harness.Environment) error {
		population := workload.NewPopulation(4, 10_000, 15)
		if err := withRoles(ctx, env, []string{app.RoleAPI}, func(api *harness.Process) error {
			_, err := api.NewDriver(256).Run(ctx, append(population.GenerateSeedWrites(), population.GenerateWrites(460_000)...))
			return err
		}); err != nil {
			return err
		}
		for _, runner := range env.Runners { // each comes after those whose events it reads
			if err := processLive(ctx, r, env, runner, &t); err != nil {
				return err
			}
		}
		events, err := env.CountPublished(ctx, env.Ops.EventTopics()...)
		if err != nil {
			return err
		}
		verified, err := timeCommand(env, "verify")
		if err != nil {
			return err
		}
		fmt.Printf("\n`verify` of %d events: %s\n", events, verified)

		for _, runner := range env.Runners {
			name := runner.Processor().Name
			for _, job := range []struct {
				command   string
				allMissed bool
			}{{"replay %s --from start --reapply", false}, {"rebuild %s", false}, {"replay %s --from start", true}} {
				if job.allMissed {
					err = resetProcessorState(ctx, env, runner.Processor())
				}
				if err := cmp.Or(err, r.Checkpoint(ctx)); err != nil {
					return err
				}
				cell, err := timeCommand(env, fmt.Sprintf(job.command, name))
				if err != nil {
					return err
				}
				t.addCell(name, "%s", cell)
			}
		}
		return nil
	})
}

// processLive publishes what is pending, and then times one processor on all of its topics.
func processLive(ctx context.Context, r *harness.Harness, env *harness.Environment, runner *processors.Runner, t *table) error {
	if err := withRoles(ctx, env, []string{app.RoleRelay}, func(*harness.Process) error {
		return harness.WaitUntil(ctx, func() (published bool, err error) {
			err = env.Pool.QueryRow(ctx, `select not exists (select from outbox.pending)`).Scan(&published)
			return published, err
		})
	}); err != nil {
		return err
	}
	expected, err := env.CountPublished(ctx, runner.Topics()...)
	if err := cmp.Or(err, r.Checkpoint(ctx)); err != nil {
		return err
	}
	name, started := runner.Processor().Name, time.Now()
	return withRoles(ctx, env, []string{name}, func(process *harness.Process) error {
		err := harness.WaitUntil(ctx, func() (bool, error) {
			consumed, err := process.CountConsumed()
			return consumed >= expected, err
		})
		peak, _ := harness.PeakMegabytes(process.PID())
		t.addCell(name, "%d | %s", expected, formatCost(started, peak))
		return err
	})
}

// resetProcessorState leaves a processor as if it had processed no event.
func resetProcessorState(ctx context.Context, env *harness.Environment, processor processors.Processor) error {
	for _, sql := range []string{
		`truncate ` + strings.Join(slices.Concat(processor.Tables, processor.PreservedTables), ", "),
		`delete from processing.processed_events where consumer = '` + processor.Name + `'`,
		`vacuum processing.processed_events`,
	} {
		if _, err := env.Pool.Exec(ctx, sql); err != nil {
			return err
		}
	}
	return nil
}
