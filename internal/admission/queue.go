package admission

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// shareTimeout bounds the wait behind the caller's own requests.
	shareTimeout = 2 * time.Second
	// capacityTimeout bounds the whole wait. It is longer, because a request within its share is near the front of the queue.
	capacityTimeout = 10 * time.Second
)

// Queue grants weight in order of arrival. A request first acquires its user's share (1/4 of the capacity) and its
// credential's (3/4), so a caller's backlog waits outside the common queue and delays no other caller.
type Queue struct {
	capacity    int64
	total       *semaphore.Weighted
	credentials shares[string]
	users       shares[Caller]
}

// NewQueue returns an empty queue. The capacity must be at least 4.
func NewQueue(capacity int64) *Queue {
	return &Queue{
		capacity: capacity, total: semaphore.NewWeighted(capacity),
		credentials: shares[string]{capacity: capacity * 3 / 4, byKey: map[string]*share{}},
		users:       shares[Caller]{capacity: capacity / 4, byKey: map[Caller]*share{}},
	}
}

// Acquire waits for weight, and returns the function that releases it, which must be called once. That frees the
// capacity for other callers at once, and each of the caller's shares after its cooldown.
// A weight above the user's share is granted when the user holds nothing else. The error is [ErrShareExceeded],
// [ErrOverloaded] or that of ctx.
func (q *Queue) Acquire(ctx context.Context, caller Caller, weight int64) (release func(Cooldown), err error) {
	shareCtx, cancelShare := context.WithTimeout(ctx, shareTimeout)
	defer cancelShare()
	capacityCtx, cancelCapacity := context.WithTimeout(ctx, capacityTimeout)
	defer cancelCapacity()

	releaseUser, err := q.users.acquire(shareCtx, caller, min(weight, q.users.capacity))
	if err != nil {
		return nil, cmp.Or(ctx.Err(), ErrShareExceeded)
	}
	// The heaviest request still leaves one user's share of its credential's.
	releaseCredential, err := q.credentials.acquire(shareCtx, caller.Credential, min(weight, q.credentials.capacity-q.users.capacity))
	if err != nil {
		releaseUser()
		return nil, cmp.Or(ctx.Err(), ErrShareExceeded)
	}
	weight = min(weight, q.capacity)
	if q.total.Acquire(capacityCtx, weight) != nil {
		releaseCredential()
		releaseUser()
		return nil, cmp.Or(ctx.Err(), ErrOverloaded)
	}
	return func(cooldown Cooldown) {
		q.total.Release(weight)
		runAfter(cooldown.Credential, releaseCredential)
		runAfter(cooldown.User, releaseUser)
	}, nil
}

// runAfter calls run synchronously if delay is 0.
func runAfter(delay time.Duration, run func()) {
	if delay == 0 {
		run()
	} else {
		time.AfterFunc(delay, run)
	}
}

// shares has a semaphore for each key that holds or waits for weight.
type shares[Key comparable] struct {
	capacity int64
	mutex    sync.Mutex
	byKey    map[Key]*share
}

type share struct {
	*semaphore.Weighted
	referenceCount int
}

func (s *shares[Key]) acquire(ctx context.Context, key Key, weight int64) (release func(), err error) {
	entry := s.addReferences(key, +1)
	if err := entry.Acquire(ctx, weight); err != nil {
		s.addReferences(key, -1)
		return nil, err
	}
	return func() {
		entry.Release(weight)
		s.addReferences(key, -1)
	}, nil
}

func (s *shares[Key]) addReferences(key Key, count int) *share {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	entry := s.byKey[key]
	if entry == nil {
		entry = &share{Weighted: semaphore.NewWeighted(s.capacity)}
		s.byKey[key] = entry
	}
	entry.referenceCount += count
	if entry.referenceCount == 0 {
		delete(s.byKey, key)
	}
	return entry
}
