// Package postgres runs a real Postgres server for development and tests.
//
//   - It listens on loopback TCP only and requires a password. Other accounts cannot read its files.
//   - A data directory is created atomically and never deleted. One of an unsupported version is rejected.
//   - The server exits with the current process, and Start recovers from any crash.
//   - Postgres refuses to run as root, so root runs it as an unprivileged account.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

const superuser = "postgres"

// Config configures a server.
type Config struct {
	// Dir is the data directory, created on first use. Its siblings are Dir.lock, and Dir.log with the latest run's log.
	Dir string
	// Port is the loopback port, or 0 for any free one.
	Port int
	// Password is that of the role "postgres". It is required, and fixed when Dir is created.
	Password string
	// Settings override the default Postgres settings, such as "fsync": "off".
	Settings map[string]string
	// Progress, if set, receives messages about slow steps such as a download.
	Progress io.Writer
}

// defaultSettings suit a write-heavy load on a laptop, and keep Postgres's default durability.
var defaultSettings = map[string]string{
	"max_connections":        "200",
	"shared_buffers":         "512MB",
	"work_mem":               "16MB",
	"max_wal_size":           "4GB",
	"checkpoint_timeout":     "15min",
	"wal_level":              "logical",
	"max_slot_wal_keep_size": "8GB", // A forgotten replication slot must not fill the disk.
	"random_page_cost":       "1.1",
	"jit":                    "off", // Compiling takes longer than any of the product's queries.
	"timezone":               "UTC",
	"log_timezone":           "UTC",
}

// Server is a running Postgres.
type Server struct {
	config  Config
	process *host.Process
	done    chan struct{}
}

// Start runs a server and returns once it accepts connections. ctx bounds the start, not the server's lifetime.
func Start(ctx context.Context, config Config) (*Server, error) {
	if config.Dir == "" || config.Password == "" {
		return nil, errors.New("start Postgres: Dir and Password are required")
	}
	dir, err := filepath.Abs(config.Dir)
	if err != nil {
		return nil, fmt.Errorf("start Postgres: %w", err)
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target // Every path to a directory must resolve to the same lock file.
	}
	config.Dir, config.Progress = dir, cmp.Or(config.Progress, io.Discard)

	directoryLock, err := host.LockDataDirectory(dir + ".lock")
	if err != nil {
		return nil, fmt.Errorf("start Postgres in %s: %w", dir, err)
	}
	server := &Server{config: config, done: make(chan struct{})}
	if err := server.start(ctx); err != nil {
		directoryLock.Close()
		return nil, fmt.Errorf("start Postgres in %s: %w", dir, err)
	}
	go func() {
		<-server.process.Done()
		directoryLock.Close()
		close(server.done)
	}()
	return server, nil
}

// Config returns the configuration with which [Start] runs the server again, on the same port.
func (s *Server) Config() Config { return s.config }

// Addr returns the server's host and port.
func (s *Server) Addr() string { return host.LoopbackAddress(s.config.Port) }

// URL returns the connection string of a database, with the password. A new server has the database "postgres".
func (s *Server) URL(database string) string {
	address := url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(superuser, s.config.Password),
		Host:     s.Addr(),
		Path:     "/" + database,
		RawQuery: "sslmode=disable",
	}
	return address.String()
}

// Stop ends every session, writes a checkpoint and waits for the server to exit. It is idempotent.
func (s *Server) Stop() error {
	running := !s.process.HasExited()
	if err := s.signalAndWait(syscall.SIGINT); err != nil {
		return err
	}
	if err := s.process.Wait(); running && err != nil {
		return fmt.Errorf("stop Postgres: %w (see %s)", err, s.logPath())
	}
	return nil
}

// Crash stops the server immediately without a checkpoint, so that the next Start has to replay the WAL.
func (s *Server) Crash() error { return s.signalAndWait(syscall.SIGQUIT) }

// Done is closed when the server has exited, for whatever reason, and its data directory is unlocked.
func (s *Server) Done() <-chan struct{} { return s.done }

func (s *Server) signalAndWait(signal syscall.Signal) error {
	if err := s.process.SignalAndWait(signal); err != nil {
		return fmt.Errorf("stop Postgres: %w", err)
	}
	<-s.done
	return nil
}

func (s *Server) logPath() string { return s.config.Dir + ".log" }

func (s *Server) start(ctx context.Context) error {
	major, err := readDataDirectoryVersion(s.config.Dir)
	if err != nil {
		return err
	}
	build, err := findBuild(ctx, major, s.config.Progress)
	if err != nil {
		return err
	}
	if major == noVersion {
		if err := createDataDirectory(ctx, build, s.config); err != nil {
			return err
		}
	}
	if err := s.startProcess(ctx, build); err != nil {
		return err
	}
	if err := s.waitUntilReady(ctx); err != nil {
		return errors.Join(err, s.process.SignalAndWait(syscall.SIGQUIT))
	}
	return nil
}

func (s *Server) startProcess(ctx context.Context, build build) error {
	data, err := openServerDirectory(s.config.Dir)
	if err != nil {
		return err
	}
	defer data.Close()
	if err := lockAndStopOrphan(ctx, data.File); err != nil {
		return err
	}
	if s.config.Port == 0 {
		s.config.Port, err = host.FreePort()
	} else {
		err = host.CheckPort(s.config.Port)
	}
	if err != nil {
		return err
	}
	log, err := os.OpenFile(s.logPath(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()

	cmd := data.newCommand(build.programPath("postgres"), "-D", data.childPath())
	for name, value := range s.buildSettings() {
		cmd.Args = append(cmd.Args, "-c", name+"="+value)
	}
	cmd.Stdout, cmd.Stderr = log, log
	s.process, err = host.Start(cmd, syscall.SIGQUIT)
	if err != nil {
		return data.addAccountHint(err)
	}
	return nil
}

func (s *Server) buildSettings() map[string]string {
	settings := maps.Clone(defaultSettings)
	maps.Copy(settings, s.config.Settings)
	settings["listen_addresses"] = "127.0.0.1"
	settings["port"] = strconv.Itoa(s.config.Port)
	settings["unix_socket_directories"] = ""
	return settings
}

// waitUntilReady polls the pid file and not the port, on which another server might be listening.
func (s *Server) waitUntilReady(ctx context.Context) error {
	err := host.WaitUntil(ctx, func() (bool, error) {
		if s.process.HasExited() {
			return false, fmt.Errorf("the server exited:\n%s", host.LogTail(s.logPath()))
		}
		postmaster := readPIDFile(s.config.Dir)
		return postmaster.pid == s.process.PID() && postmaster.ready, nil
	})
	if err != nil {
		return err
	}
	conn, err := pgconn.Connect(ctx, s.URL("postgres"))
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}
