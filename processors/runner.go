package processors

import (
	"context"
	"slices"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Runner consumes one processor's topics. Any number of runners may run the same processor, in one process or in many.
// Its fields work whether or not [Runner.Run] is running, here or elsewhere.
type Runner struct {
	Applier     *Applier
	Controller  *Controller
	DeadLetters *DeadLetterQueue
	Eraser      *Eraser
	Migrator    *Migrator
	Offsets     *OffsetChecker
	Rebuilder   *Rebuilder

	instance *instance
	consumer *consumer
}

// New validates processor and config. It opens no connection.
func New(processor Processor, config Config) (*Runner, error) {
	shared, err := newInstance(processor, config)
	if err != nil {
		return nil, err
	}
	executor, eraser := &executor{instance: shared, emitter: emitter{instance: shared}}, &Eraser{shared}
	applier := &Applier{instance: shared, executor: executor, eraser: eraser, decoder: schemas.NewDecoder(shared.config.Catalog, config.Schemas)}
	deadLetters, offsets := &DeadLetterQueue{shared}, &OffsetChecker{shared}
	return &Runner{
		Applier:     applier,
		Controller:  &Controller{shared},
		DeadLetters: deadLetters,
		Eraser:      eraser,
		Migrator:    &Migrator{shared},
		Offsets:     offsets,
		Rebuilder:   &Rebuilder{instance: shared, executor: executor, eraser: eraser},
		instance:    shared,
		consumer:    &consumer{instance: shared, applier: applier, deadLetters: deadLetters, offsets: offsets},
	}, nil
}

// Run sets up processor, and consumes until ctx ends.
func Run(ctx context.Context, processor Processor, config Config) error {
	runner, err := New(processor, config)
	if err != nil {
		return err
	}
	if err := runner.Setup(ctx); err != nil {
		return err
	}
	runner.Run(ctx)
	return nil
}

// Setup migrates, raises lagging sequences, and creates the dead-letter topic. It is idempotent.
func (r *Runner) Setup(ctx context.Context) error {
	if err := r.Migrator.Migrate(ctx); err != nil {
		return err
	}
	if err := postgres.RepairSequences(ctx, r.instance.config.DB); err != nil {
		return err
	}
	return r.DeadLetters.ensureTopic(ctx)
}

// Run consumes until ctx ends, and then finishes the in-flight batch. After any error it leaves the group, reports the
// error, backs off, and resumes from the committed offsets.
func (r *Runner) Run(ctx context.Context) { r.consumer.consumeWithRetry(ctx) }

// Processor returns the processor that was passed to [New].
func (r *Runner) Processor() Processor { return r.instance.processor }

// Group returns the name of the consumer group.
func (r *Runner) Group() string { return r.instance.group }

// Topics returns the full names of the topics that the processor reads.
func (r *Runner) Topics() []string { return slices.Clone(r.instance.topicNames) }

// DeadLetterTopic returns the full name of the topic that dead letters are copied to.
func (r *Runner) DeadLetterTopic() string { return r.instance.deadLetterTopic }
