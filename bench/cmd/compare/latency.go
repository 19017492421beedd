package main

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/relay"
	"github.com/outfitguru/outfitguru/schemas"
)

const pacedRate = 1000

// measureLatency times each write's first event from the API's response, which follows its commit, to a consumer of the topic.
// The side "direct" has no publisher: the client produces a record at each response. Its latency is that of the broker and the
// machine alone.
func (c *comparison) measureLatency(ctx context.Context, publishers []*runningPublisher) error {
	directEnv, err := c.seeded.Clone(ctx)
	if err != nil {
		return err
	}
	defer directEnv.Drop()
	sides := append(slices.Clone(publishers), &runningPublisher{publisher: publisher{name: "direct"}, env: directEnv})
	probes := make([]*latencyProbe, len(sides))
	for i, side := range sides {
		probes[i], err = newLatencyProbe(ctx, side.env)
		if err != nil {
			return err
		}
		defer probes[i].stop()
	}
	probes[len(publishers)].producesDirectly = true
	if err := warmUpBroker(ctx, directEnv); err != nil {
		return err
	}
	_, err = harness.RunWhileSuspended(column.Extract(publishers, func(p **runningPublisher) int { return (*p).pid }), func() error {
		return c.measureInRounds(ctx, sides, probes)
	})
	return err
}

// measureInRounds resumes each publisher only for its own rounds. The first rounds are warm-up.
func (c *comparison) measureInRounds(ctx context.Context, sides []*runningPublisher, probes []*latencyProbe) (err error) {
	const roundCount, warmUpRoundCount = 8, 2
	delays := make([]workload.Durations, len(sides))
	for roundIndex, requests := range slices.Collect(slices.Chunk(c.requests[:c.Paced], c.Paced/roundCount)) {
		for i, probe := range probes {
			measure := func() error {
				measured, err := probe.measureRound(ctx, requests)
				if roundIndex >= warmUpRoundCount {
					delays[i] = append(delays[i], measured...)
				}
				return err
			}
			if probe.producesDirectly {
				err = measure()
			} else {
				err = harness.RunWhileResumed(sides[i].pid, measure)
			}
			if err != nil {
				return err
			}
		}
	}
	for i, side := range sides {
		c.measurements.set("commitToTopicP50Ms", side.name, delays[i].Millis(0.5))
		c.measurements.set("commitToTopicP99Ms", side.name, delays[i].Millis(0.99))
	}
	return nil
}

// newSyntheticRecord returns a record of about an event's size.
func newSyntheticRecord(topics []string, n int, id schemas.ID) *kgo.Record {
	return relay.NewRecord(&outbox.Row{EventID: id, Topic: topics[n%len(topics)], UserID: fmt.Sprint(n), Value: make([]byte, 300)})
}

// warmUpBroker sends small requests until the broker has compiled their path. At the paced rate that would take it a minute,
// during which JIT compilation would dominate both sides' tail latency.
func warmUpBroker(ctx context.Context, env *harness.Environment) error {
	client, err := env.NewKafkaClient(kgo.ProducerLinger(0))
	if err != nil {
		return err
	}
	defer client.Close()
	topics := env.Ops.EventTopics()
	for i := 0; i < 30_000 && err == nil; i++ {
		err = client.ProduceSync(ctx, newSyntheticRecord(topics, i, schemas.ID{})).FirstErr()
	}
	return err
}

// latencyProbe is an API that writes to an environment's outbox, and a consumer of its topics.
type latencyProbe struct {
	api              *harness.Process
	topics           []string
	kafka            *kgo.Client
	consumer         sync.WaitGroup
	arrivalTimes     sync.Map
	producesDirectly bool
}

func newLatencyProbe(ctx context.Context, env *harness.Environment) (probe *latencyProbe, err error) {
	probe = &latencyProbe{topics: env.Ops.EventTopics()}
	probe.api, err = env.Start(ctx, harness.Ours, app.RoleAPI)
	if err != nil {
		return nil, err
	}
	fromNow := kgo.NewOffset().AfterMilli(time.Now().UnixMilli())
	probe.kafka, err = env.NewKafkaClient(kgo.ConsumeTopics(probe.topics...), kgo.ConsumeResetOffset(fromNow),
		kgo.ProducerLinger(0), kgo.ProducerBatchCompression(kgo.NoCompression()))
	if err != nil {
		probe.api.Stop()
		return nil, err
	}
	probe.consumer.Go(func() {
		for fetches := (kgo.Fetches{}); !fetches.IsClientClosed(); {
			fetches = probe.kafka.PollFetches(context.Background())
			now := time.Now()
			fetches.EachRecord(func(record *kgo.Record) { probe.arrivalTimes.LoadOrStore(string(record.Headers[0].Value), now) })
		}
	})
	return probe, nil
}

func (probe *latencyProbe) stop() {
	probe.api.Stop()
	probe.kafka.Close()
	probe.consumer.Wait()
}

// measureRound sends one round of requests. The first fifth is not measured, since the publisher has just been resumed.
func (probe *latencyProbe) measureRound(ctx context.Context, requests []workload.Request) (delays workload.Durations, err error) {
	runtime.GC() // so that this process's garbage collector does not run during the round
	driver, warmUpCount := probe.api.NewDriver(clientCount), len(requests)/5
	driver.Rate = pacedRate
	if _, err := driver.Run(ctx, requests[:warmUpCount]); err != nil {
		return nil, err
	}
	var committed sync.Map
	driver.OnResponse = func(reply *http.Response) {
		id, err := schemas.ParseID(reply.Header.Get("Event-Id"))
		if err != nil {
			return // the write changed nothing
		}
		committed.Store(id.String(), time.Now())
		if probe.producesDirectly {
			probe.kafka.Produce(ctx, newSyntheticRecord(probe.topics, int(id[len(id)-1]), id), nil)
		}
	}
	if _, err := driver.Run(ctx, requests[warmUpCount:]); err != nil {
		return nil, err
	}
	for id, at := range committed.Range {
		if err := harness.WaitUntil(ctx, func() (bool, error) {
			seen, found := probe.arrivalTimes.Load(id)
			if found {
				delays = append(delays, max(0, seen.(time.Time).Sub(at.(time.Time))))
			}
			return found, nil
		}); err != nil {
			return nil, err
		}
	}
	return delays, nil
}
