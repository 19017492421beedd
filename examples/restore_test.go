//go:build kafka

package examples_test

import (
	"fmt"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/recovery"
)

// The backup and the restore are the runbook's commands.
func TestGoExample_CountsCorrectlyAfterRestoreAndRollback(t *testing.T) {
	t.Parallel()
	s, databaseURL := apptest.New(t), testutil.CreateDatabase(t)
	stop := s.Run(app.RoleAll)
	cmd := newCommand(t, s, buildAsExternalModule(t, s))
	cmd.Env = append(cmd.Env, "DATABASE_URL="+databaseURL, "LISTEN="+host.LoopbackAddress(testutil.FreePort(t)))
	process, err := host.Start(cmd, syscall.SIGKILL)
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { _ = process.SignalAndWait(syscall.SIGKILL) })

	user, subscriberPool := s.User("ann"), testutil.OpenPool(t, databaseURL)
	outfit := user.SubmitNegativeShoeFeedback()
	// Each wear has an occasion of its own, which shows that the subscriber has read everything before it.
	wearAndExpect := func(occasion string, expected int) {
		t.Helper()
		user.LogWear(occasion, 1, outfit...)
		var wearCount int
		testutil.WaitUntil(t, fmt.Sprint("the subscriber to count a wear for ", occasion), func() bool {
			err := subscriberPool.QueryRow(t.Context(), `select sum(wears) from logged_wears having bool_or(occasion = $1)`, occasion).Scan(&wearCount)
			return err == nil
		})
		if wearCount != expected {
			t.Fatalf("the subscriber counts %d wears, expected %d", wearCount, expected)
		}
		waitUntilCaughtUp(t, s)
	}
	dump := filepath.Join(t.TempDir(), "outfitguru.dump")
	restoreAndRecover := func(request recovery.RecoverRequest) {
		stop()
		runCommand(t, newCommand(t, s, "pg_restore", "--clean", "--if-exists", "--single-transaction", "--dbname="+s.Config.DatabaseURL, dump))
		stop = s.Run(app.RoleAll)
		runAction(t, s.Ops.Recovery.Recover(request))
	}

	runCommand(t, newCommand(t, s, "pg_dump", "--format=custom", "--file="+dump, s.Config.DatabaseURL))
	wearAndExpect("office", 4)
	restoreAndRecover(recovery.RecoverRequest{})
	wearAndExpect("interview", 5)
	restoreAndRecover(recovery.RecoverRequest{DiscardLaterWrites: true})
	wearAndExpect("wedding", 4)
}
