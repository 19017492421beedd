package producers_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/outbox/outboxtest"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// notes is an aggregate that grows by a word at each write, so that a lost or repeated write shows.
var notes = &producers.Table[string]{Name: "notes", BuildEvent: func(text string, _ int64) schemas.Event {
	return &schemas.ProfileUpdated{ProfileEvent: schemas.ProfileEvent{Profile: schemas.Profile{TimeZone: text}}}
}}

func newAppendRequest(userID, key, word string) producers.Request {
	return producers.Request{UserID: userID, Key: key, Fingerprint: producers.ComputeDigest([]byte(word)), Run: func(tx *producers.TxContext) (producers.Result, error) {
		row, _ := notes.Get(tx, schemas.ID{})
		row.State += word
		notes.Save(tx, &row)
		switch word {
		case "rejected":
			return producers.Result{}, apierror.Invalid("word", "no")
		case "panic":
			panic("a bug")
		}
		return producers.Result{Body: row.State, Version: row.Version}, nil
	}}
}

type fixture struct {
	*testing.T
	pool   *pgxpool.Pool
	writer outbox.Writer
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
	f := fixture{t, pool, outboxtest.Setup(t, pool, "test")}
	testutil.RequireNoError(t, postgres.Migrate(t.Context(), pool, producers.Module.Name, producers.Module.Migrations))
	testutil.Exec(t, pool, `create table notes (user_id text, id uuid, version bigint, live boolean,
		state json check (state::text not like '%forbidden%'), primary key (user_id, id))`)
	return f
}

// startUnitOfWork starts the unit of work of one API process.
func (f fixture) startUnitOfWork() *producers.UnitOfWork {
	u := producers.Start(f.pool, f.writer, time.Now)
	f.Cleanup(u.Stop)
	return u
}

func (f fixture) countRows(table string) int {
	return testutil.QueryValue[int](f, f.pool, `select count(*) from `+table)
}

func runConcurrently(count int, do func(i int)) {
	var tasks sync.WaitGroup
	for i := range count {
		tasks.Go(func() { do(i) })
	}
	tasks.Wait()
}

func getErrorCode(err error) apierror.Code {
	if rejected, ok := errors.AsType[*apierror.Error](err); ok {
		return rejected.Code
	}
	return ""
}

func TestIdempotencyKey_RunsOnceAcrossProcesses(t *testing.T) {
	f := newFixture(t)
	unitsOfWork := []*producers.UnitOfWork{f.startUnitOfWork(), f.startUnitOfWork()}
	responses := make([]producers.Response, 50)
	runConcurrently(len(responses), func(i int) {
		var err error
		if responses[i], err = unitsOfWork[i%2].Do(t.Context(), newAppendRequest("u", "key", "a")); err != nil {
			t.Error(err)
		}
	})
	executionCount := 0
	for _, response := range responses {
		if !response.Replayed {
			executionCount++
		}
		if string(response.Body) != `"a"` || response.EventID == nil || *response.EventID != *responses[0].EventID || response.LastOutboxID == 0 {
			t.Fatalf("response = %+v, expected the same as the first, %+v", response, responses[0])
		}
	}
	if executionCount != 1 || f.countRows("outbox.events") != 1 {
		t.Errorf("it ran %d times, and made %d events", executionCount, f.countRows("outbox.events"))
	}
	if _, err := unitsOfWork[0].Do(t.Context(), newAppendRequest("u", "key", "b")); getErrorCode(err) != apierror.CodeIdempotencyKeyReused {
		t.Errorf("another request with the key: %v", err)
	}
	if response, err := unitsOfWork[0].Do(t.Context(), newAppendRequest("other", "key", "b")); err != nil || response.Replayed {
		t.Errorf("another user with the key: %+v, %v", response, err)
	}
}

