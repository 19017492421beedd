package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func must[T any](value T, err error) T {
	panicOnError(err)
	return value
}

func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}

// newDir returns a path under a directory that other accounts cannot enter, like root's home.
func newDir(t *testing.T) string { return filepath.Join(t.TempDir(), "my data", "postgres") }

func newFastConfig(dir string) postgres.Config {
	return postgres.Config{Dir: dir, Password: `p@ss/w'o"rd`, Settings: map[string]string{"fsync": "off", "shared_buffers": "16MB"}}
}

func startServer(t *testing.T, config postgres.Config) *postgres.Server {
	t.Helper()
	server, err := postgres.Start(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { panicOnError(server.Stop()) })
	return server
}

func expectStartError(t *testing.T, config postgres.Config, expected string) {
	t.Helper()
	server, err := postgres.Start(t.Context(), config)
	if err == nil {
		panicOnError(server.Stop())
	}
	if err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("got %v, expected an error with %q", err, expected)
	}
}

func queryText(url, sql string) (result string) {
	ctx := context.Background()
	conn := must(pgx.Connect(ctx, url))
	defer conn.Close(ctx)
	results := must(conn.PgConn().Exec(ctx, sql).ReadAll())
	return string(results[len(results)-1].Rows[0][0])
}

// insertAndExpectRowCount commits one more row, and checks the table's row count.
func insertAndExpectRowCount(t *testing.T, url string, expected int) {
	t.Helper()
	actual := queryText(url, "CREATE TABLE IF NOT EXISTS visits (); INSERT INTO visits DEFAULT VALUES; SELECT count(*) FROM visits")
	if actual != strconv.Itoa(expected) {
		t.Fatalf("%s rows, expected %d", actual, expected)
	}
}

func TestStart_DefaultsAreDurableAndPrivate(t *testing.T) {
	t.Parallel()
	dir := newDir(t)
	url := startServer(t, postgres.Config{Dir: dir, Password: "secret"}).URL("postgres")
	for sql, expected := range map[string]string{
		"SHOW fsync":                   "on",
		"SHOW wal_level":               "logical",
		"SHOW listen_addresses":        "127.0.0.1",
		"SHOW unix_socket_directories": "",
		"SHOW server_encoding":         "UTF8",
		"SELECT 'Z' < 'a'":             "t",
		"SELECT string_agg(DISTINCT auth_method, ',') FROM pg_hba_file_rules": "scram-sha-256",
	} {
		if actual := queryText(url, sql); actual != expected {
			t.Errorf("%s: got %q, expected %q", sql, actual, expected)
		}
	}
	for _, path := range append(must(filepath.Glob(dir+"*")), filepath.Dir(dir)) {
		if mode := must(os.Stat(path)).Mode(); mode&0o077 != 0 {
			t.Errorf("%s is accessible to other accounts: %s", path, mode)
		}
	}
}

func TestServer_DataSurvivesStopAndCrash(t *testing.T) {
	t.Parallel()
	config := newFastConfig(newDir(t))
	for runIndex, stop := range []func(*postgres.Server) error{(*postgres.Server).Stop, (*postgres.Server).Crash, (*postgres.Server).Stop} {
		server := startServer(t, config)
		insertAndExpectRowCount(t, server.URL("postgres"), runIndex+1)
		panicOnError(stop(server))
		<-server.Done()
	}
	if log := must(os.ReadFile(config.Dir + ".log")); !strings.Contains(string(log), "automatic recovery") {
		t.Errorf("Crash shut down cleanly:\n%s", log)
	}
}

