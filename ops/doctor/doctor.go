// Package doctor checks the settings and privileges of Postgres, Kafka and the registry against what the guarantees need.
//
// Invariants:
//   - A check changes nothing.
//   - A service that is down or not set up is a finding, and the other services are still checked.
//   - The command, the status report and the gauges all take their findings from [Checker].
package doctor

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/setup"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

const (
	// cacheTTL bounds the load that polling puts on the services.
	cacheTTL = 3 * time.Second
	// cachedRunTimeout keeps a status report within a scrape's timeout while a service hangs.
	cachedRunTimeout = 3 * time.Second
)

// Config describes the installation to check.
type Config struct {
	Pool *pgxpool.Pool
	setup.Requirements
	// Debezium is true if it publishes the outbox in place of the relay.
	Debezium bool

	Topics []Topic
	Groups []string
	// Replicas is the replica count that an operator has chosen, or 0 for the default.
	Replicas int

	// Registry is nil if no URL is set.
	Registry *registry.Client
}

// Checker runs the checks. It is safe for concurrent use.
type Checker struct {
	Config
	// Kafka returns a client, which the checker does not close.
	Kafka func() (*kgo.Client, error)

	mutex    sync.Mutex
	cached   Report
	cachedAt time.Time
}

// Run checks the three services concurrently. One that has not answered when ctx ends is reported as unreachable.
func (c *Checker) Run(ctx context.Context) Report {
	var postgresReport, kafkaReport, registryReport Report
	var setupErr error
	var checks sync.WaitGroup
	checks.Go(func() {
		_, setupErr = c.OpenOutbox(ctx, c.Pool)
		postgresReport = c.checkPostgres(ctx, setupErr)
	})
	checks.Go(func() { kafkaReport = c.checkKafka(ctx) })
	checks.Go(func() { registryReport = c.checkRegistry(ctx) })
	checks.Wait()

	report := Report{Problems: []Finding{}, Notices: []Finding{}}
	for _, serviceReport := range []Report{postgresReport, kafkaReport, registryReport} {
		report.Problems, report.Notices = append(report.Problems, serviceReport.Problems...), append(report.Notices, serviceReport.Notices...)
	}
	if errors.Is(setupErr, postgres.ErrNotSetUp) { // setup creates the topics, so their absence does not indicate a loss
		report.Problems = slices.DeleteFunc(report.Problems, func(finding Finding) bool { return finding.Check == checkTopicExists })
	}
	report.Healthy = len(report.Problems) == 0
	return report
}

// RunCached returns a report that is at most cacheTTL old. Callers share it, and must not modify it.
func (c *Checker) RunCached(ctx context.Context) Report {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if time.Since(c.cachedAt) > cacheTTL {
		// One caller's cancellation must not be cached as an outage.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cachedRunTimeout)
		defer cancel()
		c.cached = c.Run(ctx)
		c.cachedAt = time.Now()
	}
	return c.cached
}
