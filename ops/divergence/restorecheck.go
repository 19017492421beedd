package divergence

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	// checkpointInterval bounds how much of the topics a comparison reads after a restart.
	checkpointInterval = 3 * time.Second
	// RecheckDuration is how long after a comparison every new record is still looked up. A relay that read its batch
	// from the replaced primary may deliver it late; its own timeouts are far shorter.
	RecheckDuration = 2 * time.Minute
	// uncheckpointedLookback is how much older than a published row a later row can be. It applies until there are checkpoints.
	uncheckpointedLookback = 2 * time.Minute
	// commitVisibilityDelay allows for Debezium, which reads a commit from the log before queries can see it.
	commitVisibilityDelay = time.Second
)

// CheckPublishing returns [processors.ErrDiverged] if Kafka and the database do not share a history. After a restart of
// Postgres, a failover or a restore, it first looks in Kafka for events that the database lacks.
func (d *Detector) CheckPublishing(ctx context.Context) error {
	isChecked, err := outbox.LoadIsRestoreChecked(ctx, d.Pool)
	if err != nil {
		return err
	}
	if isChecked {
		_, err := d.checkTopicIDs(ctx)
		return err
	}
	if err := d.compareWithKafka(ctx); err != nil { // includes checkTopicIDs
		return err
	}
	return d.checkStoredDivergence(ctx) // another process may have stored one during the comparison
}

// DetectRestore stores any divergence that a restore has caused, so that a status report shows it while no relay is running.
func (d *Detector) DetectRestore(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, ops.KafkaProbeTimeout)
	defer cancel()
	if isChecked, err := outbox.LoadIsRestoreChecked(ctx, d.Pool); err == nil && !isChecked {
		_ = d.compareWithKafka(ctx)
	}
}

// MonitorHistory advances the checkpoints until ctx ends. It logs errors at debug level only, because the relay reports them.
func (d *Detector) MonitorHistory(ctx context.Context) {
	for ctx.Err() == nil {
		if err := d.compareWithKafka(ctx); err != nil && ctx.Err() == nil {
			d.Logger.Debug("cannot compare the outbox with Kafka", "error", err)
		}
		_ = backoff.Sleep(ctx, checkpointInterval)
	}
}

func (d *Detector) checkStoredDivergence(ctx context.Context) error {
	reason, err := store.LoadDivergence(ctx, d.Pool, d.ProcessorNames())
	if err != nil || reason == "" {
		return err
	}
	return processors.NewDivergenceError(reason)
}

// checkTopicIDs returns Kafka's topic ids. It fails if a divergence is stored, or if a topic is missing or was recreated.
func (d *Detector) checkTopicIDs(ctx context.Context) (map[string]schemas.ID, error) {
	if err := d.checkStoredDivergence(ctx); err != nil {
		return nil, err
	}
	ids, err := d.ReadTopicIDs(ctx)
	if err != nil {
		return nil, err
	}
	replaced, err := d.findReplacedTopics(ctx, ids)
	if len(replaced) > 0 {
		return nil, processors.NewDivergenceError(replaced[0] + " is missing or was recreated, or this is another cluster")
	}
	return ids, err
}

func (d *Detector) compareWithKafka(ctx context.Context) error {
	if err := d.comparisonLock.Acquire(ctx, 1); err != nil {
		return err
	}
	defer d.comparisonLock.Release(1)
	ids, err := d.checkTopicIDs(ctx)
	if err != nil {
		return err
	}
	// Reading the checkpoints first ensures that another process cannot have advanced them past the end offsets read below.
	check, err := outbox.ReadRestoreCheck(ctx, d.Pool)
	if err != nil {
		return err
	}
	if err := d.checkGroups(ctx); err != nil {
		return err
	}
	retained, err := d.ListRetainedRanges(ctx, d.EventTopics()...)
	if err != nil {
		return err
	}
	ends := GetEndCheckpoints(retained)
	truncated, expired := compareCheckpoints(check.Checkpoints, retained)
	switch {
	// A former leader can briefly report a stale end offset, so end offsets decide only if the broker has no topic ids.
	case len(truncated) > 0 && ids[truncated[0]].IsZero():
		return d.haltAll(ctx, truncated[0]+" ends before records that were published to it: it was recreated, or this is another cluster")
	case len(expired) > 0 && !check.IsChecked:
		return d.haltAll(ctx, "Postgres was restarted or restored, and "+expired[0]+" no longer holds the records that followed its last checkpoint")
	case !check.IsChecked || check.IsRecheckDue:
		if err := d.checkForLostRecords(ctx, check, retained); err != nil {
			return err
		}
	case !slices.ContainsFunc(ends, func(end outbox.Checkpoint) bool { return !slices.Contains(check.Checkpoints, end) }):
		return nil
	}
	return postgres.Transact(ctx, d.Pool, func(tx *postgres.Tx) error {
		outbox.AdvanceCheckpoints(tx, ends)
		if err := check.ConfirmInstance(ctx, tx); err != nil {
			return err
		}
		if !check.IsChecked {
			outbox.MarkChecked(tx, RecheckDuration)
		} else if !check.IsRecheckDue {
			producers.DeletePreviousStates(tx)
		}
		return nil
	})
}

