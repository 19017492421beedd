package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// batchBarrierLock is the key of an advisory lock for the consumer $1. Each batch holds it in shared mode, so acquiring
// it exclusively waits for in-flight batches.
const batchBarrierLock = `hashtextextended('processing.' || $1, 0)`

// Fence holds the values that decide whether a group member may commit a batch.
type Fence struct {
	// Divergence describes how Kafka and the database disagree. It is empty if they agree.
	Divergence string
	// Epoch is incremented by each pause, suspension and halt. A member that joined in an earlier epoch must not commit.
	Epoch int64
	// ServerStartedAt identifies the Postgres server. It changes on a restart or a failover.
	ServerStartedAt time.Time
}

// ConsumerState is what a group member checks before each batch.
type ConsumerState struct {
	Fence
	// IsPaused is also true during a suspension.
	IsPaused bool
	// DeadLetterAllFailures is true for the duration that was passed to [ResumeConsumer].
	DeadLetterAllFailures bool
	// NextOffset is the position of the requested partition, and NextOffsetSum the sum over all partitions.
	// Each is 0 if no position is stored.
	NextOffset, NextOffsetSum int64
}

// RegisterConsumer inserts the consumer's row, unless it exists.
func RegisterConsumer(ctx context.Context, pool *pgxpool.Pool, consumer string) error {
	_, err := postgres.Exec(ctx, pool, `insert into processing.consumers (name) values ($1) on conflict do nothing`, consumer)
	return err
}

// LoadConsumerState reads the consumer's state and its position in partition, in one statement.
func LoadConsumerState(ctx context.Context, pool *pgxpool.Pool, consumer string, partition Partition) (ConsumerState, error) {
	var state ConsumerState
	err := pool.QueryRow(ctx, `
		select paused or suspended_until > now(), diverged, epoch, isolate_until > now(), coalesce(stored, 0), coalesce(total, 0),
			pg_postmaster_start_time()
		from processing.consumers, (
			select max(next_offset) filter (where topic = $2 and partition = $3), sum(next_offset)::bigint
			from processing.positions where consumer = $1
		) positions (stored, total) where name = $1`, consumer, partition.Topic, partition.Number,
	).Scan(&state.IsPaused, &state.Divergence, &state.Epoch, &state.DeadLetterAllFailures, &state.NextOffset, &state.NextOffsetSum, &state.ServerStartedAt)
	if err != nil {
		return state, fmt.Errorf("read the state of processor %s: %w", consumer, err)
	}
	return state, nil
}

// QueueBatchLock acquires the batch barrier lock in shared mode, and then passes the fence to check, whose error fails
// the flush. In that order, a batch either sees a new epoch or is waited for by the call that incremented it.
func QueueBatchLock(db postgres.Pipeline, consumer string, check func(Fence) error) {
	db.Queue(`select pg_advisory_xact_lock_shared(`+batchBarrierLock+`)`, consumer)
	db.Queue(`select diverged, epoch, pg_postmaster_start_time() from processing.consumers where name = $1`, consumer).QueryRow(func(row pgx.Row) error {
		var fence Fence
		if err := row.Scan(&fence.Divergence, &fence.Epoch, &fence.ServerStartedAt); err != nil {
			return fmt.Errorf("read the state of processor %s: %w", consumer, err)
		}
		return check(fence)
	})
}

// QueueReconcileLock acquires an advisory lock that serializes the consumer's reconciliations. It does not block batches.
func QueueReconcileLock(db postgres.Pipeline, consumer string) {
	db.Queue(`select pg_advisory_xact_lock(hashtext('processing.reconcile'), hashtext($1))`, consumer)
}

// PauseConsumer pauses the consumer until [ResumeConsumer], and waits for its in-flight batches.
func PauseConsumer(ctx context.Context, pool *pgxpool.Pool, consumer string) error {
	return fenceMembers(ctx, pool, consumer, `paused = $2`, true)
}

// ResumeConsumer ends a pause, and sets [ConsumerState.DeadLetterAllFailures] for deadLetterAllDuration.
func ResumeConsumer(ctx context.Context, pool *pgxpool.Pool, consumer string, deadLetterAllDuration time.Duration) error {
	_, err := postgres.Exec(ctx, pool, `
		update processing.consumers set paused = false, isolate_until = now() + $2 where name = $1`, consumer, deadLetterAllDuration)
	return err
}

// SuspendConsumer pauses the consumer for duration, and waits for its in-flight batches.
func SuspendConsumer(ctx context.Context, pool *pgxpool.Pool, consumer string, duration time.Duration) error {
	return fenceMembers(ctx, pool, consumer, `suspended_until = now() + $2`, duration)
}

// HaltConsumer stores reason as the consumer's divergence, and waits for its in-flight batches.
func HaltConsumer(ctx context.Context, pool *pgxpool.Pool, consumer, reason string) error {
	return fenceMembers(ctx, pool, consumer, `diverged = $2`, reason)
}

// fenceMembers increments the epoch together with assignment, whose $2 is value, and then waits for in-flight batches.
func fenceMembers(ctx context.Context, pool *pgxpool.Pool, consumer, assignment string, value any) error {
	_, err := postgres.Exec(ctx, pool, `update processing.consumers set epoch = epoch + 1, `+assignment+` where name = $1`, consumer, value)
	if err != nil {
		return err
	}
	_, err = postgres.Exec(ctx, pool, `select pg_advisory_xact_lock(`+batchBarrierLock+`)`, consumer)
	return err
}

// SaveDivergence stores reason as the consumer's divergence. Unlike [HaltConsumer], it does not wait for batches.
func SaveDivergence(ctx context.Context, pool *pgxpool.Pool, consumer, reason string) error {
	_, err := postgres.Exec(ctx, pool, `update processing.consumers set diverged = $2 where name = $1`, consumer, reason)
	return err
}

// SaveLastError stores a member's last error and the current time, for status reports. An empty message clears it.
func SaveLastError(ctx context.Context, pool *pgxpool.Pool, consumer, message string) error {
	_, err := postgres.Exec(ctx, pool, `update processing.consumers set trouble = $2, trouble_at = now() where name = $1`, consumer, message)
	return err
}
