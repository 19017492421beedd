package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

// blockCommits makes every write wait inside its COMMIT, until the returned transaction ends.
func blockCommits(t *testing.T, s *apptest.Stack) pgx.Tx {
	testutil.Exec(t, s.Pool, `
		create function wait() returns trigger language plpgsql set lock_timeout = 0
			as 'begin perform pg_advisory_xact_lock_shared(1); return null; end';
		create constraint trigger wait after insert on outbox.events initially deferred for each row execute function wait()`)
	return testutil.BeginTransaction(t, s.Pool, `select pg_advisory_xact_lock(1)`)
}

func waitForBlockedWrite(t *testing.T, s *apptest.Stack) {
	testutil.WaitUntil(t, "a write to be held", func() bool {
		return testutil.QueryValue[bool](t, s.Pool, `select exists (select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock')`)
	})
}

func countRows(t *testing.T, s *apptest.Stack, table string) int {
	return testutil.QueryValue[int](t, s.Pool, `select count(*) from `+table)
}

func TestIdempotencyKey_ExecutesOnceAcrossSIGKILL(t *testing.T) {
	t.Parallel()
	for name, committed := range map[string]bool{"before its commit": false, "after its commit": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.New(t)
			killedServer, survivingServer := startServer(t, s, "api", reserveAddress(t)), startServer(t, s, "api", reserveAddress(t))
			_, err := addItem(t.Context(), "ann", "earlier", survivingServer.api)
			testutil.RequireNoError(t, err)
			var blockingTx pgx.Tx
			if committed {
				blockingTx = blockCommits(t, s)
			} else {
				blockingTx = testutil.BeginTransaction(t, s.Pool, `lock table wardrobe.sizes`) // a write reads this once it has its user's lock
			}

			replies := make([]client.Response, 50)
			var sending sync.WaitGroup
			send := func(replies []client.Response, apis ...client.Client) {
				for i := range replies {
					sending.Go(func() {
						var err error
						if replies[i], err = addItem(t.Context(), "ann", "the key", apis...); err != nil {
							t.Error(err)
						}
					})
				}
			}
			send(replies[:25], killedServer.api, survivingServer.api)
			waitForBlockedWrite(t, s)
			send(replies[25:], survivingServer.api)
			testutil.RequireNoError(t, killedServer.SignalAndWait(syscall.SIGKILL)) // Postgres finishes a COMMIT that it has begun, even if the client is gone
			testutil.RequireNoError(t, blockingTx.Rollback(t.Context()))
			sending.Wait()

			executedCount := 0
			for _, reply := range replies {
				if reply.Header.Get("Idempotent-Replayed") == "" {
					executedCount++
				}
				if reply.Status != http.StatusCreated || !bytes.Equal(reply.Body, replies[0].Body) || reply.Header.Get("Event-Id") != replies[0].Header.Get("Event-Id") {
					t.Fatalf("response = %d %s, expected 201 %s", reply.Status, reply.Body, replies[0].Body)
				}
			}
			if expected := map[bool]int{false: 1, true: 0}[committed]; executedCount != expected {
				t.Errorf("%d replies were not replays, expected %d", executedCount, expected)
			}
			if items, events := countRows(t, s, "wardrobe.items"), countRows(t, s, "outbox.events"); items != 2 || events != 2 {
				t.Errorf("two keys made %d items and %d events", items, events)
			}
		})
	}
}

func TestSIGTERM_CompletesInFlightRequest(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	apiServer := startServer(t, s, "api", reserveAddress(t))
	blockingTx := blockCommits(t, s)
	var sending sync.WaitGroup
	defer sending.Wait()
	sending.Go(func() {
		if reply, err := addItem(t.Context(), "ann", "key", apiServer.api); err != nil || reply.Header.Get("Idempotent-Replayed") != "" {
			t.Errorf("response = %d %v, %v; expected a success that is not a replay", reply.Status, reply.Header, err)
		}
	})
	waitForBlockedWrite(t, s)
	apiServer.sendSignal(syscall.SIGTERM)
	testutil.WaitUntil(t, "the listener to close", func() bool {
		_, err := apiServer.api.Send(t.Context(), http.MethodGet, "/healthz", nil, nil)
		return err != nil
	})
	testutil.RequireNoError(t, blockingTx.Rollback(t.Context()))
	apiServer.expectExit(true, "")
}