// checkGroups detects a group that is ahead of the database while none of its members runs.
// It ignores other errors, so that publishing does not depend on access to the groups.
func (d *Detector) checkGroups(ctx context.Context) error {
	client, err := d.Kafka()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	for _, runner := range d.Runners {
		if err := runner.Offsets.CheckDivergence(ctx, client); errors.Is(err, processors.ErrDiverged) {
			return err
		}
	}
	return nil
}

func (d *Detector) checkForLostRecords(ctx context.Context, check outbox.RestoreCheck, retained []ops.OffsetRange) error {
	ranges, err := d.FindUncheckedRanges(ctx, retained, check.Checkpoints, check.LastPublishedAt.Add(-uncheckpointedLookback))
	if err != nil {
		return err
	}
	return d.ScanLostRecords(ctx, ranges, new(action.Progress), func(lost, _ []LostRecord) error {
		if len(lost) == 0 {
			return nil
		}
		if err := backoff.Sleep(ctx, commitVisibilityDelay); err != nil {
			return err
		}
		lost, _, err := d.findLostRecords(ctx, column.Extract(lost, func(l *LostRecord) *kgo.Record { return l.record }))
		if err != nil || len(lost) == 0 {
			return err
		}
		return d.haltAll(ctx, fmt.Sprintf("%s holds event %s, which the database lacks: Postgres was restored, or a failover lost commits", lost[0].Topic, lost[0].EventID))
	})
}

// haltAll stops the relay and every processor until a recovery, and returns the divergence.
func (d *Detector) haltAll(ctx context.Context, reason string) error {
	err := postgres.Transact(ctx, d.Pool, func(tx *postgres.Tx) error {
		outbox.MarkUnchecked(tx)
		store.QueueMarkDiverged(tx, d.ProcessorNames(), reason)
		return nil
	})
	return errors.Join(processors.NewDivergenceError(reason), err)
}

// FindUncheckedRanges returns the offsets after each partition's checkpoint or, if it has none, after since.
func (d *Detector) FindUncheckedRanges(ctx context.Context, retained []ops.OffsetRange, checkpoints []outbox.Checkpoint, since time.Time) ([]ops.OffsetRange, error) {
	if len(retained) == 0 {
		return nil, nil
	}
	starts, err := d.LocatePosition(ctx, "from", ops.Position{Time: since}, slices.Collect(maps.Keys(ops.CountPartitions(retained))), retained)
	if err != nil {
		return nil, err
	}
	for _, checkpoint := range checkpoints {
		starts[ops.TopicPartition{Topic: checkpoint.Topic, Partition: checkpoint.Partition}] = checkpoint.NextOffset
	}
	return column.Extract(retained, func(offsetRange *ops.OffsetRange) ops.OffsetRange {
		return ops.OffsetRange{Topic: offsetRange.Topic, Partition: offsetRange.Partition, From: min(max(offsetRange.From, starts[offsetRange.TopicPartition()]), offsetRange.To), To: offsetRange.To}
	}), nil
}

// GetEndCheckpoints returns a checkpoint at the end of each range.
func GetEndCheckpoints(retained []ops.OffsetRange) []outbox.Checkpoint {
	return column.Extract(retained, func(offsetRange *ops.OffsetRange) outbox.Checkpoint {
		return outbox.Checkpoint{Topic: offsetRange.Topic, Partition: offsetRange.Partition, NextOffset: offsetRange.To}
	})
}
