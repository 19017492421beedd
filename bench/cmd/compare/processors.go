package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// recordEvents stores the events of a run of OutfitGuru, in timestamp order.
func (c *comparison) recordEvents(ctx context.Context) error {
	env, err := c.seeded.Clone(ctx)
	if err != nil {
		return err
	}
	defer env.Drop()
	process, err := env.Start(ctx, harness.Ours, app.RoleAll)
	if err != nil {
		return err
	}
	defer process.Stop()
	if _, err := process.NewDriver(clientCount).Run(ctx, c.requests[:c.Recorded]); err != nil {
		return err
	}
	if err := process.Drain(ctx); err != nil {
		return err
	}
	err = env.ForEachRecord(ctx, func(record *kgo.Record) { c.recorded = append(c.recorded, record) })
	slices.SortStableFunc(c.recorded, func(a, b *kgo.Record) int { return a.Timestamp.Compare(b.Timestamp) })
	return err
}

// measureProcessors times each processor alone, draining the recorded events.
func (c *comparison) measureProcessors(ctx context.Context) error {
	return c.compareStacks(ctx, listProcessorRelations(), func(sides []side) error {
		for _, processor := range app.Processors {
			for _, side := range sides {
				if err := side.env.SwitchToNewTopics(ctx); err != nil {
					return err
				}
				rate, err := c.measureProcessor(ctx, side.Stack, side.env, processor)
				if err := cmp.Or(err, side.env.VacuumAndCheckpoint(ctx)); err != nil {
					return fmt.Errorf("%s: %w", side.Name, err)
				}
				c.measurements.set(processor.Name+"EventsPerSecond", side.Name, rate)
			}
		}
		return nil
	})
}

// measureProcessor lets a processor join and warm up on a fifth of its events, and times it on the rest.
func (c *comparison) measureProcessor(ctx context.Context, stack harness.Stack, env *harness.Environment, processor processors.Processor) (perSecond float64, err error) {
	var records []*kgo.Record
	for _, record := range c.recorded {
		if topic := parseTopic(record); slices.Contains(processor.Topics, topic) {
			records = append(records, &kgo.Record{Topic: topic.WithPrefix(env.Config.TopicPrefix), Key: record.Key, Value: record.Value, Headers: record.Headers})
		}
	}
	process, err := env.Start(ctx, stack, processor.Name)
	if err != nil {
		return 0, err
	}
	defer process.Stop()

	producedCount := 0
	for _, until := range []int{len(records) / 5, len(records)} {
		started, err := harness.RunWhileSuspended([]int{process.PID()}, func() error { return c.Kafka.ProduceSync(ctx, records[producedCount:until]...).FirstErr() })
		if err != nil {
			return 0, err
		}
		if err := harness.WaitUntil(ctx, func() (bool, error) {
			consumed, err := process.CountConsumed()
			return consumed >= until, err
		}); err != nil {
			return 0, err
		}
		perSecond, producedCount = float64(until-producedCount)/time.Since(started).Seconds(), until
	}
	return perSecond, nil
}

func parseTopic(record *kgo.Record) schemas.Topic {
	_, name, _ := strings.Cut(record.Topic, ".")
	return schemas.Topic(name)
}
