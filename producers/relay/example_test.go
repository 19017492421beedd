package relay_test

import (
	"context"
	"log"
	"log/slog"
	"os"
	"os/signal"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/producers/relay"
)

// Any number of processes may run this. One leads, and the others stand by.
func Example() {
	pool, err := pgxpool.New(context.Background(), "postgres://outfitguru@db.example/outfitguru")
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	relay.New(relay.Config{DB: pool, Kafka: []kgo.Opt{kgo.SeedBrokers("kafka.example:9092")}, Logger: slog.Default()}).Run(ctx)
}
