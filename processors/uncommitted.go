package processors

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/fetchlimit"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// uncommittedState holds the records that a member has polled and whose offsets it has not committed.
type uncommittedState struct {
	// mutex is held throughout processBatch, so that no partition is revoked during one, even if its poll was empty.
	mutex    sync.Mutex
	deferred deferredRecords
	// lastRecords has the last record read from each partition that has an uncommitted one.
	lastRecords map[store.Partition]*kgo.Record
	// serverStartedAt identifies the Postgres server that applied the uncommitted records which are not deferred.
	serverStartedAt time.Time
	retriedAt       time.Time
}

// beginBatch returns the records to apply: the deferred ones if their retry is due, and then the polled ones.
func (u *uncommittedState) beginBatch(polled []*kgo.Record, serverStartedAt time.Time) ([]*kgo.Record, error) {
	if len(u.lastRecords) > 0 && !u.serverStartedAt.Equal(serverStartedAt) {
		return nil, fmt.Errorf("%w while offsets were held for a locked user", errServerChanged)
	}
	u.serverStartedAt = serverStartedAt
	for _, record := range polled {
		u.lastRecords[getPartition(record)] = record
	}
	isMarker := func(record *kgo.Record) bool { return record.Attrs.IsControl() }
	records := u.deferred.dropSuccessors(slices.DeleteFunc(slices.Clone(polled), isMarker))
	// A retry decodes every deferred record, so a full queue is retried a tenth as often.
	_, deferredBytes := u.deferred.getSize()
	if time.Since(u.retriedAt) < deferralRetryInterval*time.Duration(1+9*deferredBytes/maxDeferredBytes) {
		return records, nil
	}
	u.retriedAt = time.Now()
	return append(u.deferred.takeAll(), records...), nil
}

// listPositions returns the position after each of lastRecords. Those include transaction markers, which have offsets
// and would otherwise count as lag.
func (u *uncommittedState) listPositions(topicIDs map[string]schemas.ID) []store.Position {
	positions := make([]store.Position, 0, len(u.lastRecords))
	for partition, last := range u.lastRecords {
		positions = append(positions, store.Position{
			Partition: partition, TopicID: topicIDs[partition.Topic],
			NextOffset: last.Offset + 1, LastOffset: last.Offset, LastTimestampMs: last.Timestamp.UnixMilli(),
		})
	}
	return positions
}

// endBatch returns the last record of each partition whose offset can now be committed.
func (u *uncommittedState) endBatch() (committable []*kgo.Record) {
	u.deferred.endBatch()
	for partition, record := range u.lastRecords {
		if u.deferred.hasPartition(partition) {
			u.lastRecords[partition] = fetchlimit.CloneRecord(record)
			continue
		}
		committable = append(committable, record)
		delete(u.lastRecords, partition)
	}
	return committable
}

// dropPartitions is the client's callback for partitions that are revoked or lost.
func (u *uncommittedState) dropPartitions(_ context.Context, _ *kgo.Client, revoked map[string][]int32) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	isRevoked := func(record *kgo.Record) bool { return slices.Contains(revoked[record.Topic], record.Partition) }
	maps.DeleteFunc(u.lastRecords, func(_ store.Partition, record *kgo.Record) bool { return isRevoked(record) })
	u.deferred.removeRecords(isRevoked)
}
