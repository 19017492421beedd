package processors

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/schemas"
)

// Config holds a runner's connections and options.
type Config struct {
	// DB holds the processor's tables and the runtime's. With a PingTimeout it recovers sooner from a network fault.
	DB *pgxpool.Pool
	// Kafka holds the client options for reaching the brokers: seeds, TLS and SASL.
	Kafka []kgo.Opt
	// Catalog has the event types to decode and to emit. The default is [schemas.DefaultCatalog].
	Catalog *schemas.Catalog
	// Schemas resolves the schema id of each record, usually in the registry.
	Schemas schemas.Source
	// Prefix starts the names of topics and of the group. The default is [schemas.DefaultPrefix].
	Prefix string
	// Generations, if set, returns the generation that the write side holds for each user; a missing user has 0.
	// It is called only for an event that would raise a generation, which becomes a dead letter if it is higher, and by
	// a rebuild. Without it, only a generation more than a day ahead of the clock in Unix milliseconds is rejected.
	Generations func(ctx context.Context, db Pipeline, userIDs []string) (map[string]int64, error)
	// AwaitsRecovery makes the runner stop until `outfitguru recover` when its database has been restored, as one whose
	// processor emits always does. Otherwise it resumes from the position that was restored with its state.
	AwaitsRecovery bool
	// Logger defaults to [slog.Default].
	Logger *slog.Logger
	// Metrics, if set, registers the runner's collectors.
	Metrics prometheus.Registerer
}

// instance is a processor bound to a configuration. The components of a [Runner] share one, and never modify it.
type instance struct {
	processor Processor
	config    Config
	logger    *slog.Logger
	metrics   metrics

	// These names include config.Prefix.
	group, deadLetterTopic string
	topicNames             []string
}

var validName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// newInstance validates its arguments, applies the defaults and registers the metrics.
func newInstance(processor Processor, config Config) (*instance, error) {
	switch {
	case !validName.MatchString(processor.Name):
		return nil, fmt.Errorf("processor name %q does not match %s", processor.Name, validName)
	case len(processor.Topics) == 0 || processor.Handler == nil:
		return nil, fmt.Errorf("processor %s: Topics and Handler are required", processor.Name)
	case config.DB == nil || config.Schemas == nil:
		return nil, fmt.Errorf("processor %s: Config.DB and Config.Schemas are required", processor.Name)
	}
	config.Prefix = cmp.Or(config.Prefix, schemas.DefaultPrefix)
	config.Catalog = cmp.Or(config.Catalog, schemas.DefaultCatalog)
	metrics, err := newMetrics(config.Metrics, processor.Name)
	if err != nil {
		return nil, fmt.Errorf("register the metrics of processor %s: %w", processor.Name, err)
	}
	return &instance{
		processor:       processor,
		config:          config,
		logger:          cmp.Or(config.Logger, slog.Default()).With("processor", processor.Name),
		metrics:         metrics,
		group:           config.Prefix + "." + processor.Name,
		deadLetterTopic: schemas.DeadLetterTopic(processor.Name).WithPrefix(config.Prefix),
		topicNames:      column.Extract(processor.Topics, func(topic *schemas.Topic) string { return topic.WithPrefix(config.Prefix) }),
	}, nil
}

func (i *instance) newKafkaClient(options ...kgo.Opt) (*kgo.Client, error) {
	return kgo.NewClient(slices.Concat(i.config.Kafka, options)...)
}

// listUserTables returns every table of the processor that has a user_id column.
func (p Processor) listUserTables() []string { return slices.Concat(p.Tables, p.PreservedTables) }
