package cluster

import (
	"context"
	"errors"
	"os"

	"github.com/outfitguru/outfitguru/faults/check"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
	"github.com/outfitguru/outfitguru/internal/dev/proxy"
)

// Replacement is a running copy of the primary, a standby or a restored backup, which will take over from it.
type Replacement struct {
	cluster            *Cluster
	server, oldPrimary *postgres.Server
	// replicationProxy is nil for a restored backup.
	replicationProxy *proxy.Proxy
	// baseline precedes the base backup, so the two servers differ only after it.
	baseline check.Baseline
	// commitsAtTakeover is what the server held before its first client connected.
	commitsAtTakeover check.Commits
}

func (c *Cluster) startReplacement(ctx context.Context, connectionProxy *proxy.Proxy, start func(dataDirectory string) (*postgres.Server, error)) (*Replacement, error) {
	baseline, err := check.ReadBaseline(ctx, c.primary.URL("postgres"))
	if err != nil {
		return nil, err
	}
	dataDirectory, err := c.newDataDirectory()
	if err != nil {
		return nil, err
	}
	server, err := start(dataDirectory)
	if err != nil {
		return nil, err
	}
	c.addCleanup(func() { _ = server.Crash() })
	return &Replacement{cluster: c, server: server, oldPrimary: c.primary, replicationProxy: connectionProxy, baseline: baseline}, nil
}

// StartStandby starts an asynchronous streaming standby.
func (c *Cluster) StartStandby(ctx context.Context) (*Replacement, error) {
	connectionProxy, err := c.startProxy(c.primary.Addr())
	if err != nil {
		return nil, err
	}
	return c.startReplacement(ctx, connectionProxy, func(dataDirectory string) (*postgres.Server, error) {
		return c.primary.StartStandby(ctx, dataDirectory, connectionProxy.Addr())
	})
}

// StartSynchronousStandby starts a standby for which every commit waits.
func (c *Cluster) StartSynchronousStandby(ctx context.Context) (*Replacement, error) {
	standby, err := c.StartStandby(ctx)
	if err != nil {
		return nil, err
	}
	return standby, c.primary.EnableSynchronousReplication(ctx)
}

// RestoreBackup takes a base backup, and starts a server from it that gets none of the later WAL.
func (c *Cluster) RestoreBackup(ctx context.Context) (*Replacement, error) {
	return c.startReplacement(ctx, nil, func(dataDirectory string) (*postgres.Server, error) {
		if err := c.primary.Backup(ctx, dataDirectory); err != nil {
			return nil, err
		}
		config := c.primary.Config()
		config.Dir, config.Port = dataDirectory, 0
		return postgres.Start(ctx, config)
	})
}

// CutReplication makes a standby fall behind.
func (r *Replacement) CutReplication() {
	if r.replicationProxy != nil {
		r.replicationProxy.Cut()
	}
}

// TakeOver promotes a standby, and sends every new connection to the replacement. The primary must have crashed.
func (r *Replacement) TakeOver(ctx context.Context) (err error) {
	if r.replicationProxy != nil {
		if err := r.server.Promote(ctx); err != nil {
			return err
		}
	}
	r.commitsAtTakeover, err = check.ReadCommits(ctx, r.server.URL("postgres"), r.baseline)
	if err != nil {
		return err
	}
	r.cluster.primary = r.server
	r.cluster.primaryProxy.SetTarget(r.server.Addr())
	for _, instances := range r.cluster.Roles {
		for _, p := range instances {
			p.PostgresProxy.SetTarget(r.server.Addr())
		}
	}
	return nil
}

// ReadRolledBackCommits restarts the old primary on a port that no client knows, and returns what only it has.
func (r *Replacement) ReadRolledBackCommits(ctx context.Context) (check.Commits, error) {
	config := r.oldPrimary.Config()
	config.Port = 0
	server, err := postgres.Start(ctx, config)
	if err != nil {
		return check.Commits{}, err
	}
	commits, err := check.ReadCommits(ctx, server.URL("postgres"), r.baseline)
	commits.Subtract(r.commitsAtTakeover)
	return commits, errors.Join(err, server.Crash())
}

// DeleteOldPrimary frees the old primary's disk space.
func (r *Replacement) DeleteOldPrimary() error { return os.RemoveAll(r.oldPrimary.Config().Dir) }
