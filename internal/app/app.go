// Package app wires the modules together, sets up the services and runs roles. modules.go registers each module.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/revocation"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// poolSize is enough for every role in one process. Connections open only when needed; pool_max_conns in the URL overrides it.
const poolSize = 30

// App is the application, configured for one Postgres database, Kafka cluster and schema registry.
type App struct {
	Config  Config
	Logger  *slog.Logger
	Metrics *prometheus.Registry
	Catalog *schemas.Catalog
	Pool    *pgxpool.Pool
	// Kafka has the client options: seed brokers, compression, TLS and SASL.
	Kafka []kgo.Opt
	// Registry is nil if no URL is set.
	Registry *registry.Client
	// Decoder looks for schemas in Postgres, and then in the registry.
	Decoder *schemas.Decoder
	Keys    *auth.Keys
	// Revocations replicates API key revocations to Kafka.
	Revocations revocation.Replicator
	// Gate authenticates API requests.
	Gate *auth.Authenticator
	// Runners has one for each of [Processors].
	Runners []*processors.Runner
	Ops     *services.Set
}

// New wires the modules together. It opens no connection, so it works while any service is down.
// kafkaOptions override the options that are derived from config.
func New(config Config, logger *slog.Logger, kafkaOptions ...kgo.Opt) (a *App, err error) {
	a = &App{Config: config, Logger: logger, Metrics: prometheus.NewRegistry(), Catalog: schemas.DefaultCatalog}
	a.Metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	security, err := config.KafkaSecurity.Options()
	if err != nil {
		return nil, err
	}
	a.Kafka = slices.Concat([]kgo.Opt{
		kgo.SeedBrokers(config.KafkaBrokers...), kgo.ClientID("outfitguru"), kafka.LogConnectErrors(logger), config.KafkaCompression.Option(),
	}, security, kafkaOptions)
	if a.Registry, err = config.NewRegistry(); err != nil {
		return nil, err
	}
	if a.Pool, err = newPool(config.DatabaseURL); err != nil {
		return nil, err
	}
	sources := []schemas.Source{outbox.Schemas{Pool: a.Pool}, unconfiguredRegistry{}}
	if a.Registry != nil {
		sources[1] = a.Registry
	}
	a.Decoder, a.Keys = schemas.NewDecoder(a.Catalog, sources...), &auth.Keys{Pool: a.Pool}
	a.Revocations = revocation.Replicator{Keys: a.Keys, Topic: revocation.TopicName(config.TopicPrefix), NewKafkaClient: a.NewKafkaClient, Logger: logger}
	if a.Gate, err = auth.NewAuthenticator(config.Access, a.Keys, logger); err != nil {
		a.Pool.Close()
		return nil, err
	}

	for _, processor := range Processors {
		runner, err := processors.New(processor, processors.Config{
			DB: a.Pool, Kafka: a.Kafka, Schemas: a.Decoder, Catalog: a.Catalog, Prefix: config.TopicPrefix,
			Logger: logger, Metrics: a.Metrics, AwaitsRecovery: true, Generations: producers.LoadGenerations,
		})
		if err != nil {
			a.Pool.Close()
			return nil, err
		}
		a.Runners = append(a.Runners, runner)
	}
	a.Ops = services.New(services.Config{
		Config: ops.Config{
			Pool: a.Pool, NewKafkaClient: a.NewKafkaClient, Decoder: a.Decoder, Catalog: a.Catalog, Prefix: config.TopicPrefix,
			Runners: a.Runners, WriteModules: Owners, Emitters: emitters, Logger: logger,
		},
		TopicLayout: a.newTopicLayout(), Restorers: Restorers, Revocations: a.Revocations, Checks: a.newDoctorConfig(),
	})
	a.Metrics.MustRegister(&status.Gauges{Report: a.Ops.Status.Report})
	return a, nil
}

// Close cancels background actions, and releases the connections.
func (a *App) Close() {
	a.Ops.Close()
	a.Pool.Close()
}

func newPool(url string) (*pgxpool.Pool, error) {
	if url == "" {
		return nil, newMissingSettingError("database-url")
	}
	config, err := postgres.ParsePoolConfig(url)
	// pgx's message quotes the URL, and cannot always find the password in a malformed one.
	// Part of a password that is not percent-encoded can also be parsed as the host or database, which later errors would quote.
	if err != nil || strings.Contains(config.ConnConfig.Host+config.ConnConfig.Database, "@") {
		return nil, errors.New("the database URL is not valid, or names a file that cannot be read: expected postgres://USER:PASSWORD@HOST/DATABASE, with the password percent-encoded")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = poolSize
	}
	if !strings.Contains(url, "default_query_exec_mode") {
		config.AfterConnect = postgres.RejectPooler
	}
	// Without this, each idle connection that the network has dropped would consume a caller's entire deadline.
	config.PingTimeout = cmp.Or(config.PingTimeout, 2*time.Second)
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 5*time.Second)
	return pgxpool.NewWithConfig(context.Background(), config)
}

// NewRegistry returns a client for the registry, or nil if no URL is set.
func (c Config) NewRegistry() (*registry.Client, error) {
	if c.RegistryURL == "" {
		return nil, nil
	}
	url, security, err := c.RegistrySecurity.Options(c.RegistryURL)
	if err != nil {
		return nil, err
	}
	return registry.New(url, security...)
}

// NewKafkaClient returns a client with the configured options followed by options.
func (a *App) NewKafkaClient(options ...kgo.Opt) (*kgo.Client, error) {
	if err := a.requireKafkaBrokers(); err != nil {
		return nil, err
	}
	return kgo.NewClient(slices.Concat(a.Kafka, options)...)
}

func (a *App) requireKafkaBrokers() error {
	if len(a.Config.KafkaBrokers) == 0 {
		return newMissingSettingError("kafka-brokers")
	}
	return nil
}

// unconfiguredRegistry makes an unknown schema id a transient error instead of a poison message, since the registry may have it.
type unconfiguredRegistry struct{}

func (unconfiguredRegistry) Schema(context.Context, int) (string, error) {
	return "", newMissingSettingError("registry-url")
}

func newMissingSettingError(flag string) error {
	return fmt.Errorf("set --%s or OUTFITGURU_%s, or start `outfitguru dev`", flag, strings.ToUpper(strings.ReplaceAll(flag, "-", "_")))
}
