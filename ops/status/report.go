package status

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/doctor"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

const (
	// errorTTL is how long the last error of a group member or a relay is reported. One that is still failing stores it again sooner.
	errorTTL = 90 * time.Second
	// maxListLength bounds each list in a report.
	maxListLength = 20
)

// Report returns the status of the whole system. It fails only if Postgres does.
// If Kafka is unreachable, it sets KafkaError and returns the rest.
func (r *Reporter) Report(ctx context.Context) (SystemStatus, error) {
	status := SystemStatus{At: time.Now(), Topics: []TopicStatus{}}
	var kafka kafkaState
	var requests errgroup.Group
	requests.Go(func() (err error) {
		kafka, err = r.fetchKafkaState(ctx)
		return err
	})
	var doctorReport doctor.Report
	requests.Go(func() error {
		doctorReport = r.Checker.RunCached(ctx)
		return nil
	})
	r.Divergence.DetectRestore(ctx)
	err := r.readDatabaseState(ctx, &status)
	kafkaErr := requests.Wait()
	if kafkaErr != nil {
		status.KafkaError = kafkaErr.Error()
	} else if err == nil {
		err = r.addKafkaState(ctx, &status, kafka)
	}
	if err == nil {
		status.evaluateAlerts(kafkaErr, doctorReport)
	}
	return status, err
}

// readDatabaseState fills in the fields that come from Postgres, in one round trip.
func (r *Reporter) readDatabaseState(ctx context.Context, status *SystemStatus) error {
	batch := &pgx.Batch{}
	var backlog outbox.Backlog
	var rejectedRows []outbox.RejectedRow
	outbox.SelectBacklog(batch, errorTTL, &backlog)
	outbox.SelectRejectedRows(batch, maxListLength, &rejectedRows)
	batch.Queue(`
		select slot_name::text, active, coalesce(pg_wal_lsn_diff(pg_current_wal_lsn(), restart_lsn), 0)::bigint, wal_status is not distinct from 'lost'
		from pg_replication_slots where coalesce(database = current_database(), true) order by 1`,
	).Query(postgres.CollectInto(&status.Slots))
	names := r.ProcessorNames()
	consumers, lostRanges := make([]store.ConsumerStatus, len(names)), make([][]store.LostRange, len(names))
	for i, name := range names {
		store.QueueSelectConsumerStatus(batch, name, errorTTL, &consumers[i])
		store.QueueSelectLostRanges(batch, name, maxListLength, &lostRanges[i])
	}
	err := r.Pool.SendBatch(ctx, batch).Close()

	status.Outbox = OutboxStatus{
		Pending: backlog.PendingCount, OldestSeconds: backlog.OldestSeconds, LastID: backlog.LastID,
		RejectedRows: column.Extract(rejectedRows, func(row *outbox.RejectedRow) RejectedRow { return RejectedRow(*row) }),
	}
	status.Relay = RelayStatus{Leader: backlog.Leader, LastError: backlog.RelayError}
	status.Processors = make([]ProcessorStatus, len(names))
	for i, consumer := range consumers {
		status.Processors[i] = ProcessorStatus{
			Name: names[i], Paused: consumer.IsPaused, Diverged: consumer.Divergence, LastError: consumer.LastError,
			DeadLetters: consumer.DeadLetterCount, Consumed: consumer.NextOffsetSum,
			LostRanges: column.Extract(lostRanges[i], func(lost *store.LostRange) ops.OffsetRange {
				return ops.OffsetRange{Topic: lost.Topic, Partition: lost.Number, From: lost.FirstOffset, To: lost.EndOffset}
			}),
		}
	}
	return err
}
