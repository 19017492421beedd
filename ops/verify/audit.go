package verify

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// audit is one run of [Verifier.Verify].
//
// The system keeps running, so each claim is read before the evidence for it: which rows count as published, then
// each group's committed offsets, then the topics' end offsets, and last the processed events. An event that is claimed
// and not found is therefore missing, not late.
type audit struct {
	*Verifier
	report        Verification
	missingRanges missingRanges
	startedAt     time.Time
	// unmatchedRows holds the rows that no record has matched yet. An event's first record removes all of its rows.
	unmatchedRows, pendingRows, alteredRows rowSet
	oldestRowTime                           time.Time
	repairTimes                             repairTimes
	// subscribers holds the processors that read each topic, and committedOffsets each processor's group offsets.
	subscribers      map[string][]string
	committedOffsets map[string]kadm.OffsetResponses
	partitions       map[ops.TopicPartition]*auditedPartition
	partitionCounts  map[string]int
	decoder          independentDecoder
}

type auditedPartition struct {
	ops.OffsetRange
	// isTruncated is true if retention has deleted records that may be newer than the outbox's oldest row.
	isTruncated bool
	// firstRecordTime is zero until a record has been read.
	firstRecordTime time.Time
	// lastSettledRowID is the highest id of a row that was found in this partition and is older than overtakenAge.
	lastSettledRowID int64
}

func (v *Verifier) runAudit(ctx context.Context, progress *action.Progress) (Verification, error) {
	a := &audit{
		Verifier: v, missingRanges: missingRanges{}, startedAt: time.Now(), oldestRowTime: time.Now(),
		unmatchedRows: rowSet{}, pendingRows: rowSet{}, alteredRows: rowSet{},
		subscribers: map[string][]string{}, committedOffsets: map[string]kadm.OffsetResponses{},
		partitions: map[ops.TopicPartition]*auditedPartition{}, decoder: independentDecoder{},
	}
	scanTopics := func(ctx context.Context) error { return a.scanTopics(ctx, progress) }
	for _, step := range []func(context.Context) error{
		a.loadRows, a.loadCommittedOffsets, a.loadRepairTimes, scanTopics, a.classifyUnmatchedRows, a.findExpiredUnread,
	} {
		if err := step(ctx); err != nil {
			return Verification{}, err
		}
	}
	report := a.report
	report.Events = report.InKafka + report.InFlight + report.Expired + report.Repaired + report.Lost
	report.MissingRanges, report.MissingRangeCount = a.missingRanges.listSorted(v.System, a.subscribers), len(a.missingRanges)
	return report, nil
}

func (a *audit) loadRows(ctx context.Context) error {
	return outbox.ForEachRowID(ctx, a.Pool, func(id int64, createdAt time.Time, isPending bool) {
		a.unmatchedRows.add(id)
		if isPending {
			a.pendingRows.add(id)
		}
		if createdAt.Before(a.oldestRowTime) {
			a.oldestRowTime = createdAt
		}
	})
}

func (a *audit) loadCommittedOffsets(ctx context.Context) error {
	client, err := a.Kafka()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, ops.KafkaTimeout)
	defer cancel()
	for _, runner := range a.Runners {
		name := runner.Processor().Name
		offsets, err := kadm.NewClient(client).FetchOffsets(ctx, runner.Group())
		if err != nil && !errors.Is(err, kerr.GroupIDNotFound) {
			return fmt.Errorf("fetch the offsets of group %s from Kafka: %w", runner.Group(), err)
		}
		a.committedOffsets[name], err = runner.Offsets.FillExpired(ctx, offsets)
		if err != nil {
			return err
		}
		a.report.Processors = append(a.report.Processors, ProcessingCounts{Name: name})
		for _, topic := range runner.Topics() {
			a.subscribers[topic] = append(a.subscribers[topic], name)
		}
	}
	return nil
}

// scanTopics checks every record that may belong to a retained row.
func (a *audit) scanTopics(ctx context.Context, progress *action.Progress) error {
	// The extra hour allows for a broker that timestamps records by its own clock.
	scanRange, err := a.ResolveRange(ctx, a.EventTopics(), ops.Position{Time: a.oldestRowTime.Add(-time.Hour)}, ops.Position{End: true}, "")
	if err != nil {
		return err
	}
	a.partitionCounts = ops.CountPartitions(scanRange.Retained)
	for _, offsets := range scanRange.Retained {
		a.partitions[offsets.TopicPartition()] = &auditedPartition{OffsetRange: offsets}
	}
	for _, deleted := range scanRange.Expired {
		a.partitions[deleted.TopicPartition()].isTruncated = true
	}
	progress.Total.Store(scanRange.Size())
	return a.Scan(ctx, scanRange.Retained, func(records []*kgo.Record) error {
		defer progress.Done.Add(int64(len(records)))
		return a.checkRecords(ctx, records)
	})
}
