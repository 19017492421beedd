package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/backoff"
)

// withPopulation runs a measurement on 10,000 users, with every role in one process.
func withPopulation(ctx context.Context, r *harness.Harness, measure func(*harness.Environment, *harness.Process, *workload.Population) error) error {
	return withEnvironment(ctx, r, func(env *harness.Environment) error {
		return withRoles(ctx, env, app.Roles(), func(process *harness.Process) error {
			population := workload.NewPopulation(3, 10_000, 8)
			if _, err := measureSustainedRate(ctx, process, process.NewDriver(256), population.GenerateSeedWrites()); err != nil {
				return err
			}
			return measure(env, process, population)
		})
	})
}

// measureSustainedRate returns the write rate, including the time to process every resulting event.
func measureSustainedRate(ctx context.Context, process *harness.Process, driver workload.Driver, requests []workload.Request) (perSecond float64, err error) {
	result, err := driver.Run(ctx, requests)
	if err != nil {
		return 0, err
	}
	written := time.Now()
	err = process.Drain(ctx)
	return float64(len(requests)) / (result.Elapsed + time.Since(written)).Seconds(), err
}

func measureRunningSystem(ctx context.Context, r *harness.Harness) error {
	var t table
	defer t.printMarkdown("All roles running", "Figure")
	return withPopulation(ctx, r, func(env *harness.Environment, process *harness.Process, population *workload.Population) error {
		const writes, idle = 30_000, 10 * time.Second
		measure := func(name string, driver workload.Driver, requests []workload.Request) error {
			rate, err := measureSustainedRate(ctx, process, driver, requests)
			t.addCell(name, "%.0f writes/s", rate)
			return err
		}
		if err := measure("End to end", process.NewDriver(64), population.GenerateWrites(writes)); err != nil {
			return err
		}

		// These writes overlap, so the busy user's must not depend on each other.
		var mixed []workload.Request
		for _, request := range population.GenerateWrites(writes / 2) {
			busy := population.GenerateWearHistory(population.Users[0], 1)[0]
			busy.Overlaps = true
			mixed = append(mixed, request, busy)
		}
		if err := measure("End to end, one user making half of the writes", process.NewDriver(64), mixed); err != nil {
			return err
		}

		before, beforeErr := harness.CPUTime(process.PID())
		sleepErr := backoff.Sleep(ctx, idle)
		after, afterErr := harness.CPUTime(process.PID())
		if err := errors.Join(beforeErr, sleepErr, afterErr); err != nil {
			return err
		}
		t.addCell("Idle CPU", "%.1f%% of a core", 100*(after-before).Seconds()/idle.Seconds())

		started := time.Now()
		return withRoles(ctx, env, app.ProcessorNames(), func(second *harness.Process) error {
			t.addCell("From start to answering `/healthz`", "%.0f ms", time.Since(started).Seconds()*1000)
			process.SecondMember = second
			if err := backoff.Sleep(ctx, 5*time.Second); err != nil { // for the groups to rebalance
				return err
			}
			return measure("End to end, a second member in each group", process.NewDriver(64), population.GenerateWrites(writes))
		})
	})
}

// runSoakTest sustains maximum load for ten minutes. A last minute in a new environment shows the machine's own drift.
func runSoakTest(ctx context.Context, r *harness.Harness) error {
	var t table
	defer t.printMarkdown("Minute of load", "Writes a second, end to end", "Peak memory", "Postgres")
	load := func(minutes int, label string) error {
		return withPopulation(ctx, r, func(env *harness.Environment, process *harness.Process, population *workload.Population) error {
			for minute := 1; minute <= minutes; minute++ {
				rate, err := runLoadForOneMinute(ctx, process, population)
				peak, _ := harness.PeakMegabytes(process.PID())
				var gigabytes float64
				if err := cmp.Or(err, env.Pool.QueryRow(ctx, `select pg_database_size(current_database()) / 1e9`).Scan(&gigabytes)); err != nil {
					return err
				}
				t.addCell(fmt.Sprint(minute, label), "%.0f | %.0f MB | %.1f GB", rate, peak, gigabytes)
			}
			return nil
		})
	}
	if err := load(10, ""); err != nil {
		return err
	}
	return load(1, ", in a new environment")
}

// runLoadForOneMinute writes in chunks, after each of which the processors must have caught up.
func runLoadForOneMinute(ctx context.Context, process *harness.Process, population *workload.Population) (perSecond float64, err error) {
	const chunkSize = 20_000
	var writes, seconds float64
	for seconds < 60 {
		rate, err := measureSustainedRate(ctx, process, process.NewDriver(64), population.GenerateWrites(chunkSize))
		if err != nil {
			return 0, err
		}
		writes, seconds = writes+chunkSize, seconds+chunkSize/rate
	}
	return writes / seconds, nil
}
