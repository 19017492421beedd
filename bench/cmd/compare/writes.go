package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/app"
)

// measureWrites times the API alone. The first fifth of the requests warm it up.
func (c *comparison) measureWrites(ctx context.Context) error {
	return c.compareStacks(ctx, listOwnerRelations(), func(sides []side) error {
		var apis []*harness.Process
		for _, side := range sides {
			api, err := side.env.Start(ctx, side.Stack, app.RoleAPI)
			if err != nil {
				return err
			}
			defer api.Stop()
			apis = append(apis, api)
		}
		warmUpCount := c.Writes / 5
		_, warmErr := sendInterleaved(ctx, apis, clientCount, 1, c.requests[:warmUpCount])
		concurrent, manyErr := sendInterleaved(ctx, apis, clientCount, 4, c.requests[warmUpCount:c.Writes])
		single, oneErr := sendInterleaved(ctx, apis, 1, 10, c.requests[c.Writes:c.Writes+c.SingleWrites])
		if err := cmp.Or(warmErr, manyErr, oneErr); err != nil {
			return err
		}
		for i, side := range sides {
			c.measurements.set("writesPerSecond", side.Name, concurrent[i].PerSecond())
			c.measurements.set("writeP99Ms", side.Name, concurrent[i].Latencies.Millis(0.99))
			c.measurements.set("oneClientP99Ms", side.Name, single[i].Latencies.Millis(0.99))
		}
		return nil
	})
}

// sendInterleaved sends the same requests to each API, alternating after each chunk, and sums each API's results.
func sendInterleaved(ctx context.Context, apis []*harness.Process, concurrency, chunkCount int, requests []workload.Request) ([]workload.Result, error) {
	totals := make([]workload.Result, len(apis))
	for chunk := range slices.Chunk(requests, len(requests)/chunkCount) {
		for i, api := range apis {
			result, err := api.NewDriver(concurrency).Run(ctx, chunk)
			if err != nil {
				return nil, err
			}
			totals[i] = workload.Result{Elapsed: totals[i].Elapsed + result.Elapsed, Latencies: append(totals[i].Latencies, result.Latencies...)}
		}
	}
	return totals, nil
}

// measureEndToEnd runs one stack at a time, since idle consumers and pollers still use CPU.
func (c *comparison) measureEndToEnd(ctx context.Context) error {
	return c.compareStacks(ctx, listEndToEndRelations(), func(sides []side) error {
		for _, side := range sides {
			if err := cmp.Or(c.measureSustainedRate(ctx, side), side.env.VacuumAndCheckpoint(ctx)); err != nil {
				return fmt.Errorf("%s: %w", side.Name, err)
			}
		}
		return nil
	})
}

// measureSustainedRate times writes from the first request until every processor has applied every resulting event.
func (c *comparison) measureSustainedRate(ctx context.Context, side side) error {
	process, err := side.env.Start(ctx, side.Stack, app.RoleAll)
	if err != nil {
		return err
	}
	defer process.Stop()
	warmUpCount := c.EndToEnd / 10
	var started, written time.Time
	for _, requests := range [][2]int{{0, warmUpCount}, {warmUpCount, c.EndToEnd}} {
		started = time.Now()
		if _, err := process.NewDriver(clientCount).Run(ctx, c.requests[requests[0]:requests[1]]); err != nil {
			return err
		}
		written = time.Now()
		if err := process.Drain(ctx); err != nil {
			return err
		}
	}
	c.measurements.set("catchUpSeconds", side.Name, time.Since(written).Seconds())
	c.measurements.set("endToEndWritesPerSecond", side.Name, float64(c.EndToEnd-warmUpCount)/time.Since(started).Seconds())
	return nil
}
