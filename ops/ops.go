// Package ops is the base of the operator commands: connections, topic and processor lookup, positions and scanning.
//
// Each job is a subpackage: status, doctor, inspect, verify, groups, repair, divergence, recovery and retention.
// Package services wires the commands together for the command line and the /v1/ops routes. Requests and results are
// plain types that serve as JSON bodies. An operation that changes something is an action: see package action.
package ops

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	// KafkaTimeout is how long an operation waits for one response from Kafka.
	KafkaTimeout = 20 * time.Second
	// KafkaProbeTimeout is how long a report waits for Kafka before it continues without Kafka's data.
	KafkaProbeTimeout = 3 * time.Second
	// CommitOrderTolerance is how far the publishing order may differ from the order of the outbox rows' timestamps.
	CommitOrderTolerance = 10 * time.Second
)

// Config describes the installation that operations work on.
type Config struct {
	Pool *pgxpool.Pool
	// NewKafkaClient connects to the brokers.
	NewKafkaClient func(...kgo.Opt) (*kgo.Client, error)
	Decoder        *schemas.Decoder
	Catalog        *schemas.Catalog
	// Prefix is the topic prefix.
	Prefix string
	// Runners lists each processor after those whose events it reads.
	Runners []*processors.Runner
	// WriteModules are the write modules. Emitters are the processors that publish events.
	WriteModules, Emitters []module.Module
	Logger                 *slog.Logger
}

// System gives operations access to one installation. It is safe for concurrent use.
type System struct {
	Config
	// Kafka returns the shared client for admin requests, and creates it on first use. [System.Scan] uses its own client.
	Kafka func() (*kgo.Client, error)

	cancel  context.CancelFunc
	closers sync.WaitGroup
}

// NewSystem returns a System. It connects to nothing until it is used.
func NewSystem(config Config) *System {
	ctx, cancel := context.WithCancel(context.Background())
	s := &System{Config: config, cancel: cancel}
	s.Kafka = sync.OnceValues(func() (*kgo.Client, error) {
		client, err := s.NewKafkaClient()
		if err == nil {
			s.closers.Go(func() { <-ctx.Done(); client.Close() })
		}
		return client, err
	})
	return s
}

// Close closes the shared Kafka client. The caller still owns Pool.
func (s *System) Close() {
	s.cancel()
	s.closers.Wait()
}