func TestStart_RecoversAfterSIGKILL(t *testing.T) {
	t.Parallel()
	spawn := testutil.PrepareChildProcess(t, func(dir string) string { return startServer(t, newFastConfig(dir)).URL("postgres") })
	dir := newDir(t)
	pidFile := filepath.Join(dir, "postmaster.pid")
	readPostmasterPID := func() (pid int, rest string) {
		first, rest, _ := strings.Cut(string(must(os.ReadFile(pidFile))), "\n")
		return must(strconv.Atoi(first)), rest
	}

	t.Log("only the launcher is killed")
	url, kill := spawn(dir)
	insertAndExpectRowCount(t, url, 1)
	kill()

	t.Log("its watchdog is killed too, so the server keeps running")
	url, kill = spawn(dir)
	insertAndExpectRowCount(t, url, 2)
	pid, _ := readPostmasterPID()
	panicOnError(syscall.Kill(must(syscall.Getpgid(pid)), syscall.SIGKILL))
	kill()
	insertAndExpectRowCount(t, url, 3)

	t.Log("the server is killed, and its pid is reused by an unrelated process under the same account")
	server := startServer(t, newFastConfig(dir))
	insertAndExpectRowCount(t, server.URL("postgres"), 4)
	pid, rest := readPostmasterPID()
	panicOnError(syscall.Kill(pid, syscall.SIGKILL))
	<-server.Done()
	unrelatedProcess := exec.Command("cat")
	if owner := must(os.Stat(dir)).Sys().(*syscall.Stat_t); os.Geteuid() == 0 {
		unrelatedProcess.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
	}
	input := must(unrelatedProcess.StdinPipe())
	panicOnError(unrelatedProcess.Start())
	panicOnError(os.WriteFile(pidFile, fmt.Appendf(nil, "%d\n%s", unrelatedProcess.Process.Pid, rest), 0o600))

	insertAndExpectRowCount(t, startServer(t, newFastConfig(dir)).URL("postgres"), 5)
	if err := errors.Join(input.Close(), unrelatedProcess.Wait()); err != nil {
		t.Errorf("the unrelated process was signalled: %v", err)
	}
}

func TestStart_RepeatsInterruptedInitdb(t *testing.T) {
	t.Parallel()
	config := newFastConfig(newDir(t))
	partialDirectory := filepath.Join(config.Dir+".init", "data")
	panicOnError(os.MkdirAll(partialDirectory, 0o700))
	panicOnError(os.WriteFile(filepath.Join(partialDirectory, "PG_VERSION"), []byte("15\n"), 0o600))
	panicOnError(os.Mkdir(config.Dir, 0o755))

	insertAndExpectRowCount(t, startServer(t, config).URL("postgres"), 1)
	if host.Exists(config.Dir + ".init") {
		t.Error("the staging directory was not removed")
	}
}

func TestStart_RejectsAndPreservesUnsupportedDirectory(t *testing.T) {
	t.Parallel()
	for file, expected := range map[string]string{"PG_VERSION": "made by Postgres 12", "notes.txt": "is not empty"} {
		dir := newDir(t)
		panicOnError(os.MkdirAll(dir, 0o700))
		panicOnError(os.WriteFile(filepath.Join(dir, file), []byte("12\n"), 0o600))
		expectStartError(t, newFastConfig(dir), expected)
		if len(must(os.ReadDir(dir))) != 1 || string(must(os.ReadFile(filepath.Join(dir, file)))) != "12\n" {
			t.Errorf("the directory with %s was changed", file)
		}
	}
}

func TestStart_FailureReportsCauseAndPreservesData(t *testing.T) {
	t.Parallel()
	config := newFastConfig(newDir(t))
	first := startServer(t, config)
	alias := filepath.Join(t.TempDir(), "alias")
	panicOnError(os.Symlink(config.Dir, alias))
	expectStartError(t, newFastConfig(alias), "in use by another process")
	insertAndExpectRowCount(t, first.URL("postgres"), 1)
	panicOnError(first.Stop())

	listener := must(net.Listen("tcp", host.LoopbackAddress(0)))
	defer listener.Close()
	for expected, change := range map[string]func(*postgres.Config){
		"address already in use":  func(c *postgres.Config) { c.Port = listener.Addr().(*net.TCPAddr).Port },
		"password authentication": func(c *postgres.Config) { c.Password = "another" },
		"Password are required":   func(c *postgres.Config) { c.Password = "" },
		"no_such_setting":         func(c *postgres.Config) { c.Settings["no_such_setting"] = "on" },
	} {
		changed := newFastConfig(config.Dir)
		change(&changed)
		expectStartError(t, changed, expected)
	}
	insertAndExpectRowCount(t, startServer(t, config).URL("postgres"), 2)
}
