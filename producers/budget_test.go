package producers_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
)

// blockQueue occupies the user's queue with a request until unblock is called, so that later requests queue for one batch.
func blockQueue(t *testing.T, u *producers.UnitOfWork, userID string) (unblock func()) {
	started, resume := make(chan struct{}), make(chan struct{})
	signalStart := sync.OnceFunc(func() { close(started) })
	testutil.RunInBackground(t, func(ctx context.Context) {
		_, _ = u.Do(ctx, producers.Request{UserID: userID, Run: func(*producers.TxContext) (producers.Result, error) {
			signalStart()
			<-resume
			return producers.Result{}, nil
		}})
	})
	<-started
	return func() { close(resume) }
}

func TestBatch_IsBoundedByBytes(t *testing.T) {
	const requestCount = 12
	for name, test := range map[string]struct{ existingBytes, addedBytes, maxEventsPerTransaction int }{
		"requests that write much are deferred":                   {0, 15_000, 8},
		"requests that read large rows get their own transaction": {100_000, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			u := f.startUnitOfWork()
			_, err := u.Do(t.Context(), newAppendRequest("ann", "", strings.Repeat("x", test.existingBytes)))
			testutil.RequireNoError(t, err)
			unblock := blockQueue(t, u, "ann")
			var tasks sync.WaitGroup
			for index := range requestCount {
				tasks.Go(func() {
					request := newAppendRequest("ann", fmt.Sprint(index), strings.Repeat("y", test.addedBytes))
					testutil.WaitUntil(t, "the request to commit", func() bool { _, err := u.Do(t.Context(), request); return err == nil })
				})
			}
			testutil.WaitUntil(t, "every request to be queued", func() bool { return u.CountQueued() == requestCount })
			unblock()
			tasks.Wait()

			maxEventCount := testutil.QueryValue[int](t, f.pool, `select count(*) from outbox.events group by xmin::text order by 1 desc limit 1`)
			length := testutil.QueryValue[int](t, f.pool, `select length(state #>> '{}') from notes`)
			if expected := test.existingBytes + requestCount*test.addedBytes; maxEventCount > test.maxEventsPerTransaction || length != expected {
				t.Errorf("a transaction has %d events, and the note %d bytes; expected at most %d, and %d", maxEventCount, length, test.maxEventsPerTransaction, expected)
			}
		})
	}
}
