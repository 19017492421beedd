package relay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

// stallTimeout is how long a batch waits for acknowledgements before the partitions that have not sent them are isolated.
// Isolating one that was only slow costs duplicates of that batch's rows.
const stallTimeout = 2 * time.Second

var errUnacknowledged = errors.New("no acknowledgement from Kafka")

// stall is a partition that did not acknowledge in time. A producer of its own retries the unacknowledged rows, which
// are at most one batch. Its later rows stay in Postgres until that has ended and a new pass starts from the lowest id.
type stall struct {
	topic     string
	partition int32
	// partitionCount is fixed, so that the same users stay blocked if the topic gains partitions.
	partitionCount int
	isOver         atomic.Bool
}

func (s *stall) blocksRow(row outbox.Row) bool {
	return row.Topic == s.topic && kafka.ComputePartition(row.UserID, s.partitionCount) == s.partition
}

func (s *stall) hasEnded() bool { return s.isOver.Load() }

// skipStalledRows returns the rows that no stall blocks, and marks the others for status and verify.
func (s *leaderSession) skipStalledRows(ctx context.Context, rows []outbox.Row) ([]outbox.Row, error) {
	idsByReason := map[string][]int64{}
	for _, stalled := range s.stalls {
		var ids []int64
		rows = slices.DeleteFunc(rows, func(row outbox.Row) bool {
			isBlocked := stalled.blocksRow(row)
			if isBlocked {
				ids = append(ids, row.ID)
			}
			return isBlocked
		})
		if len(ids) > 0 {
			idsByReason[fmt.Sprintf("partition %d of %s is stalled: no acknowledgement within %s", stalled.partition, stalled.topic, stallTimeout)] = ids
		}
	}
	if len(idsByReason) == 0 {
		return rows, nil
	}
	return rows, outbox.MarkStalled(ctx, s.DB, idsByReason)
}

// isolatePartitions starts a stall for each partition with a row whose outcome is errUnacknowledged, and replaces the
// main producer. A produce request covers all of a broker's partitions, so the old one would keep blocking healthy ones.
// What it has in flight may still arrive, but only in order, after the rows that it had delivered.
func (s *leaderSession) isolatePartitions(ctx context.Context, rows []outbox.Row, outcomes []error) error {
	var unsent []outbox.Row
	for index, row := range rows {
		if outcomes[index] != nil {
			unsent = append(unsent, row)
		}
	}
	topicNames := column.Extract(unsent, func(row *outbox.Row) string { return row.Topic })
	slices.Sort(topicNames)
	// If no broker responds, this outlasts the lease and a standby takes over.
	startedAt := time.Now()
	partitionCounts, err := topics.CountPartitions(ctx, s.client, slices.Compact(topicNames)...)
	if err != nil {
		return fmt.Errorf("wait for Kafka to acknowledge: %w", err)
	}
	// A new client may ask the unresponsive broker for metadata or a producer id, and must soon move on to another.
	requestTimeout := time.Second + 2*time.Since(startedAt)
	options := slices.Concat(s.Kafka, []kgo.Opt{kgo.RequestTimeoutOverhead(requestTimeout), kgo.DialTimeout(requestTimeout)})
	replacement, err := newProducer(options)
	if err != nil {
		return err
	}
	s.client.Close()
	s.client = replacement

	for index, row := range rows {
		if !errors.Is(outcomes[index], errUnacknowledged) || slices.ContainsFunc(s.stalls, func(other *stall) bool { return other.blocksRow(row) }) {
			continue
		}
		partitionCount := partitionCounts[row.Topic]
		stalled := &stall{topic: row.Topic, partition: kafka.ComputePartition(row.UserID, partitionCount), partitionCount: partitionCount}
		blocked := slices.DeleteFunc(slices.Clone(unsent), func(row outbox.Row) bool { return !stalled.blocksRow(row) })
		if err := s.startStall(stalled, options, slices.Clone(blocked)); err != nil {
			return err
		}
	}
	if _, err := s.skipStalledRows(ctx, unsent); err != nil {
		return err
	}
	_, _, err = s.client.ProducerID(ctx) // now, so that it does not count against the next batch's stallTimeout
	return err
}

func (s *leaderSession) startStall(stalled *stall, options []kgo.Opt, rows []outbox.Row) error {
	client, err := newProducer(options)
	if err != nil {
		return err
	}
	s.stalls = append(s.stalls, stalled)
	s.retryCount.Inc()
	logger := s.Logger.With("topic", stalled.topic, "partition", stalled.partition)
	logger.Warn("a partition is stalled; its rows wait while the others are published", "row", rows[0].ID)
	s.startTask(func(ctx context.Context) {
		defer stalled.isOver.Store(true)
		defer client.Close()
		var sentIDs []int64
		for index, outcome := range sendRows(ctx, client, rows) {
			if outcome == nil {
				sentIDs = append(sentIDs, rows[index].ID)
			}
		}
		if ctx.Err() != nil {
			return
		}
		s.publishedCount.Add(float64(len(sentIDs)))
		// The next pass sends again whatever is still pending, and handles a rejection.
		if err := s.confirmRows(ctx, sentIDs); err != nil {
			logger.Warn("cannot confirm a stalled partition's rows", "error", err)
		}
		logger.Info("the partition responds again")
	})
	return nil
}
