package processors

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	// transactionTimeout ends a transaction whose connection is unresponsive, or whose handler is stuck.
	transactionTimeout = time.Minute
	// keepaliveInterval is well under the 10 s idle_in_transaction_session_timeout that [postgres.Transact] sets.
	keepaliveInterval = 2 * time.Second
)

// executor runs a processor's handler in transactions, and classifies its errors.
type executor struct {
	*instance
	emitter emitter
}

var errTransactionTimeout = fmt.Errorf("the handler did not finish within the transaction timeout of %s", transactionTimeout)

// runTransaction is [postgres.Transact] for work that calls the handler. It applies transactionTimeout, and reports a
// panic or an argument that cannot be encoded as a permanent error, although either may close the connection.
func (e *executor) runTransaction(ctx context.Context, work func(context.Context, *postgres.Tx) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, transactionTimeout, errTransactionTimeout)
	defer cancel()
	return e.runUntimedTransaction(ctx, work)
}

// runUntimedTransaction is runTransaction for work that applies transactionTimeout to each of its steps.
func (e *executor) runUntimedTransaction(ctx context.Context, work func(context.Context, *postgres.Tx) error) error {
	err := e.recoverPanic(func() error {
		return postgres.Transact(ctx, e.config.DB, func(tx *postgres.Tx) error { return work(ctx, tx) })
	})
	if isEncodingError(err) {
		return handlerError{err}
	}
	return err
}

func (e *executor) recoverPanic(call func() error) (err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("panic: %v", cause)
			e.logger.Debug("the handler panicked", "stack", string(debug.Stack()))
		}
	}()
	return call()
}

// runHandler calls the handler inside tx. An outage in the handler's pipeline is returned instead of the handler's
// own result. Any other error is permanent, unless the handler marked it with [Transient] or ctx was cancelled.
func (e *executor) runHandler(ctx context.Context, tx *postgres.Tx, batch *Batch, events []schemas.Event) error {
	pipeline := &handlerPipeline{executor: e, tx: tx, budget: &batch.budget}
	batch.Pipeline = pipeline
	stopKeepalive := pipeline.startKeepalive(ctx)
	err := e.recoverPanic(func() error { return e.processor.Handler(ctx, batch, events) })
	stopKeepalive()
	if err == nil {
		err = pipeline.finish(ctx)
	}
	switch {
	case pipeline.fatalError != nil:
		return pipeline.fatalError
	case batch.budget.checkLimit() != nil:
		return errBatchTooLarge
	case isMarkedTransient(err):
		return err
	case errors.Is(context.Cause(ctx), errTransactionTimeout):
		return handlerError{errTransactionTimeout}
	case ctx.Err() != nil:
		return Transient(ctx.Err())
	case err != nil:
		return handlerError{err}
	}
	return nil
}

// handlerPipeline is the handler's view of its transaction. It buffers statements until Flush, so that a keepalive
// can use the connection in between, and it separates Postgres's errors from those of the handler's callbacks.
type handlerPipeline struct {
	executor *executor
	queued   pgx.Batch
	budget   *memoryBudget

	mutex sync.Mutex // guards the fields below
	tx    *postgres.Tx
	// callbackFailed is set when the current flush was ended by a callback's error or panic.
	callbackFailed bool
	// fatalError is the first outage or encoding error. The transaction cannot continue after either.
	fatalError error
}

// Queue implements [Pipeline].
func (p *handlerPipeline) Queue(sql string, args ...any) *pgx.QueuedQuery {
	return p.queued.Queue(sql, args...)
}

// Flush implements [Pipeline].
func (p *handlerPipeline) Flush(ctx context.Context) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.forwardQueued()
	return p.flushTransaction(ctx)
}

// finish leaves the remaining statements to be sent with the commit, unless one has a callback: the commit would then
// take effect even if the callback failed.
func (p *handlerPipeline) finish(ctx context.Context) error {
	if slices.ContainsFunc(p.queued.QueuedQueries, func(query *pgx.QueuedQuery) bool { return query.Fn != nil }) {
		return p.Flush(ctx)
	}
	p.forwardQueued()
	return nil
}

func (p *handlerPipeline) forwardQueued() {
	for _, query := range p.queued.QueuedQueries {
		forwarded := p.tx.Queue(query.SQL, query.Arguments...)
		if query.Fn == nil {
			continue
		}
		forwarded.Fn = func(results pgx.BatchResults) error {
			err := p.executor.recoverPanic(func() error { return query.Fn(budgetedResults{results, p.budget}) })
			p.callbackFailed = err != nil
			return err
		}
	}
	p.queued = pgx.Batch{}
}

// flushTransaction records a fatal error. A callback's error counts only if it has a SQLSTATE: one that was caused by a
// lost connection is marked by [postgres.Transact], which finds the connection closed.
func (p *handlerPipeline) flushTransaction(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err // the time was not spent waiting for Postgres
	}
	p.callbackFailed = false
	err := p.tx.Flush(ctx)
	fromPostgres := !p.callbackFailed || postgres.Code(err) != ""
	if p.fatalError == nil && fromPostgres && (postgres.IsOutage(err) || isEncodingError(err)) {
		p.fatalError = err
	}
	return err
}

// startKeepalive keeps Postgres from ending the transaction as idle while the handler computes, until ctx ends.
// A frozen or disconnected process sends no keepalive, so it still loses its locks after the idle timeout.
func (p *handlerPipeline) startKeepalive(ctx context.Context) (stop func()) {
	keepaliveCtx, cancel := context.WithCancel(ctx)
	var sender sync.WaitGroup
	sender.Go(func() {
		for backoff.Sleep(keepaliveCtx, keepaliveInterval) == nil {
			p.mutex.Lock()
			p.tx.Queue(`select`)
			_ = p.flushTransaction(ctx) // any failure is recorded, or fails the next statement too
			p.mutex.Unlock()
		}
	})
	return func() {
		cancel()
		sender.Wait()
	}
}
