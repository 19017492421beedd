package producers

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// LostEvent is an event whose write the write modules' tables lack.
type LostEvent struct {
	Event schemas.Event
	// Idempotency is its record's header of that name.
	Idempotency string
	// IsRestatement means that it repeats a version, as a snapshot does, so finding that version stored is no conflict.
	IsRestatement bool

	// RequestAggregateIDs has the aggregate of each lost event of the same request, and IsComplete means that those are
	// known to be all of its events. [Restoration.Run] sets both.
	RequestAggregateIDs []schemas.ID
	IsComplete          bool
}

// LostEventSource visits a user's lost events in bounded pages, in the order of their writes. Every call visits the same events.
type LostEventSource func(visit func([]LostEvent) error) error

// aggregatePageSize is how many aggregates' rows the last steps of a restoration load at once. A row can take 256 KiB.
const aggregatePageSize = 64

// Restoration rolls one user's aggregates forward, inside a transaction that holds the user's lock.
type Restoration struct {
	DB        postgres.Pipeline
	Restorers Restorers
	UserID    string
	Now       time.Time
	// Publish is given the new events of each page. Each completes a request that was published in part, or is a snapshot
	// that resolves a conflict. RetryEventIDs is complete before its first call.
	Publish func([]schemas.Event) error

	// MergeCount is the number of aggregates that were changed both by lost events and after the restore.
	MergeCount int
	// RetryEventIDs has the first event of each request that ran again after the restore, because its key was lost.
	RetryEventIDs []schemas.ID

	newEvents      []schemas.Event
	cache          *rowCache
	aggregates     map[AggregateKey]*aggregateProgress
	previousStates map[rowKey][]storedRow
	requests       map[requestKey]*lostRequest
	laterResponses map[[16]byte]storedResponse
}

// Run applies the events, which must be valid. It reads them three times, and holds one page of them and of rows at a time.
func (r *Restoration) Run(ctx context.Context, forEachPage LostEventSource) error {
	r.cache, r.aggregates = newRowCache(), map[AggregateKey]*aggregateProgress{}
	r.requests, r.laterResponses = map[requestKey]*lostRequest{}, map[[16]byte]storedResponse{}
	if err := forEachPage(func(events []LostEvent) error { return r.indexPage(ctx, events) }); err != nil {
		return err
	}
	if err := forEachPage(func(events []LostEvent) error { return r.restorePage(ctx, events) }); err != nil {
		return err
	}
	if err := r.forEachAggregatePage(ctx, r.resolveConflicts); err != nil {
		return err
	}
	err := forEachPage(func(events []LostEvent) error {
		if err := r.restoreResponses(ctx, events); err != nil {
			return err
		}
		return r.storeRows(ctx)
	})
	if err != nil {
		return err
	}
	return r.forEachAggregatePage(ctx, r.repairAggregates)
}

// storeRows queues the changed rows, publishes the new events, and releases both.
func (r *Restoration) storeRows(ctx context.Context) error {
	stored, events := r.cache, r.newEvents
	r.cache, r.newEvents = newRowCache(), nil
	if err := stored.queueChangedRows(ctx, r.DB); err != nil {
		return err
	}
	return r.Publish(events)
}

func (r *Restoration) forEachAggregatePage(ctx context.Context, visit func(context.Context, []AggregateKey) error) error {
	for keys := range slices.Chunk(r.listAggregateKeys(), aggregatePageSize) {
		if err := visit(ctx, keys); err != nil {
			return err
		}
		if err := r.storeRows(ctx); err != nil {
			return err
		}
	}
	return nil
}

// requestKey relies on a request's events sharing its time and its correlation id.
type requestKey struct {
	occurredAt    int64
	correlationID string
}

// lostRequest summarizes the lost events of one request.
type lostRequest struct {
	firstEventID  schemas.ID
	aggregateIDs  []schemas.ID
	expectedCount int
}

func (r *Restoration) getRequest(event schemas.Event) *lostRequest {
	meta := event.Meta()
	key := requestKey{meta.OccurredAt.UnixMicro(), meta.CorrelationID}
	if r.requests[key] == nil {
		r.requests[key] = &lostRequest{firstEventID: meta.EventID}
	}
	return r.requests[key]
}

// indexPage records what restoring an event needs from the events in other pages.
func (r *Restoration) indexPage(ctx context.Context, events []LostEvent) error {
	for _, lost := range events {
		progress, meta := r.getProgress(lost.Event), lost.Event.Meta()
		progress.hasLostEvents = true
		if !lost.IsRestatement {
			progress.firstLostVersion = min(meta.AggregateVersion, cmp.Or(progress.firstLostVersion, meta.AggregateVersion))
		}
		header, _ := parseIdempotencyHeader(lost.Idempotency)
		request := r.getRequest(lost.Event)
		request.aggregateIDs, request.expectedCount = append(request.aggregateIDs, meta.AggregateID), request.expectedCount+header.eventCount
	}
	queueLoadLaterResponses(r.DB, r.UserID, events, r.laterResponses)
	if err := r.DB.Flush(ctx); err != nil {
		return err
	}
	for _, lost := range events {
		if retryEventID := r.findRetryEventID(lost); retryEventID != nil {
			r.RetryEventIDs = append(r.RetryEventIDs, *retryEventID)
		}
	}
	return nil
}

