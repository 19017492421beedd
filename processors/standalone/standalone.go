// Package standalone runs one processor as a program, configured by environment variables.
package standalone

import (
	"cmp"
	"context"
	"errors"
	"log"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// Main runs the processor until SIGINT or SIGTERM, and exits if it cannot start. It reads DATABASE_URL,
// OUTFITGURU_KAFKA_BROKERS, OUTFITGURU_REGISTRY_URL, OUTFITGURU_TOPIC_PREFIX and OUTFITGURU_KAFKA_COMPRESSION, and serves
// metrics on LISTEN, which is 127.0.0.1:9400 by default. The options, such as TLS and SASL, are passed to the Kafka client.
func Main(processor processors.Processor, options ...kgo.Opt) {
	if err := checkRequiredVariables(os.Getenv); err != nil {
		log.Fatal(err)
	}
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	db, dbErr := newPool(ctx, os.Getenv("DATABASE_URL"))
	source, registryErr := registry.New(os.Getenv("OUTFITGURU_REGISTRY_URL"))
	compression, compressionErr := topics.ParseCompression(os.Getenv("OUTFITGURU_KAFKA_COMPRESSION"))
	if err := errors.Join(dbErr, registryErr, compressionErr); err != nil {
		log.Fatal(err)
	}
	metrics := &http.Server{Addr: cmp.Or(os.Getenv("LISTEN"), "127.0.0.1:9400"), Handler: promhttp.Handler(), ReadHeaderTimeout: 10 * time.Second}
	go func() { log.Fatal(metrics.ListenAndServe()) }()

	if compression.String() != "" { // if unset, it must not override a codec in options
		options = append(options, compression.Option())
	}
	seeds := kgo.SeedBrokers(strings.Split(os.Getenv("OUTFITGURU_KAFKA_BROKERS"), ",")...)
	err := processors.Run(ctx, processor, processors.Config{
		DB: db, Kafka: append([]kgo.Opt{seeds}, options...), Schemas: source,
		Prefix: os.Getenv("OUTFITGURU_TOPIC_PREFIX"), Metrics: prometheus.DefaultRegisterer,
	})
	if err != nil {
		log.Fatal(err)
	}
}

func newPool(ctx context.Context, url string) (*pgxpool.Pool, error) {
	config, err := postgres.ParsePoolConfig(url)
	if err != nil {
		return nil, err
	}
	return pgxpool.NewWithConfig(ctx, config)
}

// checkRequiredVariables rejects an unset address, because the client's default could be an unrelated server.
func checkRequiredVariables(getenv func(string) string) error {
	for _, name := range []string{"DATABASE_URL", "OUTFITGURU_KAFKA_BROKERS", "OUTFITGURU_REGISTRY_URL"} {
		if getenv(name) == "" {
			return errors.New("set " + name)
		}
	}
	return nil
}
