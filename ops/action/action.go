package action

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	heartbeatInterval = 500 * time.Millisecond
	// heartbeatTimeout is the Postgres interval after which an action without a heartbeat counts as interrupted.
	heartbeatTimeout = "30 seconds"
)

var errOutcomeNotStored = errors.New("the action's outcome was not stored")

// Progress counts an action's work, in a unit of its choice. A Total of 0 means unknown.
type Progress struct{ Done, Total atomic.Int64 }

// Action is an operation whose request has been validated, and that is ready to run.
type Action[Result any] struct {
	log     *Log
	kind    Kind
	request any
	work    func(context.Context, *Progress) (Result, error)
}

// Kind names a type of action, and sets its concurrency limits.
type Kind struct {
	Name string
	// IsBulk marks an action that holds events in memory, and so waits for one of maxBulkActions slots.
	IsBulk bool
	// ExclusiveAs, if set, is the noun phrase for an action that is rejected while another with its Name is running.
	// A request with "dryRun": true does not count as running.
	ExclusiveAs string
}

// New returns an action that runs work. request is stored in its record as JSON.
func New[Result any](log *Log, kind Kind, request any, work func(context.Context, *Progress) (Result, error)) Action[Result] {
	return Action[Result]{log, kind, request, work}
}

// Run runs the action and records it under actor. onProgress, if not nil, is called every 500 ms.
func (a Action[Result]) Run(ctx context.Context, actor string, onProgress func(done, total int64)) (result Result, err error) {
	id, err := a.insertRecord(ctx, Attempt{Actor: actor})
	if err != nil {
		return result, err
	}
	return a.runAndRecord(ctx, id, onProgress)
}

// Start runs the action in the background until it finishes or the log is closed, and returns its record.
// If the attempt's key is already used, it starts nothing and returns the result of [Log.FindByKey].
func (a Action[Result]) Start(ctx context.Context, attempt Attempt) (record Record, replayed bool, err error) {
	id, err := a.insertRecord(ctx, attempt)
	if errors.Is(err, errKeyUsed) {
		return a.log.FindByKey(ctx, attempt)
	} else if err != nil {
		return record, false, err
	}
	a.log.background.Go(func() {
		if _, err := a.runAndRecord(a.log.backgroundCtx, id, nil); errors.Is(err, errOutcomeNotStored) {
			a.log.system.Logger.Error("cannot store an action's outcome, so its state will be interrupted", "action", id, "error", err)
		}
	})
	record, err = a.log.Get(ctx, id)
	return record, false, err
}

func (a Action[Result]) runAndRecord(ctx context.Context, id schemas.ID, onProgress func(done, total int64)) (result Result, err error) {
	var progress Progress
	var heartbeat sync.WaitGroup
	heartbeatCtx, stopHeartbeat := context.WithCancel(ctx)
	heartbeat.Go(func() {
		for backoff.Sleep(heartbeatCtx, heartbeatInterval) == nil {
			done, total := progress.Done.Load(), progress.Total.Load()
			if onProgress != nil {
				onProgress(done, total)
			}
			_, _ = postgres.Exec(heartbeatCtx, a.log.system.Pool, `update ops.actions set done = $2, total = $3, alive_at = now() where id = $1`, id, done, total)
		}
	})
	result, err = a.runWhenAdmitted(ctx, &progress)
	stopHeartbeat()
	heartbeat.Wait()

	errorMessage := ""
	if err != nil {
		errorMessage = strings.ToValidUTF8(strings.ReplaceAll(err.Error(), "\x00", ""), "")
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	var namesUsers bool
	recordErr := postgres.ExecReturning(ctx, a.log.system.Pool, `
		update ops.actions set done = $2, total = $3, result = $4, error = $5, finished_at = now() where id = $1
		returning ops.named_users(request, result) <> '[]'`,
		id, progress.Done.Load(), progress.Total.Load(), result, errorMessage).Scan(&namesUsers)
	if namesUsers {
		recordErr = a.log.removeConcurrentlyErasedUsers(ctx, id)
	}
	if recordErr != nil && !errors.Is(recordErr, pgx.ErrNoRows) { // a restore may have removed the record
		err = errors.Join(err, fmt.Errorf("%w: %w", errOutcomeNotStored, recordErr))
	}
	return result, err
}

// Record is the stored state of a running or finished action.
type Record struct {
	ID         schemas.ID      `json:"id"`
	Actor      string          `json:"actor"`
	Name       string          `json:"name"`
	Request    json.RawMessage `json:"request"`
	State      string          `json:"state" enum:"running,done,failed,interrupted"`
	Done       int64           `json:"done"`
	Total      int64           `json:"total" doc:"0 if it is not known"`
	Result     json.RawMessage `json:"result"`
	Error      string          `json:"error,omitempty"`
	StartedAt  time.Time       `json:"startedAt"`
	FinishedAt *time.Time      `json:"finishedAt"`
}

const selectActions = `
	select id, actor, name, request, case
		when error <> '' then 'failed'
		when finished_at is not null then 'done'
		when alive_at < now() - interval '` + heartbeatTimeout + `' then 'interrupted'
		else 'running' end,
	done, total, result, error, started_at, finished_at from ops.actions`

// Get returns the record of one action.
func (l *Log) Get(ctx context.Context, id schemas.ID) (Record, error) {
	rows, _ := l.system.Pool.Query(ctx, selectActions+` where id = $1`, id)
	record, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[Record])
	if errors.Is(err, pgx.ErrNoRows) {
		return record, apierror.NotFound("there is no action %s", id)
	}
	return record, err
}

// List returns a page of records, newest first, and the cursor of the next page, or "" after the last.
func (l *Log) List(ctx context.Context, cursor string, limit int) (page []Record, nextCursor string, err error) {
	var beforeID *schemas.ID
	if cursor != "" {
		beforeID = new(schemas.ID)
		if beforeID.UnmarshalText([]byte(cursor)) != nil {
			return nil, "", apierror.InvalidCursor()
		}
	}
	rows, _ := l.system.Pool.Query(ctx, selectActions+` where $1::uuid is null or id < $1 order by id desc limit $2`, beforeID, limit+1)
	page, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Record])
	if len(page) > limit {
		return page[:limit], page[limit-1].ID.String(), nil
	}
	return page, "", err
}

// Advance adds count to Done, and raises Total if that was an underestimate.
func (p *Progress) Advance(count int) {
	done := p.Done.Add(int64(count))
	if done > p.Total.Load() {
		p.Total.Store(done)
	}
}

// WithTarget returns request's JSON fields together with field, set to name, for the record of an action on one target.
func WithTarget(field, name string, request any) map[string]any {
	fields := map[string]any{field: name}
	encoded, _ := json.Marshal(request)
	_ = json.Unmarshal(encoded, &fields)
	return fields
}

func (a Action[Result]) runWhenAdmitted(ctx context.Context, progress *Progress) (result Result, err error) {
	if a.kind.IsBulk {
		if err := a.log.bulkActionSlots.Acquire(ctx, 1); err != nil {
			return result, err
		}
		defer a.log.bulkActionSlots.Release(1)
	}
	return a.work(ctx, progress)
}
