package producers

import (
	"context"
	"errors"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxLoadRounds bounds the round trips for rows in a shared batch, since all its requests wait for each one.
// A request that needs more moves to a dedicated transaction, which has no limit.
const maxLoadRounds = 4

var errUserLocked = errors.New("another transaction holds the user's row lock")

// Call is a request and, once its batch has run, its outcome.
type Call struct {
	Request  Request
	Response Response
	Err      error
}

// batch is the requests that share a transaction.
type batch struct {
	db         postgres.Pipeline
	writer     outbox.Writer
	now        time.Time
	users      userLocks
	responses  responseCache
	cache      *rowCache
	outboxRows []outbox.Row
	budget     byteBudget
	// isShared is false in a dedicated transaction, which takes any number of rows of any size.
	isShared bool
	// loadRows is given to each run as [TxContext.loadRows]. It is set in a dedicated transaction, once the locks are queued.
	loadRows func() error
	// previousStates are kept only while mayLackEvents is true.
	mayLackEvents  bool
	previousStates []keyedRow
}

// ExecuteBatch executes each call inside the caller's transaction. It leaves their writes queued, and returns their outbox rows.
// The responses are valid only if that transaction commits.
func ExecuteBatch(ctx context.Context, db postgres.Pipeline, writer outbox.Writer, now time.Time, calls []*Call) ([]outbox.Row, error) {
	return newBatch(db, writer, now, false).executeCalls(ctx, calls)
}

func newBatch(db postgres.Pipeline, writer outbox.Writer, now time.Time, isShared bool) *batch {
	return &batch{
		db: db, writer: writer, now: TruncateToMicroseconds(now), isShared: isShared,
		users: userLocks{}, cache: newRowCache(), budget: byteBudget{userBytes: map[string]int{}},
	}
}

func (b *batch) executeCalls(ctx context.Context, candidates []*Call) ([]outbox.Row, error) {
	calls := make([]*Call, 0, len(candidates))
	// A run on the empty cache stops at its first Get and shows what to load, so that the reads share the locks' round trip.
	for _, call := range candidates {
		if b.admitCall(call) {
			_, _, _ = b.runUseCase(call.Request.UserID, call.Request.Run)
			calls = append(calls, call)
		}
	}
	b.users.queueLocks(b.db, calls, &b.mayLackEvents)
	b.responses.queueLoad(b.db, calls)
	if !b.isShared {
		b.loadRows = func() error { return b.cache.loadRows(ctx, b.db) }
	}

	for round := 0; len(calls) > 0 && round < maxLoadRounds; round++ {
		if err := b.cache.loadRows(ctx, b.db); err != nil {
			return nil, err
		}
		calls = b.executeRound(calls)
	}
	if b.cache.loadErr != nil {
		return nil, b.cache.loadErr
	}
	for _, call := range calls {
		call.Err = errNeedsDedicatedTx
	}

	b.users.queueInsertNew(b.db)
	if err := b.cache.queueChangedRows(ctx, b.db); err != nil {
		return nil, err
	}
	b.responses.queueInsertNew(b.db)
	queueInsertPreviousStates(b.db, b.previousStates)
	return b.outboxRows, nil
}

// executeRound returns the calls that need more rows.
func (b *batch) executeRound(calls []*Call) (unfinished []*Call) {
	b.budget.reset()
	for _, call := range calls {
		if b.admitCall(call) && !b.executeCall(call) {
			unfinished = append(unfinished, call)
		}
	}
	return unfinished
}

// admitCall reports whether a call fits the batch's byte limits, and otherwise sets its error.
func (b *batch) admitCall(call *Call) bool {
	switch userID := call.Request.UserID; {
	case !b.isShared:
		return true
	case b.cache.largeRowBytes[userID] > maxLargeRowBytes:
		call.Err = errNeedsDedicatedTx
	case b.budget.isExhausted(userID):
		call.Err = errDeferred
	default:
		return true
	}
	return false
}

// executeCall sets a call's outcome, unless it needs rows that are not loaded.
func (b *batch) executeCall(call *Call) (isFinished bool) {
	if b.users[call.Request.UserID].isLockedByOtherTx {
		call.Err = errUserLocked
		return true
	}
	call.Response, isFinished, call.Err = b.responses.findResponse(&call.Request)
	if call.Response.needsRebuild {
		return b.rebuildResponse(call)
	} else if isFinished {
		return true
	}
	tx, result, err := b.runUseCase(call.Request.UserID, call.Request.Run)
	if tx.needsRows {
		return false
	}
	call.Err = err
	if err == nil {
		call.Response, call.Err = b.stageChanges(&call.Request, tx, result)
	}
	return true
}

// rebuildResponse serves a retry whose stored response is a summary, or was restored by a recovery. It stores nothing.
func (b *batch) rebuildResponse(call *Call) (isFinished bool) {
	stored := call.Response
	tx, result, err := b.runUseCase(call.Request.UserID, func(tx *TxContext) (Result, error) { return call.Request.RebuildResult(tx, stored.Body) })
	if tx.needsRows {
		return false
	}
	call.Err = err
	if err == nil {
		call.Response, call.Err = newResponse(result)
		call.Response.EventID, call.Response.Replayed = stored.EventID, true
	}
	return true
}

func (b *batch) runUseCase(userID string, useCase func(*TxContext) (Result, error)) (tx *TxContext, result Result, err error) {
	tx = &TxContext{UserID: userID, Now: b.now, cache: b.cache, loadRows: b.loadRows}
	if user := b.users[userID]; user != nil {
		tx.Generation = user.generation
	}
	err = tx.runUseCase(func(tx *TxContext) (err error) {
		result, err = useCase(tx)
		return err
	})
	b.budget.chargeBytes(userID, tx.readBytes)
	return tx, result, err
}

// stageChanges adds a run's changes to the batch. Every step that can fail comes first, so that a failure stages nothing.
func (b *batch) stageChanges(request *Request, tx *TxContext, result Result) (Response, error) {
	user := b.users[request.UserID]
	generation := user.generation
	if tx.clearTables != nil {
		generation++
		tx.events = append(tx.events, NewErasureEvent(request.UserID, generation))
	}
	outboxRows, err := b.encodeEvents(request, tx.events, generation)
	if err != nil {
		return Response{}, err
	}
	response, err := newResponse(result)
	if err != nil || request.DryRun {
		return response, err
	}
	stored, err := compactResponse(response, result)
	if err != nil {
		return Response{}, err
	}
	rows, err := encodeRows(tx.savedRows)
	if err != nil {
		return Response{}, err
	}

	if newRows := outboxRows[len(b.outboxRows):]; len(newRows) > 0 {
		response.EventID = new(newRows[0].EventID)
		stored.EventID = response.EventID
		setIdempotencyHeader(request, newRows)
	}
	for _, row := range rows {
		if previous := b.cache.rows[row.rowKey]; b.mayLackEvents && previous.state != nil && previous.version < row.version {
			b.previousStates = append(b.previousStates, keyedRow{row.rowKey, previous})
		}
		b.budget.chargeBytes(request.UserID, len(row.state))
		b.cache.putRow(row.rowKey, row.storedRow)
	}
	b.outboxRows, user.hasWritten = outboxRows, true
	b.responses.addResponse(request, stored)
	if tx.clearTables != nil {
		b.queueErasure(tx, generation)
	}
	return response, nil
}

// encodeEvents returns b.outboxRows with the events' rows appended. A dry run only checks that each can be encoded.
func (b *batch) encodeEvents(request *Request, events []schemas.Event, generation int64) (rows []outbox.Row, err error) {
	origin := outbox.Origin{At: b.now, CorrelationID: request.CorrelationID, Traceparent: request.Traceparent}
	rows = b.outboxRows
	for _, event := range events {
		event.Meta().Generation = generation
		rows, err = b.writer.Encode(rows, event, origin)
		if err != nil {
			return nil, err
		}
		if request.DryRun {
			rows = b.outboxRows
		}
	}
	return rows, nil
}

func (b *batch) queueErasure(tx *TxContext, generation int64) {
	b.users.queueInsertNew(b.db)
	*b.users[tx.UserID] = userLock{generation: generation}
	SetGeneration(b.db, tx.UserID, generation)
	tx.clearTables(b.db, generation)
	queueEraseResponses(b.db, tx.UserID)
	queueErasePreviousStates(b.db, tx.UserID)
	outbox.DeleteUserRows(b.db, []string{tx.UserID})
}

// NewErasureEvent returns the event that publishes a user's new generation.
func NewErasureEvent(userID string, generation int64) schemas.Event {
	return &schemas.UserErased{Envelope: schemas.Envelope{
		UserID: userID, Generation: generation, AggregateID: schemas.DeriveID("user", userID), AggregateVersion: generation,
	}}
}
