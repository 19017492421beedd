package processors

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/fetchlimit"
	"github.com/outfitguru/outfitguru/processors/store"
)

// A member does not wait for a user whom another transaction has locked, as a rebuild may for minutes. It defers that
// user's records and applies everyone else's. A partition's position and offset do not move while it has a deferred
// record, so after a crash those are read again, and deduplication skips the others.
const (
	deferralRetryInterval = 100 * time.Millisecond
	// Above maxDeferredBytes of values, a locked user's later records are dropped, and read again after errRejoinRequired.
	maxDeferredBytes = maxBatchBytes
	// evictionInterval is how often a member with deferred records looks for a stalled lock holder.
	evictionInterval = 2 * time.Second
)

// errRejoinRequired makes the member rejoin its group at once, and so resume from the committed offsets.
var errRejoinRequired = errors.New("a user whose deferred records were dropped is unlocked")

// deferredRecords holds the records of locked users, in order. It is safe for concurrent use.
type deferredRecords struct {
	mutex      sync.Mutex
	records    []*kgo.Record
	byteCount  int
	userIDs    map[string]bool
	partitions map[store.Partition]bool
	// deliveries prevents a retried transaction from deferring one twice.
	deliveries map[*delivery]bool
	// droppedKeys and droppedPartitions are those of dropped records. They last as long as the member.
	droppedKeys       map[string]bool
	droppedPartitions map[store.Partition]bool
}

// deferLocked returns the deliveries that can be applied, and defers those of users who are not in acquired.
// A user who has a deferred record stays deferred even if acquired, which keeps their order.
func (q *deferredRecords) deferLocked(deliveries []*delivery, acquired map[string]int64) []*delivery {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(deliveries), func(d *delivery) bool {
		userID := d.getUserID()
		_, isAcquired := acquired[userID]
		if userID == "" || isAcquired && !q.userIDs[userID] {
			return false
		}
		if q.userIDs == nil {
			q.userIDs, q.partitions, q.deliveries = map[string]bool{}, map[store.Partition]bool{}, map[*delivery]bool{}
		}
		if !q.deliveries[d] {
			q.userIDs[userID], q.partitions[getPartition(d.record)], q.deliveries[d] = true, true, true
			q.records, q.byteCount = append(q.records, fetchlimit.CloneRecord(d.record)), q.byteCount+len(d.record.Value)
		}
		return true
	})
}

// endBatch releases the batch's deliveries, which refer to whole fetch buffers, and enforces maxDeferredBytes.
// Each user keeps a first record, whose retry finds out when they are unlocked.
func (q *deferredRecords) endBatch() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	clear(q.deliveries)
	// A poison message can be deferred after its user's later records.
	slices.SortStableFunc(q.records, func(a, b *kgo.Record) int { return cmp.Compare(a.Offset, b.Offset) })
	if q.byteCount <= maxDeferredBytes {
		return
	}
	q.byteCount = 0
	keptKeys := map[string]bool{}
	q.records = slices.DeleteFunc(q.records, func(record *kgo.Record) bool {
		if q.byteCount >= maxDeferredBytes && keptKeys[string(record.Key)] {
			q.markDropped(record)
			return true
		}
		keptKeys[string(record.Key)], q.byteCount = true, q.byteCount+len(record.Value)
		return false
	})
}

func (q *deferredRecords) markDropped(record *kgo.Record) {
	if q.droppedKeys == nil {
		q.droppedKeys, q.droppedPartitions = map[string]bool{}, map[store.Partition]bool{}
	}
	q.droppedKeys[string(record.Key)], q.droppedPartitions[getPartition(record)] = true, true
}

// dropSuccessors returns the records that do not follow a dropped one of their user.
func (q *deferredRecords) dropSuccessors(records []*kgo.Record) []*kgo.Record {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return slices.DeleteFunc(records, func(record *kgo.Record) bool {
		isSuccessor := q.droppedKeys[string(record.Key)]
		if isSuccessor {
			q.markDropped(record)
		}
		return isSuccessor
	})
}

// checkDropped returns errRejoinRequired once a user who has dropped records is no longer deferred.
func (q *deferredRecords) checkDropped() error {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for key := range q.droppedKeys {
		if !q.userIDs[key] {
			return errRejoinRequired
		}
	}
	return nil
}

// takeAll empties the queue.
func (q *deferredRecords) takeAll() []*kgo.Record {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	records := q.records
	q.records, q.byteCount, q.userIDs, q.partitions, q.deliveries = nil, 0, nil, nil, nil
	return records
}

func (q *deferredRecords) hasPartition(partition store.Partition) bool {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.partitions[partition] || q.droppedPartitions[partition]
}

func (q *deferredRecords) hasUser(userID string) bool {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.userIDs[userID]
}

func (q *deferredRecords) getSize() (recordCount, byteCount int) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return len(q.records), q.byteCount
}

// removeRecords leaves their users deferred until the next retry.
func (q *deferredRecords) removeRecords(shouldRemove func(*kgo.Record) bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.records = slices.DeleteFunc(q.records, shouldRemove)
}
