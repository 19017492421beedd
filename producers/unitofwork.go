package producers

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/admission"
	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

const (
	maxBatchSize = 256
	// maxQueueLength is the number of requests that may wait in a queue. The API admits fewer, so that one caller cannot fill a queue.
	maxQueueLength = 2048
	// maxDedicatedTxCount is the number of single-request transactions that may run alongside the batches.
	maxDedicatedTxCount = 4
	// lockWaitTimeout bounds the wait for the user's row lock. Do returns ErrBusy when it expires.
	lockWaitTimeout    = 2 * time.Second
	batchTimeout       = 10 * time.Second
	dedicatedTxTimeout = time.Minute
	// readOnlyDelay limits a queue's reconnection rate while Postgres is read-only, since each failed batch closes its connection.
	readOnlyDelay = 100 * time.Millisecond
)

// errRolledBack means that a request's batch certainly failed, perhaps because of another request.
var errRolledBack = errors.New("the batch was rolled back")

// UnitOfWork commits requests. Each queue has a worker, whose next batch is whatever arrived during its last commit.
// A user always maps to the same queue, so one process never contends with itself.
type UnitOfWork struct {
	pool   *pgxpool.Pool
	writer outbox.Writer
	now    func() time.Time

	seed             maphash.Seed
	queues           []chan *queuedCall
	dedicatedTxSlots *admission.Queue
	workers          sync.WaitGroup
}

type queuedCall struct {
	Call
	getContextErr func() error
	done          chan struct{}
}

// Start returns a unit of work that is ready for requests.
func Start(pool *pgxpool.Pool, writer outbox.Writer, now func() time.Time) *UnitOfWork {
	u := &UnitOfWork{pool: pool, writer: writer, now: now, seed: maphash.MakeSeed(), dedicatedTxSlots: admission.NewQueue(maxDedicatedTxCount)}
	for range min(max(2, runtime.GOMAXPROCS(0)/2), 8) {
		queue := make(chan *queuedCall, maxQueueLength)
		u.queues = append(u.queues, queue)
		u.workers.Go(func() { u.serveQueue(queue) })
	}
	return u
}

// Stop ends the workers. A request that is still waiting ends with its context.
func (u *UnitOfWork) Stop() {
	for _, queue := range u.queues {
		queue <- nil
	}
	u.workers.Wait()
}

// Do runs a request and returns its response once that has committed. After a rejection, an admission error or
// [ErrBusy] nothing has changed. After any other error the outcome is unknown, and the request should be sent again with the same key.
func (u *UnitOfWork) Do(ctx context.Context, request Request) (Response, error) {
	deadline := time.Now().Add(lockWaitTimeout)
	// Waiting for a lock holds no connection, so a stuck user cannot starve the others.
	retryDelay := backoff.Backoff{Min: time.Millisecond, Max: 20 * time.Millisecond}
	for isDedicated := request.DedicatedTx; ; {
		execute := u.executeInBatch
		if isDedicated {
			execute = u.executeInDedicatedTx
		}
		response, err := execute(ctx, request)
		switch {
		case errors.Is(err, errRolledBack), errors.Is(err, errNeedsDedicatedTx):
			isDedicated, deadline = true, time.Now().Add(lockWaitTimeout)
		case outbox.IsIDCollision(err):
			return Response{}, fmt.Errorf("the outbox's id sequence is below the highest outbox id; `outfitguru setup` raises it: %w", err)
		case !isContention(err):
			return response, err
		case time.Now().After(deadline) || retryDelay.Wait(ctx) != nil:
			postgres.EvictStalled(ctx, u.pool)
			return Response{}, ErrBusy
		}
	}
}

// isContention reports whether a request lost to another transaction. The only expected unique violation is that of
// two first writes for one user, who has no row to lock yet.
func isContention(err error) bool {
	return errors.Is(err, errUserLocked) || postgres.IsContention(err) || postgres.IsUniqueViolation(err, "writes", "users_pkey")
}

func (u *UnitOfWork) executeInBatch(ctx context.Context, request Request) (Response, error) {
	queued := &queuedCall{Call{Request: request}, ctx.Err, make(chan struct{})}
	select {
	case u.queues[maphash.String(u.seed, request.UserID)%uint64(len(u.queues))] <- queued:
	default:
		return Response{}, ErrBusy
	}
	select {
	case <-queued.done:
		return queued.Response, queued.Err
	case <-ctx.Done():
		return Response{}, ctx.Err()
	}
}

func (u *UnitOfWork) executeInDedicatedTx(ctx context.Context, request Request) (Response, error) {
	release, err := u.dedicatedTxSlots.Acquire(ctx, admission.Caller{Credential: request.Credential, UserID: request.UserID}, 1)
	if err != nil {
		return Response{}, err
	}
	defer release(admission.Cooldown{})
	ctx, cancel := context.WithTimeout(ctx, dedicatedTxTimeout)
	defer cancel()
	call := &Call{Request: request}
	if err := u.commitCalls(ctx, []*Call{call}, false); err != nil {
		return Response{}, err
	}
	return call.Response, call.Err
}

func (u *UnitOfWork) serveQueue(queue chan *queuedCall) {
	var deferred []*queuedCall
	for {
		queuedCalls := deferred
		if len(deferred) == 0 {
			queuedCalls = []*queuedCall{<-queue}
		}
		// New requests always join, so that one user's deferred backlog does not delay the others.
		for len(queue) > 0 && len(queuedCalls) < len(deferred)+maxBatchSize {
			queuedCalls = append(queuedCalls, <-queue)
		}
		deferred = nil
		if slices.Contains(queuedCalls, nil) {
			return
		}
		calls := make([]*Call, 0, len(queuedCalls))
		for _, queued := range queuedCalls {
			queued.Err = queued.getContextErr()
			if queued.Err == nil {
				calls = append(calls, &queued.Call)
			}
		}

		// The batch has a context of its own: a caller that disconnects must not fail the others.
		ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
		err := u.commitCalls(ctx, calls, true)
		cancel()
		if err != nil && (postgres.IsContention(err) || !postgres.IsOutage(err)) {
			err = errRolledBack
		}
		for _, queued := range queuedCalls {
			if err != nil {
				queued.Response, queued.Err = Response{}, err
			} else if errors.Is(queued.Err, errDeferred) {
				deferred = append(deferred, queued)
				continue
			}
			close(queued.done)
		}
		if postgres.IsReadOnly(err) {
			time.Sleep(readOnlyDelay)
		}
	}
}

func (u *UnitOfWork) commitCalls(ctx context.Context, calls []*Call, isShared bool) error {
	var lastOutboxID int64
	err := postgres.Transact(ctx, u.pool, func(tx *postgres.Tx) error {
		rows, err := newBatch(tx, u.writer, u.now(), isShared).executeCalls(ctx, calls)
		if err == nil {
			err = queueInChunks(ctx, tx, rows, func(row *outbox.Row) int { return len(row.Value) }, func(chunk []outbox.Row) { outbox.Append(tx, chunk) })
		}
		if len(rows) > 0 {
			tx.AfterCommit(outbox.NotifySQL)
		}
		tx.Queue(outbox.LastID).QueryRow(func(row pgx.Row) error { return row.Scan(&lastOutboxID) })
		return err
	})
	for _, call := range calls {
		call.Response.LastOutboxID = lastOutboxID
	}
	return err
}
