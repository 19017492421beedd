package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
	"github.com/outfitguru/outfitguru/internal/dev/proxy"
	"github.com/outfitguru/outfitguru/internal/dev/registry"
)

// Brokers is the size of the Kafka cluster.
const Brokers = 3

// startKafka has each broker advertise its proxy's address, so that clients and the other brokers all connect through it.
func (c *Cluster) startKafka(ctx context.Context) (err error) {
	dir := filepath.Join(c.dir, "kafka")
	for id := range Brokers {
		connectionProxy, err := c.startProxy("")
		if err != nil {
			return err
		}
		c.BrokerProxies, c.seeds = append(c.BrokerProxies, connectionProxy), append(c.seeds, connectionProxy.Addr())
		brokerDirectory := filepath.Join(dir, strconv.Itoa(id))
		if err := os.MkdirAll(brokerDirectory, 0o700); err != nil {
			return err
		}
		if err := errors.Join(
			os.WriteFile(filepath.Join(brokerDirectory, "link.properties"), []byte("address="+connectionProxy.Addr()), 0o600),
			os.Symlink(c.resetLog(fmt.Sprint("kafka-", id)), filepath.Join(brokerDirectory, "kafka.log")),
		); err != nil {
			return err
		}
	}
	c.Kafka, err = kafka.Start(ctx, kafka.Config{Dir: dir, Brokers: Brokers, Progress: os.Stderr, Properties: map[string]string{
		"config.providers":            "file",
		"config.providers.file.class": "org.apache.kafka.common.config.provider.FileConfigProvider",
		"advertised.listeners":        "PLAINTEXT://${file:link.properties:address}",
		// A restarted broker soon regains leadership, so that the next fault on it has an effect.
		"leader.imbalance.check.interval.seconds": "10",
	}})
	if err != nil {
		return err
	}
	c.addCleanup(func() {
		for id := range Brokers {
			c.Kafka.Kill(id)
		}
		c.Kafka.Stop()
	})
	for id, address := range c.Kafka.Addrs() {
		c.BrokerProxies[id].SetTarget(address)
	}
	return nil
}

// KafkaOptions returns the client options for connecting through the brokers' proxies.
func (c *Cluster) KafkaOptions() []kgo.Opt { return []kgo.Opt{kgo.SeedBrokers(c.seeds...)} }

func (c *Cluster) startRegistry(ctx context.Context) error {
	// The registry has a server of its own, so that a restore of the product's database leaves it as it is.
	storage, err := postgres.Start(ctx, postgres.Config{
		Dir: filepath.Join(c.dir, "registry"), Password: c.password, Settings: map[string]string{"fsync": "off", "shared_buffers": "16MB"},
	})
	if err != nil {
		return err
	}
	c.addCleanup(func() { _ = storage.Crash() })
	pool, err := pgxpool.New(ctx, storage.URL("postgres"))
	if err != nil {
		return err
	}
	c.addCleanup(pool.Close)
	handler, err := registry.New(ctx, pool)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", host.LoopbackAddress(0))
	if err != nil {
		return err
	}
	server, served := &http.Server{Handler: handler}, make(chan struct{})
	go func() { _ = server.Serve(listener); close(served) }()
	c.addCleanup(func() { server.Close(); <-served })
	c.RegistryProxy, err = c.startProxy(listener.Addr().String())
	return err
}

// RegistryURL returns the URL of the schema registry's proxy.
func (c *Cluster) RegistryURL() string { return "http://" + c.RegistryProxy.Addr() }

func (c *Cluster) startProxy(target string) (*proxy.Proxy, error) {
	connectionProxy, err := proxy.Start(target)
	if err == nil {
		c.addCleanup(connectionProxy.Close)
	}
	return connectionProxy, err
}