func (r *Restoration) restorePage(ctx context.Context, events []LostEvent) error {
	r.previousStates = queueLoadPreviousStates(r.DB, r.UserID,
		column.Extract(events, func(lost *LostEvent) [16]byte { return lost.Event.Meta().AggregateID }),
		column.Extract(events, func(lost *LostEvent) int64 { return r.getProgress(lost.Event).firstLostVersion - 1 }))
	for _, lost := range events {
		r.prefetchRows(lost.Event)
	}
	if err := r.cache.loadRows(ctx, r.DB); err != nil {
		return err
	}
	for _, lost := range events {
		request := r.getRequest(lost.Event)
		lost.RequestAggregateIDs, lost.IsComplete = request.aggregateIDs, len(request.aggregateIDs) == request.expectedCount
		if _, err := r.restoreEvent(ctx, lost); err != nil {
			return err
		}
	}
	return r.storeRows(ctx)
}

// prefetchRows requests the rows that an event will need, so that one round trip loads those of all events.
func (r *Restoration) prefetchRows(event schemas.Event) {
	if restorer := r.Restorers.findRestorer(event); restorer != nil {
		r.discoverRows(func(tx *TxContext) error { return restorer.Restore(tx, LostEvent{Event: event}) })
	}
	for _, reference := range r.Restorers.listReferences(event) {
		r.prefetchRows(reference)
	}
}

// restoreEvent first reconstructs what the event refers to and neither Kafka nor the database has: topics are published independently.
func (r *Restoration) restoreEvent(ctx context.Context, lost LostEvent) (isApplied bool, err error) {
	restorer := r.Restorers.findRestorer(lost.Event)
	if restorer == nil {
		return false, nil
	}
	for _, reference := range r.Restorers.listReferences(lost.Event) {
		if r.getProgress(reference).hasLostEvents {
			continue
		}
		isReconstructed, err := r.restoreEvent(ctx, LostEvent{Event: reference})
		if err != nil {
			return false, err
		} else if isReconstructed {
			r.newEvents = append(r.newEvents, reference)
		}
	}
	hasSaved, err := r.runStep(ctx, false, func(tx *TxContext) error { return restorer.Restore(tx, lost) })
	if err != nil || !hasSaved {
		return false, err
	}
	r.getProgress(lost.Event).appliedVersion = lost.Event.Meta().AggregateVersion
	return true, nil
}

// resolveConflicts publishes each merged state at a version above those of both histories.
func (r *Restoration) resolveConflicts(ctx context.Context, keys []AggregateKey) error {
	for _, key := range keys {
		if conflict := r.aggregates[key].conflict; conflict != nil {
			r.MergeCount++
			if _, err := r.runStep(ctx, true, conflict.saveMerged); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Restoration) repairAggregates(ctx context.Context, keys []AggregateKey) error {
	var steps []func(*TxContext) error
	for _, key := range keys {
		for _, restorer := range r.Restorers {
			if restorer.Repair != nil {
				steps = append(steps, func(tx *TxContext) error { return restorer.Repair(tx, key.id) })
			}
		}
	}
	for _, step := range steps {
		r.discoverRows(step)
	}
	for _, step := range steps {
		if _, err := r.runStep(ctx, false, step); err != nil {
			return err
		}
	}
	return nil
}

func (r *Restoration) listAggregateKeys() []AggregateKey {
	return slices.SortedFunc(maps.Keys(r.aggregates), func(a, b AggregateKey) int { return a.id.Compare(b.id) })
}

func (r *Restoration) getProgress(event schemas.Event) *aggregateProgress {
	key := GetAggregateKey(event)
	if r.aggregates[key] == nil {
		r.aggregates[key] = &aggregateProgress{}
	}
	return r.aggregates[key]
}

// discoverRows runs step up to its first cache miss and discards the result, so that the next load includes its rows.
func (r *Restoration) discoverRows(step func(*TxContext) error) {
	_ = r.newTxContext().runUseCase(step)
}

func (r *Restoration) newTxContext() *TxContext {
	return &TxContext{UserID: r.UserID, Now: r.Now, cache: r.cache, restoration: r}
}

// runStep runs a use case, loading rows as it reads them, and makes its changes visible to the next step.
func (r *Restoration) runStep(ctx context.Context, asSnapshot bool, step func(*TxContext) error) (hasSaved bool, err error) {
	tx := r.newTxContext()
	tx.loadRows = func() error { return r.cache.loadRows(ctx, r.DB) }
	if err := tx.runUseCase(step); err != nil {
		return false, err
	}
	rows, err := encodeRows(tx.savedRows)
	for _, row := range rows {
		r.cache.putRow(row.rowKey, row.storedRow)
	}
	for _, event := range tx.events {
		event.Meta().Snapshot = asSnapshot
	}
	r.newEvents = append(r.newEvents, tx.events...)
	return len(rows) > 0, err
}
