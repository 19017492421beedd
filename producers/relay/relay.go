// Package relay publishes outbox rows to Kafka.
//
// Invariants:
//   - A row stops being pending only after every in-sync replica has it.
//   - Rows are sent in id order, and a row that the broker rejects blocks the later rows of its user, and no others.
//     So first deliveries for a user on a topic are in commit order.
//   - A stalled partition blocks its own rows, and no others.
//   - None of this depends on the lease. Two relays that both act as leader only cause duplicates.
//   - No transaction is open during a call to Kafka.
//
// A leader runs one session (session.go) until its first error. A session runs scan passes (scan.go), each of which reads
// batches, publishes them (publish.go, stall.go) and deletes them from the pending rows (confirm.go). Package
// [github.com/outfitguru/outfitguru/producers/relay/gaptracking] decides which ids a pass reads, so that it misses no late commit.
// If another program publishes, a session only confirms its deliveries (observer.go).
package relay

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/time/rate"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// pollInterval bounds the delay after a lost notification, and behind a pooler, which delivers none.
const pollInterval = 250 * time.Millisecond

// PrePublishCheck is a precondition for publishing.
type PrePublishCheck interface {
	// CheckPublishing returns an error while no row may be sent.
	CheckPublishing(ctx context.Context) error
}

// Config has a relay's dependencies.
type Config struct {
	DB *pgxpool.Pool
	// Kafka has the client options that connect to the brokers.
	Kafka []kgo.Opt
	// ObservedTopics, if set, are the topics to which another program, such as Debezium, publishes the outbox.
	// The relay then sends nothing: it reads them, and a row stops being pending once its record is there.
	ObservedTopics []string
	// Checks run before rows are sent: once a second, and whenever the database may have been restored.
	Checks []PrePublishCheck
	Logger *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// Relay is one candidate for leader.
type Relay struct {
	Config
	lease          lease
	notifications  chan struct{}
	publishedCount prometheus.Counter
	retryCount     prometheus.Counter
	// isFailing is true from an error until the next successful step. errorLog limits the log lines of that period.
	isFailing bool
	errorLog  rate.Sometimes
	// hasFailedCheck means that one of Checks failed when they last ran.
	hasFailedCheck bool
}

// New returns a relay. It opens no connection.
func New(config Config) *Relay {
	metrics := promauto.With(config.Metrics)
	config.Logger = config.Logger.With("role", "relay")
	return &Relay{
		Config:         config,
		lease:          lease{pool: config.DB, holderID: schemas.NewID().String()},
		notifications:  make(chan struct{}, 1),
		publishedCount: metrics.NewCounter(prometheus.CounterOpts{Name: "outfitguru_relay_published_total", Help: "Records that Kafka has acknowledged."}),
		retryCount:     metrics.NewCounter(prometheus.CounterOpts{Name: "outfitguru_relay_retries_total", Help: "Times that the relay had to wait and try again."}),
	}
}

// Run acts as leader or standby until ctx ends. It retries after every error.
func (r *Relay) Run(ctx context.Context) {
	defer r.lease.release(ctx)
	retryDelay := backoff.Backoff{Min: 100 * time.Millisecond, Max: 3 * time.Second}
	for ctx.Err() == nil {
		err := r.runAsLeader(ctx)
		switch {
		case ctx.Err() != nil:
		case errors.Is(err, errNotLeader):
			_ = backoff.Sleep(ctx, leaseRenewInterval/2)
		default:
			if !r.isFailing {
				retryDelay.Reset()
			}
			r.reportError(ctx, err)
			_ = retryDelay.Wait(ctx)
		}
	}
}

// runAsLeader acquires the lease, and runs one session.
func (r *Relay) runAsLeader(ctx context.Context) error {
	if err := r.lease.acquireOrRenew(ctx); err != nil {
		return err
	}
	if len(r.ObservedTopics) > 0 {
		return r.runObserverSession(ctx)
	}
	return r.runPublisherSession(ctx)
}

func (r *Relay) waitForRows(ctx context.Context) {
	select {
	case <-r.notifications:
	case <-time.After(pollInterval):
	case <-ctx.Done():
	}
}

func (r *Relay) listenForCommits(ctx context.Context) {
	for ctx.Err() == nil {
		if pooledConn, err := r.DB.Acquire(ctx); err == nil {
			conn := pooledConn.Hijack()
			if isBehindPooler, _ := postgres.IsPooled(ctx, conn); isBehindPooler {
				_ = conn.Close(ctx) // notifications would accumulate at the session's next client
				return
			}
			for _, err = conn.Exec(ctx, "listen "+outbox.Channel); err == nil; _, err = conn.WaitForNotification(ctx) {
				select {
				case r.notifications <- struct{}{}:
				default:
				}
			}
			_ = conn.Close(ctx)
		}
		_ = backoff.Sleep(ctx, time.Second)
	}
}

func (r *Relay) reportError(ctx context.Context, err error) {
	if !r.isFailing {
		r.isFailing, r.errorLog = true, rate.Sometimes{Interval: time.Minute}
	}
	r.retryCount.Inc()
	r.errorLog.Do(func() { r.Logger.Warn("publishing is suspended; retrying", "error", err) })
	r.lease.storeError(ctx, err.Error())
}

func (r *Relay) clearError(ctx context.Context) {
	if r.isFailing {
		r.isFailing = false
		r.Logger.Info("publishing has resumed")
		r.lease.storeError(ctx, "")
	}
}
