package cluster

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/dev/postgres"
)

func (c *Cluster) startPostgres(ctx context.Context) error {
	dataDirectory, err := c.newDataDirectory()
	if err != nil {
		return err
	}
	c.primary, err = postgres.Start(ctx, postgres.Config{
		Dir: dataDirectory, Password: c.password, Progress: os.Stderr,
		Settings: map[string]string{
			"fsync": "on", "max_connections": "500", "shared_buffers": "1GB",
			// Frequent checkpoints keep the replay after a crash short, so that recovery times are the product's own.
			"checkpoint_timeout": "30s",
			// They must not remove the WAL that a base backup or a new standby still needs.
			"wal_keep_size": "1GB",
		},
	})
	if err != nil {
		return err
	}
	c.addCleanup(func() { _ = c.CrashPostgres() })
	c.primaryProxy, err = c.startProxy(c.primary.Addr())
	if err != nil {
		return err
	}
	c.DB, err = pgxpool.New(ctx, c.databaseURL(c.primaryProxy.Addr(), "faults")+"&pool_max_conns=8")
	if err != nil {
		return err
	}
	c.addCleanup(c.DB.Close)
	return nil
}

// newDataDirectory returns the path for one more server, whose log goes with the others.
func (c *Cluster) newDataDirectory() (string, error) {
	name := fmt.Sprint("postgres-", c.serverCount)
	c.serverCount++
	dataDirectory := filepath.Join(c.dir, name)
	return dataDirectory, os.Symlink(c.resetLog(name), dataDirectory+".log")
}

// CrashPostgres ends the primary with no checkpoint.
func (c *Cluster) CrashPostgres() error { return c.primary.Crash() }

// RestartPostgres returns once the primary has replayed its log.
func (c *Cluster) RestartPostgres(ctx context.Context) error {
	server, err := postgres.Start(ctx, c.primary.Config())
	if err == nil {
		c.primary = server
	}
	return err
}

func (c *Cluster) databaseURL(address, application string) string {
	return (&url.URL{
		Scheme: "postgres", User: url.UserPassword("postgres", c.password), Host: address, Path: "/postgres",
		RawQuery: "sslmode=disable&application_name=" + application,
	}).String()
}
