package recovery

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// haltAndCreateTopics halts the relay and the processors, creates the missing topics, and returns the event topics' ids.
func (r *recoveryRun) haltAndCreateTopics(ctx context.Context, topicIDs map[string]schemas.ID) (_ map[string]schemas.ID, err error) {
	if err := postgres.RepairSequences(ctx, r.Pool); err != nil {
		return nil, err
	}
	if r.writer, err = outbox.Open(ctx, r.Pool, r.Catalog); err != nil {
		return nil, err
	}
	for _, runner := range r.Runners {
		if err := runner.Controller.Halt(ctx, "a recovery has started and has not finished"); err != nil {
			return nil, err
		}
	}
	// Without topic ids, a recreated topic looks like the lost one. An unreachable checkpoint marks it as replaced, even if this run is killed.
	var unreachable []outbox.Checkpoint
	for _, topic := range r.EventTopics() {
		if _, exists := topicIDs[topic]; !exists {
			unreachable = append(unreachable, outbox.Checkpoint{Topic: topic, NextOffset: math.MaxInt64})
		}
	}
	if err := postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error { outbox.AdvanceCheckpoints(tx, unreachable); return nil }); err != nil {
		return nil, err
	}
	client, err := r.NewKafkaClient()
	if err != nil {
		return nil, err
	}
	defer client.Close()
	if topicIDs, err = r.TopicLayout.Ensure(ctx, client); err != nil {
		return nil, err
	}
	return topicIDs, r.waitForTopics(ctx)
}

// waitForTopics waits until every partition has a leader. The client caches that a topic was missing, so its metadata is purged.
func (r *Recoverer) waitForTopics(ctx context.Context) error {
	client, err := r.Kafka()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, ops.KafkaTimeout)
	defer cancel()
	for retryBackoff := (backoff.Backoff{Min: 10 * time.Millisecond, Max: time.Second}); ; {
		client.PurgeTopicsFromClient(r.Topics()...)
		if _, err := r.ListRetainedRanges(ctx, r.EventTopics()...); !kerr.IsRetriable(err) || retryBackoff.Wait(ctx) != nil {
			return err
		}
	}
}

// resumePipeline resets each group to its stored positions, and then releases the relay and the processors in one transaction.
func (r *recoveryRun) resumePipeline(ctx context.Context) error {
	for _, runner := range r.Runners {
		if err := r.resetGroupOffsets(ctx, runner); err != nil {
			return err
		}
	}
	return postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error {
		if err := r.damage.Check.ConfirmInstance(ctx, tx); err != nil {
			return err
		}
		outbox.DeleteCheckpoints(tx, r.damage.ReplacedTopics)
		outbox.AdvanceCheckpoints(tx, divergence.GetEndCheckpoints(r.damage.Retained))
		outbox.DeleteLostRecords(tx)
		outbox.MarkChecked(tx, divergence.RecheckDuration)
		producers.DeletePreviousStates(tx)
		// Other teams' processors in this database are released too. They start a replaced topic from its beginning.
		store.QueueDeletePositions(tx, r.ProcessorNames(), r.damage.DamagedTopics, r.damage.ReplacedTopics)
		store.QueueClearDivergences(tx, r.ProcessorNames())
		outbox.ReplaceTopicIDs(tx, r.damage.TopicIDs)
		outbox.ClearRelayError(tx)
		tx.AfterCommit(outbox.NotifySQL)
		return nil
	})
}

// resetGroupOffsets moves a group to its stored positions, and to the start of each damaged topic.
func (r *recoveryRun) resetGroupOffsets(ctx context.Context, runner *processors.Runner) error {
	positions, err := store.ListPositions(ctx, r.Pool, []string{runner.Processor().Name})
	if err != nil {
		return err
	}
	nextOffsets := map[ops.TopicPartition]int64{}
	for _, position := range positions {
		if !slices.Contains(r.damage.DamagedTopics, position.Topic) {
			nextOffsets[ops.TopicPartition{Topic: position.Topic, Partition: position.Number}] = position.NextOffset
		}
	}
	var moves []groups.OffsetMove
	for _, offsetRange := range r.damage.Retained {
		if slices.Contains(runner.Topics(), offsetRange.Topic) {
			moves = append(moves, groups.OffsetMove{Topic: offsetRange.Topic, Partition: offsetRange.Partition, To: max(offsetRange.From, nextOffsets[offsetRange.TopicPartition()])})
		}
	}
	return r.Groups.MoveGroup(ctx, runner.Group(), moves)
}
