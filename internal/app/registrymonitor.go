package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

const (
	registryCheckInterval = 5 * time.Second
	// firstRegistryCheckTimeout is how long a starting relay waits for the registry before it publishes without the check.
	firstRegistryCheckTimeout = 2 * time.Second
)

// registryMonitor compares the registry's schema ids with the stored ones in the background, so that publishing never waits for it.
type registryMonitor struct {
	client  *registry.Client
	schemas outbox.Schemas
	logger  *slog.Logger
	// result is nil or wraps [registry.ErrReset]. An outage of the registry does not change it.
	result   atomic.Pointer[error]
	errorLog rate.Sometimes
}

// startRegistryMonitor runs the first comparison, and adds to tasks a goroutine that repeats it until ctx ends.
func (a *App) startRegistryMonitor(ctx context.Context, tasks *sync.WaitGroup) *registryMonitor {
	monitor := &registryMonitor{client: a.Registry, schemas: outbox.Schemas{Pool: a.Pool}, logger: a.Logger, errorLog: rate.Sometimes{Interval: time.Minute}}
	monitor.result.Store(new(error))
	monitor.compareIDs(ctx, firstRegistryCheckTimeout)
	tasks.Go(func() {
		for backoff.Sleep(ctx, registryCheckInterval) == nil {
			monitor.compareIDs(ctx, time.Minute)
		}
	})
	return monitor
}

// CheckPublishing returns the result of the last comparison.
func (m *registryMonitor) CheckPublishing(context.Context) error { return *m.result.Load() }

func (m *registryMonitor) compareIDs(ctx context.Context, timeout time.Duration) {
	requestCtx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	stored, err := m.schemas.List(requestCtx)
	if err == nil {
		err = m.client.Verify(requestCtx, stored)
	}
	switch {
	case err == nil || errors.Is(err, registry.ErrReset):
		m.result.Store(&err)
	case ctx.Err() == nil: // a wrong password would otherwise disable the check silently
		m.errorLog.Do(func() { m.logger.Warn("cannot check the registry's ids", "role", RoleRelay, "error", err) })
	}
}
