package processors_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestRunner_ReplacesReadOnlySessionsInCallersPool(t *testing.T) {
	f := newFixture(t)
	logFile, err := os.Create(filepath.Join(t.TempDir(), "log"))
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { logFile.Close() })
	f.config.Logger = slog.New(slog.NewTextHandler(logFile, nil))
	runner := f.newRunner(newCounter("counter"))
	setReadOnly := testutil.PrepareReadOnlySwitch(t, f.pool.Config().ConnString())
	setReadOnly(true)
	f.config.DB.Reset()

	const eventCount = 50
	f.produceRecords(f.newWearRecords(eventCount)...)
	testutil.RunInBackground(t, runner.Run)
	testutil.WaitUntil(t, "the read-only error in the log", func() bool {
		logged, err := os.ReadFile(logFile.Name())
		return err == nil && strings.Contains(string(logged), "read-only")
	})
	setReadOnly(false)
	f.waitForCommitted(runner, eventCount)
	f.expectCounts("counter", eventCount, 0)
}
