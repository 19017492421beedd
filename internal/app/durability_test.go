package app_test

import (
	"net/http"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
)

// Each write has its own crash, because a durable commit also flushes every earlier one.
func TestWrites_SurviveCrashWithSynchronousCommitOff(t *testing.T) {
	t.Parallel()
	server := testutil.StartAsyncCommitPostgres(t)
	s := apptest.New(t, withDatabaseURL(server.URL("postgres")))
	expectAfterCrash := func(query string, expected int) {
		t.Helper()
		server.CrashAndRestart()
		s.Pool.Reset()
		if actual := testutil.QueryValue[int](t, s.Pool, query); actual != expected {
			t.Fatalf("after the crash, %q = %d, expected %d", query, actual, expected)
		}
	}

	key, _, err := s.Keys.Create(t.Context(), "second", auth.Scopes, "")
	testutil.RequireNoError(t, err)
	expectAfterCrash(`select count(*) from auth.keys`, 2)

	testutil.RequireNoError(t, s.Keys.Revoke(t.Context(), key.ID))
	expectAfterCrash(`select count(revoked_at) from auth.keys`, 1)

	stopAPI := s.Run(app.RoleAPI)
	const writeCount = 40
	for range writeCount {
		if reply := postItem(t, s, "ann"); reply.Status != http.StatusCreated {
			t.Fatalf("status = %d, expected 201", reply.Status)
		}
	}
	stopAPI()
	expectAfterCrash(`select count(*) from wardrobe.items`, writeCount)

	// Another team's program passes a pool that has none of our settings.
	runner, err := processors.New(app.Processors[0], processors.Config{DB: testutil.OpenPool(t, s.Config.DatabaseURL), Schemas: s.Decoder})
	testutil.RequireNoError(t, err)
	testutil.RequireNoError(t, runner.Controller.Pause(t.Context()))
	expectAfterCrash(`select count(*) from processing.consumers where paused`, 1)
}
