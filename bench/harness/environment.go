package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/bench/baseline"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/backoff"
)

// Environment is a database, with topics of its own.
type Environment struct {
	*app.App
	Key string

	harness  *Harness
	database string
}

// NewEnvironment sets up an empty environment.
func (h *Harness) NewEnvironment(ctx context.Context) (*Environment, error) {
	e, err := h.createEnvironment(ctx, "template0")
	if err != nil {
		return nil, err
	}
	_, e.Key, err = e.Keys.Create(ctx, "bench", auth.Scopes, "")
	return e, errors.Join(err, baseline.CreateOutbox(e.Pool))
}

// Clone copies an environment that has been closed. The copy has new, empty topics.
func (e *Environment) Clone(ctx context.Context) (*Environment, error) {
	clone, err := e.harness.createEnvironment(ctx, e.database)
	clone.Key = e.Key
	return clone, err
}

func (h *Harness) createEnvironment(ctx context.Context, template string) (*Environment, error) {
	h.nameCount++
	e := &Environment{harness: h, database: fmt.Sprint("environment", h.nameCount)}
	if _, err := h.admin.Exec(ctx, "create database "+e.database+" template "+template+" strategy file_copy"); err != nil {
		return e, err
	}
	return e, e.SwitchToNewTopics(ctx)
}

// SwitchToNewTopics switches the environment to a new topic prefix.
func (e *Environment) SwitchToNewTopics(ctx context.Context) (err error) {
	if e.App != nil {
		e.Close()
	}
	e.harness.nameCount++
	e.App, err = app.New(app.Config{
		Connections: app.Connections{DatabaseURL: e.harness.postgres.URL(e.database), KafkaBrokers: e.harness.Brokers, RegistryURL: e.harness.registryURL},
		Topics:      app.Topics{TopicPrefix: fmt.Sprint("bench", e.harness.nameCount), TopicPartitions: Partitions, TopicRetention: 24 * time.Hour},
	}, discardLogger)
	if err != nil {
		return err
	}
	_, _ = e.Pool.Exec(ctx, `truncate outbox.settings, outbox.topics, outbox.checkpoints`) // a new database has none of them
	return e.Setup(ctx)
}

// Drop removes the environment's database.
func (e *Environment) Drop() {
	e.Close()
	_, _ = e.harness.admin.Exec(context.Background(), "drop database "+e.database+" with (force)")
}

// VacuumAndCheckpoint runs Postgres's background work now, so that it does not run during another side's measurement.
func (e *Environment) VacuumAndCheckpoint(ctx context.Context) error {
	_, err := e.Pool.Exec(ctx, `vacuum analyze`)
	return errors.Join(err, e.harness.Checkpoint(ctx))
}

// CountPublished counts the records on some topics.
func (e *Environment) CountPublished(ctx context.Context, topics ...string) (total int, err error) {
	ends, err := kadm.NewClient(e.harness.Kafka).ListEndOffsets(ctx, topics...)
	ends.Each(func(end kadm.ListedOffset) { total += int(end.Offset) })
	return total, errors.Join(err, ends.Error())
}

// KafkaBytes is the size of the event topics on the broker's disk.
func (e *Environment) KafkaBytes(ctx context.Context) (total int, err error) {
	brokers, err := kadm.NewClient(e.harness.Kafka).DescribeAllLogDirs(ctx, nil)
	for _, dirs := range brokers {
		dirs.EachPartition(func(partition kadm.DescribedLogDirPartition) {
			if slices.Contains(e.Ops.EventTopics(), partition.Topic) {
				total += int(partition.Size)
			}
		})
	}
	return total, err
}

// ForEachRecord calls handle for each record currently in the event topics.
func (e *Environment) ForEachRecord(ctx context.Context, handle func(*kgo.Record)) error {
	remaining, err := e.CountPublished(ctx, e.Ops.EventTopics()...)
	if err != nil {
		return err
	}
	client, err := e.NewKafkaClient(kgo.ConsumeTopics(e.Ops.EventTopics()...))
	if err != nil {
		return err
	}
	defer client.Close()
	for remaining > 0 {
		fetches := client.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			return err
		}
		remaining -= fetches.NumRecords()
		fetches.EachRecord(handle)
	}
	return nil
}

// DigestRelations returns a row count and hash for each table or subquery, excluding the fields set from the server's clock.
func (e *Environment) DigestRelations(ctx context.Context, relations []string) (map[string]string, error) {
	digests := map[string]string{}
	for _, relation := range relations {
		var digest string
		err := e.Pool.QueryRow(ctx, `
			select count(*) || ' rows, ' || coalesce(sum(hashtextextended(regexp_replace(t::text, 'addedAt[^,}]*', ''), 0)), 0) from `+relation+` t`,
		).Scan(&digest)
		if err != nil {
			return nil, err
		}
		digests[relation] = digest
	}
	return digests, nil
}

// WaitUntil polls done until it returns true or an error, for at most 15 minutes. The interval is 1% of the elapsed time, and
// at least 15 ms, so that polling is cheap and the measured time stays accurate.
func WaitUntil(ctx context.Context, done func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	for started := time.Now(); ; {
		if finished, err := done(); finished || err != nil {
			return err
		}
		if err := backoff.Sleep(ctx, max(15*time.Millisecond, time.Since(started)/100)); err != nil {
			return err
		}
	}
}
