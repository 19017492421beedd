package testutil

import (
	"crypto/rand"
	"fmt"
	"maps"
	"path/filepath"
	"testing"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
)

// PostgresServer is a server for one test, which may therefore crash it or change its settings.
type PostgresServer struct {
	*postgres.Server
	Config postgres.Config
	t      testing.TB
}

// StartPostgres starts a server with the given settings. It stops when the test ends. It runs without fsync,
// so [PostgresServer.CrashAndRestart] loses exactly the WAL that Postgres had not written.
func StartPostgres(t testing.TB, settings map[string]string) *PostgresServer {
	t.Helper()
	directory, removeDirectory, err := host.TempDir("outfitguru-test-")
	RequireNoError(t, err)
	t.Cleanup(removeDirectory)
	s := &PostgresServer{t: t, Config: postgres.Config{
		Dir: filepath.Join(directory, "postgres"), Port: FreePort(t), Password: rand.Text(),
		Settings: map[string]string{"fsync": "off", "shared_buffers": "32MB"},
	}}
	maps.Copy(s.Config.Settings, settings)
	s.Server, err = postgres.Start(t.Context(), s.Config)
	RequireNoError(t, err)
	t.Cleanup(func() { _ = s.Crash() })
	return s
}

// StartAsyncCommitPostgres starts a server on which a crash loses a commit that did not raise synchronous_commit.
func StartAsyncCommitPostgres(t testing.TB) *PostgresServer {
	t.Helper()
	return StartPostgres(t, map[string]string{"synchronous_commit": "off", "wal_writer_delay": "10s", "bgwriter_lru_maxpages": "0", "autovacuum": "off"})
}

// CrashAndRestart ends the server without a checkpoint, and starts it on the same port.
func (s *PostgresServer) CrashAndRestart() {
	s.t.Helper()
	RequireNoError(s.t, s.Crash())
	restarted, err := postgres.Start(s.t.Context(), s.Config)
	RequireNoError(s.t, err)
	s.Server = restarted
}

// PrepareReadOnlySwitch returns a function that sets default_transaction_read_only for the database at databaseURL.
// A session keeps the value that it started with.
func PrepareReadOnlySwitch(t testing.TB, databaseURL string) (setReadOnly func(bool)) {
	pool := OpenPool(t, databaseURL+"&default_transaction_read_only=off")
	return func(readOnly bool) {
		Exec(t, pool, fmt.Sprintf(`alter database %s set default_transaction_read_only = %t`, pool.Config().ConnConfig.Database, readOnly))
	}
}
