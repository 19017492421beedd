// Package consistency lets a read wait until it reflects a user's own writes and the events derived from them.
//
// A token is an outbox id, and covers all of a user's rows up to it. First deliveries are in order, so a
// processor that has handled the last of those rows on each of its topics has handled them all.
package consistency

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/schemas"
)

// WaitTimeout bounds a read's wait for all processors. After it the read is answered and marked as stale.
const WaitTimeout = 5 * time.Second

// Token encodes an outbox id as a Consistency-Token.
func Token(outboxID int64) string { return "t" + strconv.FormatInt(outboxID, 36) }

// Parse returns the outbox id of a token. It accepts only the encoding that [Token] produces.
func Parse(token string) (outboxID int64, err error) {
	outboxID, err = strconv.ParseInt(token[min(1, len(token)):], 36, 64)
	if err != nil || outboxID < 0 || Token(outboxID) != token {
		return 0, apierror.Invalid("Consistency-Token", "must be a token that a write returned")
	}
	return outboxID, nil
}

// Stage describes one processor on the path from a write to a read.
type Stage struct {
	Name string
	// Written lists its input topics that requests write to, and Derived those that other processors publish to.
	Written, Derived []string
	// Upstream names the processors that publish to Derived, transitively.
	Upstream []string
}

// Waiter waits for processors. A process has one, so that its waiting reads share a watcher.
type Waiter struct {
	stages  []Stage
	watcher *watcher
}

// NewWaiter returns a waiter for stages, which lists each processor after those upstream of it.
func NewWaiter(pool *pgxpool.Pool, stages []Stage) Waiter {
	return Waiter{stages, &watcher{pool: pool, epoch: time.Now(), wake: make(chan struct{}, 1), checkTimes: map[*stageWait]time.Time{}}}
}

// Wait returns once the named processors reflect the user's writes up to outboxID. It returns the names of those,
// upstream ones included, that did not within [WaitTimeout] or that have dead-lettered one of the writes.
func (w Waiter) Wait(ctx context.Context, userID string, outboxID int64, processors ...string) (stale []string, err error) {
	// Text that Postgres rejects would fail the statement for every waiting read.
	if err := text.CheckString("userId", userID, schemas.MaxUserIDBytes); err != nil {
		return nil, err
	}
	deadline := time.Now().Add(WaitTimeout)
	isStale := map[string]bool{}
	for _, stage := range w.selectStages(processors) {
		isCurrent, err := w.watcher.awaitStage(ctx, newStageWait(stage, userID, outboxID, deadline))
		if err != nil {
			return nil, err
		}
		for _, upstream := range stage.Upstream {
			isCurrent = isCurrent && !isStale[upstream]
		}
		isStale[stage.Name] = !isCurrent
		if !isCurrent {
			stale = append(stale, stage.Name)
		}
	}
	return stale, nil
}

// selectStages returns the named stages and those upstream of them, in dependency order.
func (w Waiter) selectStages(processors []string) []Stage {
	for _, stage := range w.stages {
		if slices.Contains(processors, stage.Name) {
			processors = slices.Concat(processors, stage.Upstream)
		}
	}
	return slices.DeleteFunc(slices.Clone(w.stages), func(stage Stage) bool { return !slices.Contains(processors, stage.Name) })
}

// Names lists every processor.
func (w Waiter) Names() (names []string) {
	for _, stage := range w.stages {
		names = append(names, stage.Name)
	}
	return names
}
