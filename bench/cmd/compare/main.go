// Command compare measures OutfitGuru against the baseline stack and Debezium, and writes out/results.json.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/app"
)

const (
	userCount   = 10_000
	clientCount = 64
)

// sizes sets the amount of work in each measurement. Its field names are keys in results.json.
type sizes struct {
	MedianItems, PastWrites                  int
	Writes, SingleWrites, EndToEnd, Recorded int
	Backlog, WatermillBacklog, Paced         int
}

var (
	fullSizes  = sizes{MedianItems: 25, PastWrites: 80_000, Writes: 60_000, SingleWrites: 3000, EndToEnd: 20_000, Recorded: 40_000, Backlog: 400_000, WatermillBacklog: 30_000, Paced: 40_000}
	quickSizes = sizes{MedianItems: 6, PastWrites: 15_000, Writes: 12_500, SingleWrites: 1000, EndToEnd: 4000, Recorded: 15_000, Backlog: 100_000, WatermillBacklog: 8000, Paced: 10_000}
)

type comparison struct {
	*harness.Harness
	sizes
	// stacks are compared on writes, on processors and end to end.
	stacks []harness.Stack
	// seeded is copied for each measurement, and requests are what its users do next.
	seeded   *harness.Environment
	requests []workload.Request
	// recorded are the events that the first Recorded requests cause.
	recorded     []*kgo.Record
	measurements measurements
}

func main() {
	isQuick := flag.Bool("quick", false, "give each measurement less work, and leave out the pipelined stack")
	only := flag.String("only", "endToEnd,write,processors,relay", "the measurements to take")
	flag.Parse()
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	c := &comparison{sizes: quickSizes, stacks: []harness.Stack{harness.Ours, harness.Baseline}, measurements: measurements{}}
	if !*isQuick {
		c.sizes, c.stacks = fullSizes, append(c.stacks, harness.Pipelined)
	}
	err := harness.Run(ctx, func(r *harness.Harness) error {
		c.Harness = r
		return c.runMeasurements(ctx, *only)
	})
	stop()
	if err == nil {
		err = writeReport(c.measurements, c.sizes)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (c *comparison) runMeasurements(ctx context.Context, only string) error {
	for i, step := range []struct {
		name string
		run  func(context.Context) error
	}{{"seed", c.seedDatabase}, {"record", c.recordEvents}, {"endToEnd", c.measureEndToEnd}, {"write", c.measureWrites}, {"processors", c.measureProcessors}, {"relay", c.measureRelays}} {
		if i < 2 || strings.Contains(only, step.name) {
			log.Print(step.name)
			if err := step.run(ctx); err != nil {
				return fmt.Errorf("%s: %w", step.name, err)
			}
		}
	}
	return nil
}

// seedDatabase gives the users wardrobes and a write history. It also warms up Kafka.
func (c *comparison) seedDatabase(ctx context.Context) (err error) {
	c.seeded, err = c.NewEnvironment(ctx)
	if err != nil {
		return err
	}
	defer c.seeded.Close()
	process, err := c.seeded.Start(ctx, harness.Ours, app.RoleAll)
	if err != nil {
		return err
	}
	defer process.Stop()
	population := workload.NewPopulation(1, userCount, c.MedianItems)
	if _, err := process.NewDriver(256).Run(ctx, append(population.GenerateSeedWrites(), population.GenerateWrites(c.PastWrites)...)); err != nil {
		return err
	}
	c.requests = population.GenerateWrites(c.Writes + c.SingleWrites + c.Paced)
	if err := process.Drain(ctx); err != nil {
		return err
	}
	process.Stop()
	// Watermill's outbox starts empty, so OutfitGuru's does too.
	_, truncateErr := c.seeded.Pool.Exec(ctx, `truncate outbox.events`)
	_, vacuumErr := c.seeded.Pool.Exec(ctx, `vacuum analyze`)
	return errors.Join(truncateErr, vacuumErr)
}

// side is a stack, with a copy of the seeded environment.
type side struct {
	harness.Stack
	env *harness.Environment
}

// compareStacks runs a measurement of every stack, and checks that all leave the same rows in some relations.
// A machine's speed drifts, so a measurement alternates between the stacks as often as it can.
func (c *comparison) compareStacks(ctx context.Context, relations []string, measure func([]side) error) error {
	var sides []side
	for _, stack := range c.stacks {
		env, err := c.seeded.Clone(ctx)
		if err != nil {
			return err
		}
		defer env.Drop()
		sides = append(sides, side{stack, env})
	}
	if err := measure(sides); err != nil {
		return err
	}
	var ours map[string]string
	for _, side := range sides {
		switch rows, err := side.env.DigestRelations(ctx, relations); {
		case err != nil:
			return err
		case ours == nil:
			ours = rows
		case !maps.Equal(ours, rows):
			return fmt.Errorf("the stacks' final states differ:\nours: %v\n%s: %v", ours, side.Name, rows)
		}
	}
	return nil
}
