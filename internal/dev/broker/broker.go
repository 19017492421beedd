// Package broker runs franz-go's kfake, a Kafka broker in the current process, for development and tests.
//
// A partition that retention has emptied starts again at offset 0 after a restart, and consumers then skip records.
// So topics on a broker with a data directory must never expire.
//
// After a crash the broker no longer recognises a producer's retry, so it may store that batch twice.
package broker

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"

	"github.com/twmb/franz-go/pkg/kfake"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// Config configures a broker.
type Config struct {
	// Dir stores topics, records and offsets, each synced before it is acknowledged. If it is empty they stay in memory.
	Dir string
	// Port is the loopback port, or 0 for any free one.
	Port int
}

// Broker is a running cluster of one node.
type Broker struct {
	cluster       *kfake.Cluster
	addr          string
	directoryLock *os.File // nil if Config.Dir is empty
}

// Start runs a broker. The extra options are applied after the defaults.
func Start(config Config, extra ...kfake.Opt) (*Broker, error) {
	// A cluster id stored in Dir overrides this one, so the id changes exactly when the data is lost.
	options := []kfake.Opt{kfake.Ports(config.Port), kfake.ClusterID(rand.Text())}
	broker := &Broker{}
	var err error
	if config.Dir != "" {
		broker.directoryLock, err = host.LockDataDirectory(filepath.Join(config.Dir, "lock"))
		if err != nil {
			return nil, fmt.Errorf("start the broker in %s: %w", config.Dir, err)
		}
		options = append(options, kfake.DataDir(config.Dir), kfake.SyncWrites())
	}
	broker.cluster, err = kfake.NewCluster(append(options, extra...)...)
	if err != nil {
		broker.directoryLock.Close()
		return nil, fmt.Errorf("start the broker: %w", err)
	}
	broker.addr = broker.cluster.ListenAddrs()[0]
	return broker, nil
}

// Addr returns the broker's host and port.
func (b *Broker) Addr() string { return b.addr }

// Cluster returns the kfake cluster, with which a test can inject faults.
func (b *Broker) Cluster() *kfake.Cluster { return b.cluster }

// Close stops the broker and unlocks its data directory. It is idempotent.
func (b *Broker) Close() {
	b.cluster.Close()
	b.directoryLock.Close()
}
