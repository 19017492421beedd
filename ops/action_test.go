package ops_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/recovery"
)

func TestIdempotencyKey_StartsOneAction(t *testing.T) {
	w := newFixture(t, "api")
	post := func(key, path, body string) client.Response {
		reply, err := w.API.Send(t.Context(), http.MethodPost, "/v1/ops"+path, []byte(body), http.Header{"Idempotency-Key": {key}})
		if err != nil {
			t.Error(err)
		}
		return reply
	}
	var replies [4]client.Response
	var requests sync.WaitGroup
	for i := range replies {
		requests.Go(func() { replies[i] = post("once", "/backfill", `{}`) })
	}
	requests.Wait()
	replayedCount := 0
	for _, reply := range replies {
		if reply.Status != http.StatusAccepted || reply.Header.Get("Location") != replies[0].Header.Get("Location") {
			t.Fatalf("got %d %s", reply.Status, reply.Body)
		}
		replayedCount += len(reply.Header.Values("Idempotent-Replayed"))
	}
	if replayedCount != len(replies)-1 {
		t.Errorf("%d replies were marked as replayed", replayedCount)
	}
	for _, step := range []struct {
		key, path, body string
		status          int
	}{
		{"once", "/backfill", `{"topic":"wears"}`, 422},
		{"once", "/recover", `{}`, 422},
		{"pause", "/processors/gaps/pause", ``, 202},
		{"pause", "/processors/history/pause", ``, 422},
		{"é", "/backfill", `{}`, 400},
		{"", "/backfill", `{}`, 202},
		{"", "/backfill", `{}`, 202},
	} {
		if reply := post(step.key, step.path, step.body); reply.Status != step.status {
			t.Errorf("%+v: got %d %s", step, reply.Status, reply.Body)
		}
	}
	if actionCount := testutil.QueryValue[int](t, w.Pool, `select count(*) from ops.actions`); actionCount != 4 {
		t.Errorf("there are %d actions", actionCount)
	}
}

func TestRecover_RejectsConcurrentRecovery(t *testing.T) {
	w := newFixture(t, "api")
	run := func(request recovery.RecoverRequest) error {
		_, err := w.Ops.Recovery.Recover(request).Run(t.Context(), "second", nil)
		return err
	}
	w.execSQL(`insert into ops.actions (id, actor, name, request, alive_at) values (gen_random_uuid(), 'first', 'recover', '{}', now() + interval '1 hour')`)
	if err := run(recovery.RecoverRequest{}); err == nil || !strings.Contains(err.Error(), "first is already running a recovery") {
		t.Fatalf("got %v", err)
	}
	testutil.RequireNoError(t, run(recovery.RecoverRequest{DryRun: true}))
	w.execSQL(`update ops.actions set alive_at = now() - interval '1 minute'`)
	testutil.RequireNoError(t, run(recovery.RecoverRequest{}))
}
