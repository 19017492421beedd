package postgres_test

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
	"github.com/outfitguru/outfitguru/internal/dev/proxy"
)

func startReplicatedPair(t *testing.T) (primary, standby *postgres.Server, replicationLink *proxy.Proxy) {
	t.Helper()
	primary = startServer(t, newFastConfig(newDir(t)))
	insertAndExpectRowCount(t, primary.URL("postgres"), 1)
	replicationLink = must(proxy.Start(primary.Addr()))
	t.Cleanup(replicationLink.Close)
	standby = must(primary.StartStandby(t.Context(), newDir(t), replicationLink.Addr()))
	t.Cleanup(func() { panicOnError(standby.Stop()) })
	return primary, standby, replicationLink
}

func TestBackup_RestoresOnlyEarlierCommits(t *testing.T) {
	t.Parallel()
	server, backupDirectory := startServer(t, newFastConfig(newDir(t))), newDir(t)
	insertAndExpectRowCount(t, server.URL("postgres"), 1)
	panicOnError(server.Backup(t.Context(), backupDirectory))
	insertAndExpectRowCount(t, server.URL("postgres"), 2)

	insertAndExpectRowCount(t, startServer(t, newFastConfig(backupDirectory)).URL("postgres"), 2)
}

func TestPromote_AsynchronousStandbyLosesUnreplicatedCommits(t *testing.T) {
	t.Parallel()
	primary, standby, replicationLink := startReplicatedPair(t)
	insertAndExpectRowCount(t, primary.URL("postgres"), 2)
	panicOnError(primary.WaitForStandby(t.Context()))
	replicationLink.Cut()
	insertAndExpectRowCount(t, primary.URL("postgres"), 3)
	panicOnError(primary.Crash())

	panicOnError(standby.Promote(t.Context()))
	insertAndExpectRowCount(t, standby.URL("postgres"), 3)
}

func TestPromote_SynchronousStandbyHasEveryAcknowledgedCommit(t *testing.T) {
	t.Parallel()
	primary, standby, replicationLink := startReplicatedPair(t)
	panicOnError(primary.EnableSynchronousReplication(t.Context()))
	insertAndExpectRowCount(t, primary.URL("postgres"), 2)
	replicationLink.Cut()

	conn := must(pgx.Connect(t.Context(), primary.URL("postgres")))
	defer conn.Close(t.Context())
	commitResult := make(chan error, 1)
	go func() {
		_, err := conn.Exec(t.Context(), "INSERT INTO visits DEFAULT VALUES")
		commitResult <- err
	}()
	panicOnError(host.WaitUntil(t.Context(), func() (bool, error) {
		waitingCount := queryText(primary.URL("postgres"), "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
		return waitingCount != "0" || len(commitResult) > 0, nil
	}))
	panicOnError(primary.Crash())
	if <-commitResult == nil {
		t.Error("a commit was acknowledged while the synchronous standby was unreachable")
	}

	panicOnError(standby.Promote(t.Context()))
	insertAndExpectRowCount(t, standby.URL("postgres"), 3)
}
