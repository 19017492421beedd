package consistency_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/consistency"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestWait_ConcurrentReadsShareOneConnectionAndItsChecks(t *testing.T) {
	t.Parallel()
	const readCount = 512
	pool := createDatabase(t)
	rows := make([]outbox.Row, readCount)
	for i := range rows {
		rows[i] = outbox.Row{EventID: schemas.NewID(), CreatedAt: time.Now(), Topic: "wears", UserID: fmt.Sprint(i), Value: []byte{0}}
	}
	testutil.RequireNoError(t, postgres.Transact(t.Context(), pool, func(tx *postgres.Tx) error {
		outbox.Append(tx, rows)
		return nil
	}))

	waiterPool, err := pgxpool.New(t.Context(), pool.Config().ConnString())
	testutil.RequireNoError(t, err)
	defer waiterPool.Close()
	countChecks := func() int64 { return waiterPool.Stat().AcquireCount() }
	waiter := consistency.NewWaiter(waiterPool, []consistency.Stage{{Name: "history", Written: []string{"wears"}}})

	var reads sync.WaitGroup
	defer reads.Wait()
	for i := range readCount {
		reads.Go(func() {
			stale, err := waiter.Wait(t.Context(), fmt.Sprint(i), readCount, "history")
			if isStale := len(stale) > 0; err != nil || isStale != (i%2 == 1) {
				t.Errorf("user %d: stale processors %v, error %v", i, stale, err)
			}
		})
	}
	testutil.WaitUntil(t, "the first check", func() bool { return countChecks() > 1 })
	// Neither of these may fail the check that the other reads share.
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := waiter.Wait(cancelled, "1", readCount, "history"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled read returned %v", err)
	}
	if _, err := waiter.Wait(t.Context(), "\x00\xff", readCount, "history"); err == nil {
		t.Error("a user id that Postgres cannot store was accepted")
	}
	testutil.Exec(t, pool, `
		insert into processing.processed_events (event_id, "offset", partition, consumer, topic, outcome)
		select event_id, id, 0, 'history', topic, 'applied' from outbox.events where user_id::integer % 2 = 0`)

	reads.Wait()
	if connectionCount := waiterPool.Stat().NewConnsCount(); connectionCount != 1 || countChecks() >= readCount {
		t.Errorf("%d reads used %d connections and %d checks", readCount, connectionCount, countChecks())
	}
}

func TestComputeInterval_BacksOffInPowersOfTwo(t *testing.T) {
	t.Parallel()
	for ageMillis, expectedMillis := range map[time.Duration]time.Duration{0: 1, 3: 1, 4: 2, 63: 16, 64: 32, 3500: 128, 3600: 256, 5000: 256} {
		if actual := consistency.ComputeInterval(ageMillis * time.Millisecond); actual != expectedMillis*time.Millisecond {
			t.Errorf("the interval at an age of %d ms is %s, expected %d ms", ageMillis, actual, expectedMillis)
		}
	}
}
