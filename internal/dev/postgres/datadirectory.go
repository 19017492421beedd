package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// noVersion is the version of a data directory that does not exist yet.
const noVersion = ""

// readDataDirectoryVersion returns the major version of Postgres that created dir.
func readDataDirectoryVersion(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(entries) == 0) {
		return noVersion, nil
	}
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(filepath.Join(dir, "PG_VERSION"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	major := strings.TrimSpace(string(text))
	if major == noVersion {
		return "", errors.New("the data directory is not empty and has no PG_VERSION; choose an empty directory")
	}
	return major, nil
}

// createDataDirectory runs initdb in a staging directory and renames the result, so an interruption leaves no partial one.
func createDataDirectory(ctx context.Context, build build, config Config) error {
	staging := config.Dir + ".init"
	if err := removeStagingDirectory(ctx, staging); err != nil {
		return err
	}
	if err := os.Mkdir(staging, 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := os.WriteFile(filepath.Join(staging, "password"), []byte(config.Password), 0o600); err != nil {
		return err
	}
	if err := runInitdb(ctx, build, staging, config.Settings["fsync"] == "off"); err != nil {
		return err
	}
	// Unlike os.Rename, the system call replaces an empty directory.
	if err := syscall.Rename(filepath.Join(staging, "data"), config.Dir); err != nil {
		return fmt.Errorf("rename the new data directory: %w", err)
	}
	parent, err := os.Open(filepath.Dir(config.Dir))
	if err != nil {
		return err
	}
	defer parent.Close()
	return parent.Sync()
}

// removeStagingDirectory removes what an interrupted initdb left, once that process has released its lock.
func removeStagingDirectory(ctx context.Context, staging string) error {
	dir, err := os.Open(staging)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer dir.Close()
	if err := host.WaitUntil(ctx, func() (bool, error) { return host.TryLock(dir) }); err != nil {
		return err
	}
	return os.RemoveAll(staging)
}

func runInitdb(ctx context.Context, build build, staging string, skipSync bool) error {
	dir, err := openServerDirectory(staging)
	if err != nil {
		return err
	}
	defer dir.Close()
	if _, err := host.TryLock(dir.File); err != nil {
		return err
	}
	cmd := dir.newCommand(build.programPath("initdb"), "--pgdata", dir.childPath()+"/data", "--username", superuser,
		"--pwfile", dir.childPath()+"/password", "--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C")
	if skipSync {
		cmd.Args = append(cmd.Args, "--no-sync")
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	process, err := host.Start(cmd, syscall.SIGKILL)
	if err != nil {
		return dir.addAccountHint(err)
	}
	select {
	case <-ctx.Done():
		return errors.Join(context.Cause(ctx), process.SignalAndWait(syscall.SIGTERM))
	case <-process.Done():
	}
	if err := process.Wait(); err != nil {
		return dir.addAccountHint(fmt.Errorf("initdb: %w: %s", err, bytes.TrimSpace(stderr.Bytes())))
	}
	return nil
}

// lockAndStopOrphan locks an open data directory for a new server, and stops an orphaned earlier one.
//
// Each process of a server started by this package inherits the lock. So the lock shows whether one is alive, which the pid
// file cannot: its pid may have been reused.
func lockAndStopOrphan(ctx context.Context, dir *os.File) error {
	signalled := false
	err := host.WaitUntil(ctx, func() (bool, error) {
		locked, err := host.TryLock(dir)
		if orphan := readPIDFile(dir.Name()); !locked && err == nil && !signalled && orphan.isListening() {
			signalled = true
			_ = syscall.Kill(orphan.pid, syscall.SIGQUIT) // It may have exited already.
		}
		return locked, err
	})
	if err != nil {
		return fmt.Errorf("wait for an earlier server to exit: %w", err)
	}
	if other := readPIDFile(dir.Name()); other.isListening() {
		return fmt.Errorf("a server that was started manually seems to be using the data directory (process %d, port %d); stop it first",
			other.pid, other.port)
	}
	if err := os.Remove(filepath.Join(dir.Name(), pidFileName)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

const pidFileName = "postmaster.pid"

// pidFile is the parsed content of postmaster.pid.
type pidFile struct {
	pid, port int
	ready     bool
}

// readPIDFile returns zero values for missing lines, because a server writes the file incrementally.
func readPIDFile(dir string) pidFile {
	const pidLine, portLine, statusLine = 0, 3, 7
	text, _ := os.ReadFile(filepath.Join(dir, pidFileName))
	var lines [statusLine + 1]string
	copy(lines[:], strings.Split(string(text), "\n"))
	pid, _ := strconv.Atoi(lines[pidLine])
	port, _ := strconv.Atoi(lines[portLine])
	return pidFile{pid: pid, port: port, ready: strings.TrimSpace(lines[statusLine]) == "ready"}
}

// isListening reports whether the file's process exists and its port is in use.
func (f pidFile) isListening() bool {
	return f.pid > 0 && syscall.Kill(f.pid, 0) == nil && host.CheckPort(f.port) != nil
}
