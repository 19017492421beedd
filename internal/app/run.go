package app

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops/retention"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/relay"
)

// The roles that are not processors.
const (
	RoleAPI   = "api"
	RoleRelay = "relay"
	RoleAll   = "all"
)

// Roles lists every role.
func Roles() []string { return append([]string{RoleAPI, RoleRelay}, ProcessorNames()...) }

// ParseRoles validates role names, and expands "all".
func ParseRoles(names []string) ([]string, error) {
	for _, name := range names {
		if name != RoleAll && !slices.Contains(Roles(), name) {
			return nil, fmt.Errorf("unknown role %q: expected one of %s or %s", name, strings.Join(Roles(), ", "), RoleAll)
		}
	}
	return slices.DeleteFunc(Roles(), func(role string) bool { return !slices.Contains(names, role) && !slices.Contains(names, RoleAll) }), nil
}

// Run runs the roles until ctx ends, and then waits for their in-flight work.
// The listener serves health and metrics, and the API if that is one of the roles.
func (a *App) Run(ctx context.Context, roles []string, listener net.Listener) error {
	defer listener.Close()
	if err := a.Config.Retention.Check(); err != nil {
		return err
	}
	if slices.ContainsFunc(roles, func(role string) bool { return role != RoleAPI }) {
		if err := a.requireKafkaBrokers(); err != nil {
			return err
		}
	}
	writer, err := a.waitForDatabase(ctx)
	if err != nil || ctx.Err() != nil {
		return err
	}

	router := chi.NewRouter()
	a.mountHealth(router)
	if slices.Contains(roles, RoleAPI) {
		stop, err := a.mountAPI(router, writer)
		if err != nil {
			return err
		}
		defer stop()
	}

	tasks, ctx := errgroup.WithContext(ctx)
	startForRole := func(role string, run func(context.Context)) {
		if slices.Contains(roles, role) {
			tasks.Go(func() error { run(ctx); return nil })
		}
	}
	startForRole(RoleRelay, a.runRelay)
	startForRole(RoleRelay, a.Ops.Divergence.MonitorHistory)
	startForRole(RoleRelay, a.NewPruner().Run)
	for _, runner := range a.Runners {
		startForRole(runner.Processor().Name, runner.Run)
	}
	tasks.Go(func() error { postgres.MonitorWritability(ctx, a.Pool, a.Logger); return nil })
	a.startRevocationReplicator(ctx, tasks, roles)
	tasks.Go(func() error { return a.serveHTTP(ctx, listener, router) })
	a.Logger.Info("running", "roles", strings.Join(roles, ","), "listen", listener.Addr().String())
	return tasks.Wait()
}

// NewPruner returns the pruner of expired rows. Every instance of the relay role runs one, whether or not it is the leader.
func (a *App) NewPruner() retention.Pruner {
	return retention.Pruner{Windows: a.Config.Retention, Pool: a.Pool, NewKafkaClient: a.NewKafkaClient, Runners: a.Runners, Logger: a.Logger}
}

func (a *App) runRelay(ctx context.Context) {
	var monitors sync.WaitGroup
	defer monitors.Wait()
	config := relay.Config{DB: a.Pool, Kafka: a.Kafka, Logger: a.Logger, Metrics: a.Metrics}
	if a.Registry != nil {
		config.Checks = append(config.Checks, a.startRegistryMonitor(ctx, &monitors))
	}
	config.Checks = append(config.Checks, a.Ops.Divergence)
	if a.Config.Publisher == "debezium" {
		config.ObservedTopics = a.Ops.EventTopics()
	}
	relay.New(config).Run(ctx)
}

// waitForDatabase retries during a Postgres outage at startup, but not after a wrong password or a missing setup.
func (a *App) waitForDatabase(ctx context.Context) (outbox.Writer, error) {
	retryBackoff := backoff.Backoff{Min: 100 * time.Millisecond, Max: 2 * time.Second}
	outageLog := rate.Sometimes{First: 1}
	for {
		writer, err := a.OpenOutbox(ctx)
		if !postgres.IsOutage(err) || postgres.IsMisconfiguration(err) {
			return writer, err
		}
		outageLog.Do(func() { a.Logger.Warn("waiting for Postgres", "error", err) })
		if retryBackoff.Wait(ctx) != nil {
			return writer, nil //nolint:nilerr // a shutdown is not a failure
		}
	}
}
