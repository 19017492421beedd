package consistency

import (
	"context"
	"math/bits"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// deadlineInterval bounds how long a wait outlasts its deadline.
const deadlineInterval = 32 * time.Millisecond

// watcher checks all of a process's waits, in one transaction at a time. Its goroutine runs only while there are waits.
type watcher struct {
	pool *pgxpool.Pool
	// epoch is the origin of the schedule that all waits share.
	epoch time.Time
	wake  chan struct{}

	mutex sync.Mutex
	// checkTimes holds when each wait is checked next.
	checkTimes map[*stageWait]time.Time
	isRunning  bool
}

// awaitStage returns when the wait has its result, or ctx ends.
func (w *watcher) awaitStage(ctx context.Context, wait *stageWait) (isCurrent bool, err error) {
	w.mutex.Lock()
	w.checkTimes[wait] = wait.startedAt
	if !w.isRunning {
		w.isRunning = true
		go w.runChecks()
	}
	w.mutex.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}

	select {
	case err := <-wait.done:
		return len(wait.pending) == 0 && !wait.isBehindDeadLetter, err
	case <-ctx.Done():
		w.mutex.Lock()
		defer w.mutex.Unlock()
		delete(w.checkTimes, wait)
		return false, ctx.Err()
	}
}

func (w *watcher) runChecks() {
	for {
		now := time.Now()
		due, nextCheck, hasWaits := w.listDue(now)
		switch {
		case !hasWaits:
			return
		case len(due) > 0:
			w.reschedule(due, now, checkProgress(w.pool, due))
		default:
			select {
			case <-w.wake:
			case <-time.After(time.Until(nextCheck)):
			}
		}
	}
}

// listDue also marks the watcher as stopped if there are no waits, under the lock that awaitStage takes to add one.
func (w *watcher) listDue(now time.Time) (due []*stageWait, nextCheck time.Time, hasWaits bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	nextCheck = now.Add(WaitTimeout)
	for wait, checkTime := range w.checkTimes {
		if !checkTime.After(now) {
			due = append(due, wait)
		} else if checkTime.Before(nextCheck) {
			nextCheck = checkTime
		}
	}
	w.isRunning = len(w.checkTimes) > 0
	return due, nextCheck, w.isRunning
}

func (w *watcher) reschedule(checked []*stageWait, checkedAt time.Time, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	now := time.Now()
	for _, wait := range checked {
		if _, isWaiting := w.checkTimes[wait]; !isWaiting {
			continue
		}
		if err != nil || len(wait.pending) == 0 || !checkedAt.Before(wait.deadline) {
			delete(w.checkTimes, wait)
			wait.done <- err
			continue
		}
		interval := computeInterval(now.Sub(wait.startedAt))
		if !now.Add(interval).Before(wait.deadline) {
			interval = min(interval, deadlineInterval)
		}
		w.checkTimes[wait] = w.epoch.Add(now.Sub(w.epoch).Truncate(interval) + interval)
	}
}

// computeInterval backs off from 1 ms for a new wait to 32 ms at an age of 64 ms, and to 256 ms at 3.6 s.
// Intervals are powers of two, so the ticks of a long one coincide with those of every shorter one and share a check.
func computeInterval(age time.Duration) time.Duration {
	limit := max(1, min(age/2, 32*time.Millisecond+age/16).Milliseconds())
	return time.Millisecond << (bits.Len64(uint64(limit)) - 1)
}
