package relay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	// unmatchedRetryPeriod is how long a record that matches no pending row is retried. Debezium reads a commit from the WAL
	// before queries can see it, and long before if Postgres is waiting for a synchronous standby.
	unmatchedRetryPeriod = 30 * time.Second
	// maxTimestampSkew allows for rows whose times are not in the order of their ids, and for topics that use the broker's clock.
	maxTimestampSkew = time.Minute
)

// observedRecord is the evidence that Kafka holds an event.
type observedRecord struct {
	eventID           schemas.ID
	timestamp, readAt time.Time
}

// deliveryObserver is a session in which another program publishes, and the relay only confirms what arrives.
// It stores no offsets: each session starts at the first record that could belong to a pending row.
type deliveryObserver struct {
	*leaderSession
	assignedPartitions kadm.Offsets
	unmatchedRecords   []observedRecord
	// refreshedAt is when unmatchedRecords were last retried, and the partitions listed.
	refreshedAt time.Time
}

func (r *Relay) runObserverSession(ctx context.Context) error {
	client, err := kgo.NewClient(slices.Concat(r.Kafka, []kgo.Opt{
		kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{}),
		kgo.ConsumeResetOffset(kgo.NewOffset().AtStart()),
		kgo.FetchIsolationLevel(kgo.ReadCommitted()), // Connect may write in transactions
		kgo.FetchMaxBytes(1 << 20),
		kgo.FetchMaxWait(leaseRenewInterval),
	})...)
	if err != nil {
		return err
	}
	defer client.Close()
	o := &deliveryObserver{leaderSession: &leaderSession{Relay: r, client: client}}
	for err = o.assignPartitions(ctx); err == nil; {
		err = o.processRecords(ctx)
	}
	return err
}

func (o *deliveryObserver) assignPartitions(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	// A row that the query below misses commits, and so is published, after these end offsets.
	admin := kadm.NewClient(o.client)
	endOffsets, err := admin.ListCommittedOffsets(ctx, o.ObservedTopics...)
	if err = errors.Join(err, endOffsets.Error()); err != nil {
		return fmt.Errorf("list the end offsets of the topics: %w", err)
	}
	oldest, err := outbox.FindOldestPendingTime(ctx, o.DB, maxBatchRows)
	if err != nil {
		return fmt.Errorf("find the oldest pending row: %w", err)
	}
	firstOffsets, err := admin.ListOffsetsAfterMilli(ctx, oldest.Add(-maxTimestampSkew).UnixMilli(), o.ObservedTopics...)
	if err = errors.Join(err, firstOffsets.Error()); err != nil {
		return fmt.Errorf("list the start offsets for the topics: %w", err)
	}
	startOffsets := kadm.Offsets{}
	endOffsets.Each(func(end kadm.ListedOffset) {
		startOffsets.AddOffset(end.Topic, end.Partition, min(end.Offset, firstOffsets[end.Topic][end.Partition].Offset), -1)
	})
	o.assignedPartitions = startOffsets
	o.client.AddConsumePartitions(startOffsets.KOffsets())
	return nil
}

// assignNewPartitions consumes the partitions that were added during this session, from their start.
func (o *deliveryObserver) assignNewPartitions(ctx context.Context) error {
	details, err := kadm.NewClient(o.client).ListTopics(ctx, o.ObservedTopics...)
	if err != nil {
		return fmt.Errorf("list the topics' partitions: %w", err)
	}
	details.EachPartition(func(p kadm.PartitionDetail) {
		if _, isAssigned := o.assignedPartitions.Lookup(p.Topic, p.Partition); !isAssigned {
			o.assignedPartitions.AddOffset(p.Topic, p.Partition, 0, -1)
			o.client.AddConsumePartitions(map[string]map[int32]kgo.Offset{p.Topic: {p.Partition: kgo.NewOffset().AtStart()}})
		}
	})
	return nil
}

func (o *deliveryObserver) processRecords(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if err := o.lease.acquireOrRenew(ctx); err != nil {
		return err
	}
	records, err := o.pollRecords(ctx)
	if err != nil {
		return err
	}
	if time.Since(o.refreshedAt) > time.Second {
		records = append(records, slices.DeleteFunc(o.unmatchedRecords, func(r observedRecord) bool { return time.Since(r.readAt) > unmatchedRetryPeriod })...)
		o.unmatchedRecords, o.refreshedAt = nil, time.Now()
		if err := o.assignNewPartitions(ctx); err != nil {
			return err
		}
	}
	if err := o.runChecks(ctx); err != nil {
		return err
	}
	if err := o.confirmRecords(ctx, records); err != nil {
		return fmt.Errorf("confirm outbox rows: %w", err)
	}
	o.clearError(ctx)
	return nil
}

func (o *deliveryObserver) pollRecords(ctx context.Context) (records []observedRecord, err error) {
	ctx, cancel := context.WithTimeout(ctx, leaseRenewInterval)
	defer cancel()
	fetches := o.client.PollRecords(ctx, maxBatchRows)
	if err := fetches.Err(); err != nil && !errors.Is(err, ctx.Err()) {
		return nil, fmt.Errorf("read the topics: %w", err)
	}
	now := time.Now()
	for record := range fetches.RecordsAll() {
		r := observedRecord{timestamp: record.Timestamp.UTC(), readAt: now}
		if slices.ContainsFunc(record.Headers, func(h kgo.RecordHeader) bool { return h.Key == "id" && r.eventID.UnmarshalText(h.Value) == nil }) {
			records = append(records, r)
		}
	}
	return records, nil
}

func (o *deliveryObserver) confirmRecords(ctx context.Context, records []observedRecord) error {
	if len(records) == 0 {
		return nil
	}
	confirmedIDs, err := outbox.DeletePendingByRecord(ctx, o.DB,
		column.Extract(records, func(r *observedRecord) [16]byte { return r.eventID }),
		column.Extract(records, func(r *observedRecord) time.Time { return r.timestamp }))
	if err != nil {
		return err
	}
	o.publishedCount.Add(float64(len(confirmedIDs)))
	// Only a recent record can be ahead of its commit, which keeps this list short when old ones are read again.
	o.unmatchedRecords = append(o.unmatchedRecords, slices.DeleteFunc(records, func(r observedRecord) bool {
		return confirmedIDs[r.eventID] || r.readAt.Sub(r.timestamp) > unmatchedRetryPeriod
	})...)
	return nil
}
