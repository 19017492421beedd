//go:build kafka

package main

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// startPgBouncer returns a database's URL through PgBouncer in transaction mode, which gives each transaction another session.
func startPgBouncer(t *testing.T, direct string) string {
	address, err := url.Parse(direct)
	testutil.RequireNoError(t, err)
	password, _ := address.User.Password()
	dir, port := t.TempDir(), testutil.FreePort(t)
	settings := filepath.Join(dir, "pgbouncer.ini")
	testutil.RequireNoError(t, os.WriteFile(settings, fmt.Appendf(nil, `
[databases]
%s = host=%s port=%s user=%s password=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
default_pool_size = 10
max_client_conn = 200
`, address.Path[1:], address.Hostname(), address.Port(), address.User.Username(), password, port), 0o600))

	program, _ := exec.LookPath("pgbouncer")
	cmd := exec.Command(cmp.Or(program, "/usr/sbin/pgbouncer"), "--quiet", settings)
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--user", "nobody")
	}
	cmd.Stderr = os.Stderr
	pooler, err := host.Start(cmd, syscall.SIGKILL)
	if err != nil {
		t.Fatal("this test needs PgBouncer:", err)
	}
	t.Cleanup(func() { _ = pooler.SignalAndWait(syscall.SIGKILL) })
	address.Host = host.LoopbackAddress(port)
	pool := testutil.OpenPool(t, address.String())
	defer pool.Close()
	testutil.WaitUntil(t, "PgBouncer", func() bool { return pool.Ping(t.Context()) == nil })
	return address.String()
}

func TestPgBouncer_RequiresQueryExecMode(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	config := s.Config
	config.DatabaseURL = testutil.CreateDatabase(t)
	s.App = s.NewProcess(config)
	pooled := "OUTFITGURU_DATABASE_URL=" + startPgBouncer(t, config.DatabaseURL)
	const execModeParameter = "default_query_exec_mode=cache_describe"
	startProcess(t, buildEnvironment(s, pooled), "setup").expectExit(false, execModeParameter)
	startProcess(t, buildEnvironment(s, pooled), "run", "relay").expectExit(false, execModeParameter)
	startProcess(t, buildEnvironment(s, pooled), "doctor").expectExit(false, "UnsafeSetting: Postgres: the database URL leads to a connection pooler")

	pooled += "&" + execModeParameter
	for _, setup := range []*process{startProcess(t, buildEnvironment(s, pooled), "setup"), startProcess(t, buildEnvironment(s, pooled), "setup")} {
		setup.expectExit(true, "up to date")
	}
	if locks := countRows(t, s, `pg_locks join pg_database d on d.oid = database where locktype = 'advisory' and datname = current_database()`); locks > 0 {
		t.Errorf("setup left %d locks in the pooler's sessions", locks)
	}
	var err error
	_, s.API.Key, err = s.Keys.Create(t.Context(), "test", auth.Scopes, "")
	testutil.RequireNoError(t, err)
	all := startServer(t, s, "all", reserveAddress(t), pooled)
	s.API = all.api
	ann := s.User("ann")
	ann.SubmitNegativeShoeFeedback()
	if open := apptest.List[any](ann, "/gaps?status=open"); len(open) != 1 {
		t.Errorf("the open gaps are %v", open)
	}
	for _, path := range []string{"/export", "/history", "/preferences", "/analytics", "/wardrobe/items", "/plans"} {
		ann.Do(http.MethodGet, path, nil, nil)
	}
	startProcess(t, buildEnvironment(s, pooled), "verify").expectExit(true, "")
	ann.Do(http.MethodDelete, "", nil, nil)
	all.sendSignal(syscall.SIGTERM)
	all.expectExit(true, "")
	if deadLetterCount := countRows(t, s, "processing.dead_letters"); deadLetterCount > 0 {
		t.Errorf("there are %d dead letters", deadLetterCount)
	}
}

func usePgBouncer(t *testing.T, directURL string) func(*app.Config) {
	return func(config *app.Config) {
		config.DatabaseURL = startPgBouncer(t, directURL) + "&default_query_exec_mode=cache_describe"
	}
}

func TestPgBouncer_WritesSurviveCrashWithSynchronousCommitOff(t *testing.T) {
	t.Parallel()
	database := testutil.StartAsyncCommitPostgres(t)
	s := apptest.New(t, usePgBouncer(t, database.URL("postgres")))
	expectOneRowAfterCrash := func(table string) {
		t.Helper()
		database.CrashAndRestart()
		if count := testutil.QueryValue[int](t, testutil.OpenPool(t, database.URL("postgres")), `select count(*) from `+table); count != 1 {
			t.Fatalf("after the crash, %s has %d rows, expected 1", table, count)
		}
		s.Pool.Reset()
	}
	expectOneRowAfterCrash("auth.keys")
	s.Run(app.RoleAPI)
	_, err := addItem(t.Context(), "ann", "key", s.API)
	testutil.RequireNoError(t, err)
	expectOneRowAfterCrash("wardrobe.items")
}

func TestPgBouncer_ReadOnlySessionsAreReplaced(t *testing.T) {
	t.Parallel()
	directURL := testutil.CreateDatabase(t)
	s := apptest.New(t, usePgBouncer(t, directURL))
	direct, setReadOnly := testutil.OpenPool(t, directURL+"&application_name=direct"), testutil.PrepareReadOnlySwitch(t, directURL+"&application_name=direct")
	setReadOnly(true)
	testutil.Exec(t, direct, `select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = current_database() and application_name <> 'direct'`)
	s.Pool.Reset()
	// Concurrent transactions make the pooler open a read-only server connection for each.
	var transactions []pgx.Tx
	for range 8 {
		transactions = append(transactions, testutil.BeginTransaction(t, s.Pool, `select`))
	}
	for _, tx := range transactions {
		testutil.RequireNoError(t, tx.Commit(t.Context()))
	}
	setReadOnly(false)

	s.Run(app.RoleAPI)
	_, err := addItem(t.Context(), "ann", "key", s.API)
	testutil.RequireNoError(t, err)
}
