package main

import (
	"context"
	"time"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/app"
)

// measureScale times the operator commands and routes, on 10,000 users and about 200,000 events, and on ten times that.
func measureScale(ctx context.Context, r *harness.Harness) error {
	var sizes, jobs table
	defer jobs.printMarkdown("Time, and peak memory", "Command, 10,000 users", "Route", "Command, 100,000 users", "Route")
	defer sizes.printMarkdown("Environment", "10,000 users", "100,000 users")
	for _, users := range []int{10_000, 100_000} {
		if err := withEnvironment(ctx, r, func(env *harness.Environment) error { return measureAtScale(ctx, r, env, users, &sizes, &jobs) }); err != nil {
			return err
		}
	}
	return nil
}

func measureAtScale(ctx context.Context, r *harness.Harness, env *harness.Environment, users int, t, jobs *table) error {
	population := workload.NewPopulation(2, users, 1)
	err := withRoles(ctx, env, []string{app.RoleAPI}, func(api *harness.Process) error {
		if _, err := api.NewDriver(256).Run(ctx, population.GenerateSeedWrites()); err != nil {
			return err
		}
		result, err := api.NewDriver(64).Run(ctx, population.GenerateWrites(4*users))
		t.addCell("Writes a second, 64 clients", "%.0f", result.PerSecond())
		return err
	})
	if err != nil {
		return err
	}

	started := time.Now()
	return withRoles(ctx, env, app.Roles(), func(process *harness.Process) error {
		if err := process.Drain(ctx); err != nil {
			return err
		}
		peak, _ := harness.PeakMegabytes(process.PID())
		t.addCell("Publish and process them all as a backlog", "%s", formatCost(started, peak))

		var events, outboxBytes, processedBytes, allBytes int
		var eventID string
		if err := env.Pool.QueryRow(ctx, `
			select count(*), max(event_id::text), pg_total_relation_size('outbox.events'),
				pg_total_relation_size('processing.processed_events'), pg_database_size(current_database())
			from outbox.events`).Scan(&events, &eventID, &outboxBytes, &processedBytes, &allBytes); err != nil {
			return err
		}
		t.addCell("Events", "%d", events)
		t.addCell("Postgres bytes an event: outbox, `processed_events`, all", "%d, %d, %d", outboxBytes/events, processedBytes/events, allBytes/events)
		kafkaBytes, err := env.KafkaBytes(ctx)
		if err != nil {
			return err
		}
		t.addCell("Kafka bytes an event", "%d", kafkaBytes/events)

		o := &jobTimer{ctx: ctx, env: env, process: process, table: jobs, placeholders: map[string]string{"EVENT": eventID, "USER": population.Users[0].ID}}
		o.timeSetUp(r.Dir, users/10)
		o.timeQueries()
		o.timeRepairs()
		o.timeDeadLetters(users / 50)
		o.timeRepublishing()
		return o.err
	})
}
