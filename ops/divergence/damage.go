package divergence

import (
	"context"
	"maps"
	"slices"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// DamageReport describes how the topics differ from the database's record of them.
type DamageReport struct {
	Check    outbox.RestoreCheck
	TopicIDs map[string]schemas.ID
	Retained []ops.OffsetRange
	// ReplacedTopics are missing, recreated or truncated, so their stored offsets are invalid.
	ReplacedTopics []string
	// DamagedTopics are ReplacedTopics, and those in which retention has deleted records that the database still needs.
	DamagedTopics []string
	// MayLackLaterRecords means that, if the database was restored, Kafka may lack some records that followed the backup.
	MayLackLaterRecords bool
	// IsRestored means that the database is known to be restored, even if Kafka holds no event that it lacks.
	IsRestored bool
}

// AssessDamage compares the topics, whose current ids are topicIDs, with the checkpoints and the processors' positions. It changes nothing.
func (d *Detector) AssessDamage(ctx context.Context, topicIDs map[string]schemas.ID) (report DamageReport, err error) {
	report.TopicIDs = topicIDs
	if report.Check, err = outbox.ReadRestoreCheck(ctx, d.Pool); err != nil {
		return report, err
	}
	positions, replacedByPosition, err := d.readPositions(ctx, topicIDs)
	if err != nil {
		return report, err
	}
	replacedByID, err := d.findReplacedTopics(ctx, topicIDs)
	if err != nil {
		return report, err
	}
	if len(topicIDs) > 0 { // an empty list would request every topic
		if report.Retained, err = d.ListRetainedRanges(ctx, slices.Collect(maps.Keys(topicIDs))...); err != nil {
			return report, err
		}
	}
	truncated, expiredUnchecked := compareCheckpoints(report.Check.Checkpoints, report.Retained)
	truncatedAfterReading, expiredUnread := compareCheckpoints(positions, report.Retained)
	report.ReplacedTopics = mergeSorted(replacedByID, replacedByPosition, truncated, truncatedAfterReading)
	expiredUnchecked = slices.DeleteFunc(expiredUnchecked, func(topic string) bool {
		return report.Check.IsChecked || slices.Contains(report.ReplacedTopics, topic)
	})
	report.DamagedTopics = mergeSorted(report.ReplacedTopics, expiredUnread, expiredUnchecked)
	// Checkpoints, if there are any, show the database's progress more exactly than a processor's position.
	report.MayLackLaterRecords = len(report.ReplacedTopics)+len(expiredUnchecked) > 0 || len(expiredUnread) > 0 && len(report.ListValidCheckpoints()) == 0
	report.IsRestored = report.Check.IsCopy || len(expiredUnchecked) > 0
	return report, nil
}

// ListValidCheckpoints omits the checkpoints of replaced topics. It returns none if Postgres shows no sign of a restore,
// because they may then have advanced past lost events.
func (r DamageReport) ListValidCheckpoints() []outbox.Checkpoint {
	return slices.DeleteFunc(slices.Clone(r.Check.Checkpoints), func(checkpoint outbox.Checkpoint) bool {
		return r.Check.IsChecked || slices.Contains(r.ReplacedTopics, checkpoint.Topic)
	})
}

func mergeSorted(lists ...[]string) []string {
	return append([]string{}, slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))...)
}

// compareCheckpoints returns the topics that end before a checkpoint, and those that start after one.
func compareCheckpoints(checkpoints []outbox.Checkpoint, retained []ops.OffsetRange) (truncated, expired []string) {
	ranges := map[ops.TopicPartition]ops.OffsetRange{}
	for _, offsetRange := range retained {
		ranges[offsetRange.TopicPartition()] = offsetRange
	}
	for _, checkpoint := range checkpoints {
		offsetRange := ranges[ops.TopicPartition{Topic: checkpoint.Topic, Partition: checkpoint.Partition}]
		if checkpoint.NextOffset > offsetRange.To {
			truncated = append(truncated, checkpoint.Topic)
		} else if checkpoint.NextOffset < offsetRange.From {
			expired = append(expired, checkpoint.Topic)
		}
	}
	return truncated, expired
}

// findReplacedTopics returns, sorted, the topics that have a stored id and are missing from topicIDs or have another id there.
func (d *Detector) findReplacedTopics(ctx context.Context, topicIDs map[string]schemas.ID) ([]string, error) {
	storedIDs, err := outbox.LoadTopicIDs(ctx, d.Pool)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(storedIDs)), func(name string) bool {
		id, exists := topicIDs[name]
		return exists && !topics.IDsDiffer(id, storedIDs[name])
	}), nil
}

// readPositions returns every processor's positions, and the topics that were replaced after a processor read them.
func (d *Detector) readPositions(ctx context.Context, topicIDs map[string]schemas.ID) (positions []outbox.Checkpoint, replaced []string, err error) {
	stored, err := store.ListPositions(ctx, d.Pool, d.ProcessorNames())
	for _, position := range stored {
		positions = append(positions, outbox.Checkpoint{Topic: position.Topic, Partition: position.Number, NextOffset: position.NextOffset})
		if position.IsReplaced || topics.IDsDiffer(topicIDs[position.Topic], position.TopicID) {
			replaced = append(replaced, position.Topic)
		}
	}
	return positions, replaced, err
}
