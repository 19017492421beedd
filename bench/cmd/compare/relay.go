package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/bench/baseline"
	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/connectors/debezium"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// publisher is a program that publishes an outbox to Kafka.
type publisher struct {
	name    string
	backlog int
	start   func(context.Context, *harness.Environment) (pid int, stop func(), err error)
	append  func(postgres.Pipeline, []outbox.Row) error
}

// runningPublisher is a publisher that has been started in an environment.
type runningPublisher struct {
	publisher
	env  *harness.Environment
	pid  int
	stop func()
}

func (c *comparison) measureRelays(ctx context.Context) error {
	appendOurs := func(db postgres.Pipeline, rows []outbox.Row) error {
		outbox.Append(db, rows)
		return nil
	}
	var started []*runningPublisher
	for _, p := range []publisher{
		{"watermill", c.WatermillBacklog, newRelayStarter(harness.Baseline), baseline.Append},
		{"ours", c.Backlog, newRelayStarter(harness.Ours), appendOurs},
		{"debezium", c.Backlog, c.startDebezium, appendOurs},
	} {
		env, err := c.seeded.Clone(ctx)
		if err != nil {
			return err
		}
		defer env.Drop()
		running := &runningPublisher{publisher: p, env: env}
		running.pid, running.stop, err = p.start(ctx, env)
		if err == nil {
			defer running.stop()
			err = cmp.Or(c.measureBacklog(ctx, running), env.VacuumAndCheckpoint(ctx))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		if p.name == "watermill" {
			running.stop() // its polling would disturb the others
		} else {
			started = append(started, running)
		}
	}

	if err := c.measureLatency(ctx, started); err != nil {
		return err
	}
	for _, running := range started {
		peak, err := harness.PeakMegabytes(running.pid)
		if err != nil {
			return err
		}
		c.measurements.set("relayPeakMegabytes", running.name, peak)
	}
	return nil
}

func newRelayStarter(stack harness.Stack) func(context.Context, *harness.Environment) (int, func(), error) {
	return func(ctx context.Context, env *harness.Environment) (int, func(), error) {
		process, err := env.Start(ctx, stack, app.RoleRelay)
		if err != nil {
			return 0, nil, err
		}
		return process.PID(), process.Stop, nil
	}
}

// debeziumTuning has large batches, no linger, and spends no CPU on compression.
var debeziumTuning = map[string]string{
	"max.batch.size": "8192", "max.queue.size": "32768", "poll.interval.ms": "1",
	"producer.override.linger.ms": "0", "producer.override.batch.size": "524288", "producer.override.compression.type": "none",
	"producer.override.acks": "all", "producer.override.enable.idempotence": "true",
}

func (c *comparison) startDebezium(ctx context.Context, env *harness.Environment) (int, func(), error) {
	connector, err := debezium.New(env.Config.DatabaseURL, env.Config.TopicPrefix, true)
	if err != nil {
		return 0, nil, err
	}
	maps.Copy(connector.Config, debeziumTuning)
	// Kafka Connect's own start script allows 2 GB.
	connect, err := kafka.StartConnect(ctx, kafka.ConnectConfig{Dir: filepath.Join(c.Dir, "connect"), Brokers: c.Brokers, FullJIT: true, HeapMB: 2048})
	if err != nil {
		return 0, nil, err
	}
	if err := connect.Call(ctx, http.MethodPost, "/connectors", connector, nil); err != nil {
		return 0, nil, err
	}
	return connect.PID(), connect.Stop, harness.WaitUntil(ctx, func() (streaming bool, err error) {
		err = env.Pool.QueryRow(ctx, `select exists (select from pg_stat_replication where state = 'streaming')`).Scan(&streaming)
		return streaming, err
	})
}

// measureBacklog warms a publisher up on one backlog, and times it on another.
func (c *comparison) measureBacklog(ctx context.Context, p *runningPublisher) error {
	env := p.env
	pendingIDs := map[string]bool{}
	var perSecond float64
	for _, size := range []int{p.backlog / 2, p.backlog} {
		started, err := harness.RunWhileSuspended([]int{p.pid}, func() error { return c.insertBacklog(ctx, env, p.publisher, size, pendingIDs) })
		if err != nil {
			return err
		}
		if err := harness.WaitUntil(ctx, func() (bool, error) {
			published, err := env.CountPublished(ctx, env.Ops.EventTopics()...)
			return published >= len(pendingIDs), err
		}); err != nil {
			return err
		}
		perSecond = float64(size) / time.Since(started).Seconds()
	}
	if err := env.ForEachRecord(ctx, func(record *kgo.Record) { delete(pendingIDs, string(record.Headers[0].Value)) }); err != nil {
		return err
	} else if len(pendingIDs) > 0 {
		return fmt.Errorf("%d events did not arrive", len(pendingIDs))
	}
	c.measurements.set("relayEventsPerSecond", p.name, perSecond)
	return nil
}

// insertBacklog commits recorded events under new ids, 100 per transaction, like a busy API.
func (c *comparison) insertBacklog(ctx context.Context, env *harness.Environment, p publisher, size int, ids map[string]bool) error {
	rows := make([]outbox.Row, size)
	for i := range rows {
		record, id := c.recorded[i%len(c.recorded)], schemas.NewID()
		ids[id.String()] = true
		rows[i] = outbox.Row{
			EventID: id, CreatedAt: time.Now().UTC(), Topic: parseTopic(record).WithPrefix(env.Config.TopicPrefix), UserID: string(record.Key),
			Type: string(record.Headers[1].Value), CorrelationID: id.String(), Value: record.Value,
		}
	}
	for chunk := range slices.Chunk(rows, 100) {
		if err := postgres.Transact(ctx, env.Pool, func(tx *postgres.Tx) error {
			tx.AfterCommit(outbox.NotifySQL)
			return p.append(tx, chunk)
		}); err != nil {
			return err
		}
	}
	return c.Checkpoint(ctx)
}