func TestRollingRestart_FailsNoRetriedRequest(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	addresses := []string{reserveAddress(t), reserveAddress(t)}
	servers := []server{startServer(t, s, "all", addresses[0]), startServer(t, s, "all", addresses[1])}

	var acknowledged atomic.Int64
	var stops []func()
	for writer := range 4 {
		apis := []client.Client{servers[writer%2].api, servers[1-writer%2].api}
		stops = append(stops, testutil.RunInBackground(t, func(ctx context.Context) {
			for n := 0; ctx.Err() == nil; n++ {
				if _, err := addItem(context.WithoutCancel(ctx), fmt.Sprint(writer, "-", n/20), fmt.Sprint(n), apis...); err != nil {
					t.Error(err)
					return
				}
				acknowledged.Add(1)
			}
		}))
	}
	waitForWrites := func() {
		target := acknowledged.Load() + 100
		testutil.WaitUntil(t, "more writes", func() bool { return acknowledged.Load() >= target })
	}
	for i, address := range addresses {
		waitForWrites()
		servers[i].sendSignal(syscall.SIGTERM)
		servers[i].expectExit(true, "")
		servers[i] = startServer(t, s, "all", address)
	}
	waitForWrites()
	for _, stop := range stops {
		stop()
	}

	expected := int(acknowledged.Load())
	testutil.WaitUntil(t, "analytics to count every item once", func() bool {
		var overall struct{ ItemCount int }
		reply, err := servers[0].api.Send(t.Context(), http.MethodGet, "/v1/analytics", nil, nil)
		return err == nil && reply.Decode(&overall) == nil && overall.ItemCount == expected
	})
	if items, deadLetterCount := countRows(t, s, "wardrobe.items"), countRows(t, s, "processing.dead_letters"); items != expected || deadLetterCount != 0 {
		t.Errorf("%d acknowledged writes left %d items and %d dead letters", expected, items, deadLetterCount)
	}
}

func TestStatus_NamesRowRejectedByBroker(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	admin := kadm.NewClient(testutil.NewKafkaClient(t, s.Config.KafkaBrokers))
	limitTopic := func(bytes string) {
		_, err := admin.AlterTopicConfigs(t.Context(), []kadm.AlterConfig{{Name: "max.message.bytes", Value: &bytes}}, schemas.WardrobeTopic.WithPrefix(s.Config.TopicPrefix))
		testutil.RequireNoError(t, err)
	}
	limitTopic("2000")
	s.Run(app.RoleAPI, app.RoleRelay)
	var randomText strings.Builder // incompressible
	for range 200 {
		randomText.WriteString(rand.Text())
	}
	s.User("bob").AddItem("Cap", "hat")
	oversized := s.User("ann").Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Hat", "type": "hat", "metadata": apptest.Fields{"noise": randomText.String()}}, nil)
	testutil.WaitUntil(t, "the broker's rejection", func() bool { return countRows(t, s, "outbox.pending where refusal is not null") == 1 })

	status := startProcess(t, buildEnvironment(s), "status", "--check")
	status.expectExit(false, "outbox rows [2]: MESSAGE_TOO_LARGE")
	status.expectExit(false, oversized.Header.Get("Event-Id"))

	limitTopic("1000000")
	testutil.WaitUntil(t, "the row to be published", func() bool { return countRows(t, s, "outbox.pending") == 0 })
	if report, err := s.Ops.Status.Report(t.Context()); err != nil || len(report.Outbox.RejectedRows) > 0 {
		t.Errorf("after raising the limit, outbox status = %+v, %v", report.Outbox, err)
	}
}
