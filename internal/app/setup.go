package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/setup"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

var prefixPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$`)

// Setup runs migrations, registers schemas and creates topics. It is safe to repeat, and to run concurrently.
func (a *App) Setup(ctx context.Context) error {
	if !prefixPattern.MatchString(a.Config.TopicPrefix) {
		return fmt.Errorf("--topic-prefix %q must match %s", a.Config.TopicPrefix, prefixPattern)
	}
	if err := a.migrateDatabase(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	ids, err := a.EnsureTopics(ctx)
	if err != nil {
		return err
	}
	differences, err := a.CompareTopics(ctx)
	if err := cmp.Or(err, topics.CheckLosses(differences)); err != nil {
		return err
	}
	// Roles refuse to start until the schemas are stored, so none can use a topic that the first setup has rejected.
	if err := a.registerSchemas(ctx); err != nil {
		return err
	}
	if err := outbox.RegisterTopicIDs(ctx, a.Pool, ids); err != nil {
		return err
	}
	// The relay repeats this check, so its failure does not fail the setup that a recovery needs first.
	if err := a.Ops.Divergence.CheckPublishing(ctx); err != nil {
		a.Logger.Warn("the relay will not publish until this error is resolved", "error", err)
	}
	return nil
}

func (a *App) migrateDatabase(ctx context.Context) error {
	requirements := a.newRequirements()
	if err := requirements.CheckMigrations(ctx, a.Pool); err != nil && !errors.Is(err, postgres.ErrNotSetUp) {
		return err
	}
	for _, module := range slices.Concat(platformModules, Owners) {
		if err := postgres.Migrate(ctx, a.Pool, module.Name, module.Migrations); err != nil {
			return err
		}
	}
	for _, owner := range Owners {
		if err := owner.CheckTables(ctx, a.Pool); err != nil {
			return err
		}
	}
	for _, runner := range a.Runners {
		if err := runner.Migrator.Migrate(ctx); err != nil {
			return err
		}
	}
	if err := postgres.RepairSequences(ctx, a.Pool); err != nil {
		return err
	}
	stored, err := outbox.SetPrefix(ctx, a.Pool, a.Config.TopicPrefix)
	if err != nil {
		return err
	}
	return requirements.CheckPrefix(stored)
}

func (a *App) newRequirements() setup.Requirements {
	return setup.Requirements{Modules: listMigratedModules(), Catalog: a.Catalog, Prefix: a.Config.TopicPrefix}
}

// EnsureTopics creates the topics that are missing, and returns the ids of the event topics.
func (a *App) EnsureTopics(ctx context.Context) (map[string]schemas.ID, error) {
	client, err := a.NewKafkaClient()
	if err != nil {
		return nil, err
	}
	defer client.Close()
	return a.newTopicLayout().Ensure(ctx, client)
}

// CompareTopics lists the topic settings that differ from those that setup would use.
func (a *App) CompareTopics(ctx context.Context) ([]topics.Difference, error) {
	client, err := a.NewKafkaClient()
	if err != nil {
		return nil, err
	}
	defer client.Close()
	layout := a.newTopicLayout()
	eventDifferences, err := topics.Compare(ctx, client, layout.Events.Spec, layout.Events.Names...)
	if err != nil {
		return nil, err
	}
	deadLetterDifferences, err := topics.Compare(ctx, client, layout.DeadLetters.Spec, layout.DeadLetters.Names...)
	return append(eventDifferences, deadLetterDifferences...), err
}

func (a *App) newTopicLayout() topics.Layout {
	events := topics.Spec{Partitions: a.Config.TopicPartitions, Replicas: a.Config.TopicReplicas, Retention: a.Config.TopicRetention}
	deadLetters := events
	deadLetters.Partitions, deadLetters.BatchBytes = 1, topics.DeadLetterBatchBytes
	return topics.Layout{
		Events:      topics.Group{Spec: events, Names: a.Catalog.TopicNames(a.Config.TopicPrefix)},
		DeadLetters: topics.Group{Spec: deadLetters, Names: a.listDeadLetterTopics()},
		Revocations: topics.Group{Spec: topics.Spec{Partitions: 1, Replicas: events.Replicas, Retention: topics.Forever}, Names: []string{a.Revocations.Topic}},
	}
}

func (a *App) listDeadLetterTopics() (names []string) {
	for _, runner := range a.Runners {
		names = append(names, runner.DeadLetterTopic())
	}
	return names
}

// OpenOutbox checks that the database is set up for this configuration, and returns its writer.
func (a *App) OpenOutbox(ctx context.Context) (outbox.Writer, error) {
	return a.newRequirements().OpenOutbox(ctx, a.Pool)
}
