package relay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/bisect"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// newProducer returns a client that is idempotent, waits for all replicas and partitions by Java's murmur2, all by default.
func newProducer(options []kgo.Opt) (*kgo.Client, error) {
	return kgo.NewClient(slices.Concat(options, []kgo.Opt{
		// A rejection fails everything buffered behind it, so nothing may be sent until the whole batch is buffered.
		kgo.ManualFlushing(),
		kgo.MaxBufferedRecords(maxBatchRows + 1),
		kgo.ProducerLinger(0),
		kgo.ProducerBatchMaxBytes(topics.EventBatchBytes - 64<<10),
		kgo.MetadataMinAge(250 * time.Millisecond),
	})...)
}

// NewRecord returns the Kafka record of a row. Debezium produces the same one.
func NewRecord(row *outbox.Row) *kgo.Record {
	id, _ := row.EventID.MarshalText()
	return &kgo.Record{
		Topic: row.Topic, Key: []byte(row.UserID), Value: row.Value, Timestamp: row.CreatedAt,
		Headers: []kgo.RecordHeader{
			{Key: "id", Value: id}, {Key: "type", Value: []byte(row.Type)},
			{Key: "traceparent", Value: []byte(row.Traceparent)}, {Key: "idempotency", Value: []byte(row.Idempotency)},
		},
	}
}

// publishRows sends the rows of users who are not blocked, on partitions that are not stalled. A broker rejects a batch
// as a whole, so after a rejection the failed rows are bisected to isolate the invalid ones.
func (p *scanPass) publishRows(ctx context.Context, rows []outbox.Row) error {
	return bisect.Run(rows, func(batch []outbox.Row) ([]outbox.Row, error) { return p.publishBatch(ctx, batch) })
}

// publishBatch is a [bisect.Attempt].
func (p *scanPass) publishBatch(ctx context.Context, rows []outbox.Row) (failed []outbox.Row, err error) {
	rows = slices.DeleteFunc(rows, func(row outbox.Row) bool { return p.blockedUsers[row.UserID] })
	rows, err = p.skipStalledRows(ctx, rows)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	outcomes, err := p.sendOrIsolate(ctx, rows)
	if err != nil {
		return nil, err
	}
	var sentIDs []int64
	for index, outcome := range outcomes {
		switch {
		case outcome == nil:
			sentIDs = append(sentIDs, rows[index].ID)
		case errors.Is(outcome, errUnacknowledged): // its stall retries it
		case isRecordLevelError(outcome):
			failed = append(failed, rows[index])
		default:
			err = fmt.Errorf("publish outbox row %d to %s: %w", rows[index].ID, rows[index].Topic, outcome)
		}
	}
	p.publishedCount.Add(float64(len(sentIDs)))
	if err := errors.Join(err, p.queueConfirmation(ctx, sentIDs)); err != nil || len(failed) == 0 {
		return nil, err
	}

	if len(rows) == 1 {
		return nil, p.blockUser(ctx, rows[0], outcomes[0])
	}
	return failed, nil
}

// sendOrIsolate sends rows with the main producer, and isolates the partitions that do not acknowledge within stallTimeout.
func (p *scanPass) sendOrIsolate(ctx context.Context, rows []outbox.Row) ([]error, error) {
	timeout := stallTimeout
	if !p.hasSent {
		timeout *= 2 // the first batch also waits for connections, metadata and a producer id
	}
	p.hasSent = true
	flushCtx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	outcomes := sendRows(flushCtx, p.client, rows)
	if !slices.Contains(outcomes, errUnacknowledged) {
		return outcomes, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, fmt.Errorf("wait for Kafka to acknowledge: %w", err)
	}
	return outcomes, p.isolatePartitions(ctx, rows, outcomes)
}

// sendRows returns each row's outcome, which is errUnacknowledged if ctx ended first.
func sendRows(ctx context.Context, client *kgo.Client, rows []outbox.Row) []error {
	var mutex sync.Mutex
	outcomes := slices.Repeat([]error{errUnacknowledged}, len(rows))
	for index := range rows {
		// The records have no deadline of their own: one that expired alone would let later ones overtake it.
		client.Produce(context.Background(), NewRecord(&rows[index]), func(_ *kgo.Record, err error) {
			mutex.Lock()
			defer mutex.Unlock()
			outcomes[index] = err
		})
	}
	if client.Flush(ctx) == nil {
		return outcomes
	}
	mutex.Lock()
	defer mutex.Unlock()
	return slices.Clone(outcomes)
}

func isRecordLevelError(err error) bool {
	return slices.ContainsFunc([]error{kerr.MessageTooLarge, kerr.RecordListTooLarge, kerr.InvalidRecord, kerr.InvalidTimestamp, kerr.CorruptMessage},
		func(target error) bool { return errors.Is(err, target) })
}

// blockUser skips the rows of a rejected row's user for the rest of the pass.
func (p *scanPass) blockUser(ctx context.Context, row outbox.Row, rejection error) error {
	if p.blockedUsers == nil {
		p.blockedUsers, p.blockedSince = map[string]bool{}, time.Now()
	}
	p.blockedUsers[row.UserID] = true
	p.retryCount.Inc()
	isNew, err := outbox.MarkRejected(ctx, p.DB, row.ID, rejection.Error())
	if isNew {
		p.Logger.Warn("the broker rejected a row; its user's later rows are blocked", "row", row.ID, "event", row.EventID, "error", rejection)
	}
	return err
}
