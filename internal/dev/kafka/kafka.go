// Package kafka runs real Apache Kafka on loopback, without Docker. It needs Java 17 or later, and Maven to fetch
// the jars the first time. The brokers exit with the current process.
package kafka

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// Config configures a cluster.
type Config struct {
	// Dir is the data directory, created on first use. Broker i keeps its data and kafka.log in Dir/i.
	Dir string
	// Brokers is the broker count, 1 by default, and is fixed when Dir is created.
	// Each is also a KRaft controller, so the cluster works while more than half of them run.
	Brokers int
	// Port is the first of the brokers' consecutive loopback ports, or 0 for any free ones.
	Port int
	// Properties override the default broker properties.
	Properties map[string]string
	// FullJIT and HeapMB are as in [ConnectConfig].
	FullJIT bool
	HeapMB  int
	// Progress, if set, receives messages about slow steps such as a download.
	Progress io.Writer
}

// Cluster is a running Kafka. Different brokers may be killed and restarted concurrently.
type Cluster struct {
	nodes         []*node
	directoryLock *os.File
}

// Start runs a cluster and returns once every broker knows the others. ctx bounds the start, not the cluster's lifetime.
func Start(ctx context.Context, config Config) (*Cluster, error) {
	if config.Dir == "" || config.Brokers < 0 {
		return nil, fmt.Errorf("start Kafka: Dir is required and Brokers must not be negative, got %q and %d", config.Dir, config.Brokers)
	}
	config.Brokers, config.Progress = cmp.Or(config.Brokers, 1), cmp.Or(config.Progress, io.Discard)
	directoryLock, err := host.LockDataDirectory(filepath.Join(config.Dir, "lock"))
	if err != nil {
		return nil, fmt.Errorf("start Kafka in %s: %w", config.Dir, err)
	}
	cluster := &Cluster{directoryLock: directoryLock}
	if err := cluster.startNodes(ctx, config); err != nil {
		for i := range cluster.nodes {
			cluster.Kill(i)
		}
		directoryLock.Close()
		return nil, fmt.Errorf("start Kafka in %s: %w", config.Dir, err)
	}
	return cluster, nil
}

// Addrs returns each broker's host and port, by broker id.
func (c *Cluster) Addrs() []string {
	addrs := make([]string, len(c.nodes))
	for i, node := range c.nodes {
		addrs[i] = host.LoopbackAddress(node.port)
	}
	return addrs
}

// Stop shuts the brokers down and unlocks the data directory. It is idempotent.
func (c *Cluster) Stop() {
	var stopping sync.WaitGroup
	for _, node := range c.nodes {
		stopping.Go(node.stop)
	}
	stopping.Wait()
	c.directoryLock.Close()
}

// Kill terminates broker i, counted from 0, with SIGKILL.
func (c *Cluster) Kill(i int) { c.nodes[i].kill() }

// Restart starts broker i again at its old address, killing it first if it runs, and returns once it serves.
func (c *Cluster) Restart(ctx context.Context, i int) error {
	c.Kill(i)
	if err := c.nodes[i].start(ctx, 1); err != nil {
		return fmt.Errorf("restart Kafka: %w", err)
	}
	return nil
}

func (c *Cluster) startNodes(ctx context.Context, config Config) error {
	clusterID, err := loadOrCreateClusterID(config)
	if err != nil {
		return err
	}
	classpath, err := resolveClasspath(ctx, "broker", config.Progress)
	if err != nil {
		return err
	}
	for id := range config.Brokers {
		node := &node{id: id, dir: filepath.Join(config.Dir, strconv.Itoa(id)), clusterID: clusterID, classpath: classpath, directoryLock: c.directoryLock, config: config}
		if err := node.choosePorts(config.Port); err != nil {
			return err
		}
		c.nodes = append(c.nodes, node)
	}
	starting, ctx := errgroup.WithContext(ctx)
	for _, node := range c.nodes {
		starting.Go(func() error {
			properties := c.buildProperties(node)
			maps.Copy(properties, config.Properties)
			if err := node.prepareStorage(ctx, properties); err != nil {
				return err
			}
			return node.start(ctx, config.Brokers)
		})
	}
	return starting.Wait()
}

func (c *Cluster) buildProperties(n *node) map[string]string {
	voters := make([]string, len(c.nodes))
	for i, voter := range c.nodes {
		voters[i] = fmt.Sprintf("%d@%s", voter.id, host.LoopbackAddress(voter.controllerPort))
	}
	replicas := min(len(c.nodes), 3)
	replicationFactor, minInSyncReplicas := strconv.Itoa(replicas), strconv.Itoa(max(replicas-1, 1))
	return map[string]string{
		"node.id":                   strconv.Itoa(n.id),
		"process.roles":             "broker,controller",
		"log.dirs":                  "data",
		"listeners":                 "PLAINTEXT://" + host.LoopbackAddress(n.port) + ",CONTROLLER://" + host.LoopbackAddress(n.controllerPort),
		"controller.listener.names": "CONTROLLER",
		"controller.quorum.voters":  strings.Join(voters, ","),

		"auto.create.topics.enable":        "false",
		"group.initial.rebalance.delay.ms": "0",
		"controlled.shutdown.enable":       "false", // All brokers stop together, so leadership cannot be transferred.
		"log.cleaner.dedupe.buffer.size":   "8388608",

		"default.replication.factor":                       replicationFactor,
		"min.insync.replicas":                              minInSyncReplicas,
		"offsets.topic.num.partitions":                     "3",
		"offsets.topic.replication.factor":                 replicationFactor,
		"transaction.state.log.num.partitions":             "3",
		"transaction.state.log.replication.factor":         replicationFactor,
		"transaction.state.log.min.isr":                    minInSyncReplicas,
		"share.coordinator.state.topic.num.partitions":     "3",
		"share.coordinator.state.topic.replication.factor": replicationFactor,
		"share.coordinator.state.topic.min.isr":            minInSyncReplicas,
	}
}

// loadOrCreateClusterID returns the id of the cluster in the data directory, which it generates on first use.
func loadOrCreateClusterID(config Config) (string, error) {
	// Kafka's ids are 22 characters of base64.
	cluster := struct {
		ID      string
		Brokers int
	}{rand.Text()[:21] + "A", config.Brokers}

	path := filepath.Join(config.Dir, "cluster.json")
	stored, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(stored) == 0) {
		stored, _ = json.Marshal(cluster) // A string and a number cannot fail.
		err = os.WriteFile(path, stored, 0o600)
	}
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(stored, &cluster); err != nil {
		return "", fmt.Errorf("read %s: %w", path, err)
	}
	if cluster.Brokers != config.Brokers {
		return "", fmt.Errorf("config.Brokers is %d, but the data directory was created with %d", config.Brokers, cluster.Brokers)
	}
	return cluster.ID, nil
}