func TestOutbox_UserEventsAreInCommitOrder(t *testing.T) {
	f := newFixture(t)
	unitsOfWork := []*producers.UnitOfWork{f.startUnitOfWork(), f.startUnitOfWork()}
	const writeCount, userCount = 300, 3
	runConcurrently(writeCount, func(i int) {
		testutil.WaitUntil(t, "a write", func() bool {
			_, err := unitsOfWork[i%2].Do(t.Context(), newAppendRequest(fmt.Sprint(i%userCount), fmt.Sprint(i), "x"))
			return !errors.Is(err, producers.ErrBusy)
		})
	})
	events, _ := outboxtest.EventsAfter(t, f.pool, 0)
	eventCounts := map[string]int{}
	for _, event := range events {
		meta := event.Meta()
		eventCounts[meta.UserID]++
		if n := eventCounts[meta.UserID]; meta.AggregateVersion != int64(n) || len(event.State().(*schemas.Profile).TimeZone) != n {
			t.Fatalf("event %d of a user is %+v", n, event)
		}
	}
	if len(events) != writeCount || f.countRows("outbox.pending") != writeCount {
		t.Errorf("%d writes made %d events", writeCount, len(events))
	}
}

func TestFailedRequest_StoresNothingAndFailsNoOther(t *testing.T) {
	f := newFixture(t)
	u := f.startUnitOfWork()
	words := []string{"fine", "rejected", "panic", "forbidden", strings.Repeat("x", outbox.MaxValueBytes)}
	const countPerWord = 8
	runConcurrently(countPerWord*len(words), func(i int) {
		word := i % len(words)
		_, err := u.Do(t.Context(), newAppendRequest(fmt.Sprint(i), "key", words[word]))
		if expected := []apierror.Code{"", apierror.CodeInvalid, "", "", apierror.CodeTooLarge}[word]; (err == nil) != (word == 0) || getErrorCode(err) != expected {
			t.Errorf("%.10s: %v", words[word], err)
		}
	})
	for _, table := range []string{"notes", "writes.users", "writes.replies", "outbox.events"} {
		if f.countRows(table) != countPerWord {
			t.Errorf("%s has %d rows, expected %d", table, f.countRows(table), countPerWord)
		}
	}
}

func TestLockedUser_BlocksNoOtherUser(t *testing.T) {
	f := newFixture(t)
	u := f.startUnitOfWork()
	_, err := u.Do(t.Context(), newAppendRequest("stuck", "first", "a"))
	testutil.RequireNoError(t, err)
	lockHolder := testutil.BeginTransaction(t, f.pool, `select from writes.users where user_id = 'stuck' for update`)

	runConcurrently(200, func(i int) {
		userID, expected := fmt.Sprint(i), error(nil)
		if i%2 == 0 {
			userID, expected = "stuck", producers.ErrBusy
		}
		if _, err := u.Do(t.Context(), newAppendRequest(userID, fmt.Sprint(i), "b")); !errors.Is(err, expected) {
			t.Errorf("%s: error = %v, expected %v", userID, err, expected)
		}
	})

	testutil.RequireNoError(t, lockHolder.Rollback(t.Context()))
	if response, err := u.Do(t.Context(), newAppendRequest("stuck", "0", "b")); err != nil || string(response.Body) != `"ab"` {
		t.Errorf("after the lock: %s, %v", response.Body, err)
	}
}

func TestUniqueViolation_IsNotRetriedAsContention(t *testing.T) {
	f := newFixture(t)
	testutil.Exec(t, f.pool, `create unique index notes_version_key on notes (version)`)
	u := f.startUnitOfWork()
	_, err := u.Do(t.Context(), newAppendRequest("ann", "key", "a"))
	testutil.RequireNoError(t, err)
	_, err = u.Do(t.Context(), newAppendRequest("bob", "key", "a"))
	if err == nil || postgres.IsOutage(err) || !strings.Contains(err.Error(), "notes_version_key") {
		t.Errorf("error = %v, expected one that names notes_version_key", err)
	}
}

func TestIDCollision_IsReportedWithItsCause(t *testing.T) {
	f := newFixture(t)
	u := f.startUnitOfWork()
	_, err := u.Do(t.Context(), newAppendRequest("ann", "", "a"))
	testutil.RequireNoError(t, err)
	// Two ids collide, since a failed batch is retried in a dedicated transaction.
	_, err = u.Do(t.Context(), newAppendRequest("ann", "", "b"))
	testutil.RequireNoError(t, err)
	testutil.Exec(t, f.pool, `select setval('outbox.events_id_seq', 1, false)`)
	_, err = u.Do(t.Context(), newAppendRequest("ann", "", "c"))
	if !outbox.IsIDCollision(err) || !strings.Contains(err.Error(), "outfitguru setup") {
		t.Errorf("error = %v, expected an id collision that names the remedy", err)
	}
}
