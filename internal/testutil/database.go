package testutil

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
)

// CreateDatabase returns the URL of a new, empty database, which is dropped when the test ends.
// The tests of a package share one server, which does not sync to disk.
func CreateDatabase(t testing.TB) string {
	t.Helper()
	// The default strategy would write the whole template to the log for each test.
	return fastPostgres.createDatabase(t, "file_copy")
}

// CreateDurableDatabase is [CreateDatabase] on a server with fsync and full_page_writes, without which the status is unhealthy.
// It is about ten times slower to create and migrate.
func CreateDurableDatabase(t testing.TB) string {
	t.Helper()
	return durablePostgres.createDatabase(t, "wal_log")
}

func (s *sharedPostgres) createDatabase(t testing.TB, strategy string) string {
	t.Helper()
	server, err := s.start()
	if err != nil {
		t.Fatal(err)
	}
	name := generateUniqueName()
	if err := execAdminStatement(server, "CREATE DATABASE "+name+" STRATEGY "+strategy); err != nil {
		t.Fatalf("create a database: %v", err)
	}
	t.Cleanup(func() {
		if err := execAdminStatement(server, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)"); err != nil {
			t.Logf("database %s stays until the tests end: %v", name, err)
		}
	})
	return server.URL(name)
}

// OpenPool returns a pool of connections to url, which is closed when the test ends.
func OpenPool(t testing.TB, url string) *pgxpool.Pool {
	t.Helper()
	pool, err := pgxpool.New(context.Background(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

var fastPostgres, durablePostgres = newSharedPostgres("off"), newSharedPostgres("on")

// sharedPostgres is a server that starts on first use.
type sharedPostgres struct {
	start func() (*postgres.Server, error)
	// stop does nothing until the server has started.
	stop func() error
}

// newSharedPostgres takes the value of fsync and full_page_writes.
func newSharedPostgres(durability string) *sharedPostgres {
	shared := &sharedPostgres{stop: func() error { return nil }}
	shared.start = sync.OnceValues(func() (*postgres.Server, error) {
		dir, remove, err := host.TempDir("outfitguru-test-")
		if err != nil {
			return nil, err
		}
		server, err := postgres.Start(context.Background(), postgres.Config{
			Dir:      filepath.Join(dir, "postgres"),
			Password: rand.Text(),
			Progress: os.Stderr,
			Settings: map[string]string{
				"fsync":            durability,
				"full_page_writes": durability,
				"shared_buffers":   "128MB",
				"max_wal_size":     "1GB",
				"max_connections":  "1000", // Both the parallel tests and their pools grow with the number of cores.
			},
		})
		if err != nil {
			remove()
			return nil, err
		}
		shared.stop = func() error {
			defer remove()
			return server.Crash()
		}
		return server, nil
	})
	return shared
}

func execAdminStatement(server *postgres.Server, statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), waitTimeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, server.URL("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}
