// Counter is the fault run's own processor: it counts each user's events.
//
// The product's processors converge, so an event that was applied twice is undetectable in them. It changes a count.
// The counter also finds its schemas in the registry, as another team's processor would.
package main

import (
	"cmp"
	"context"
	"embed"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/faults/check"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

//go:embed migrations
var migrations embed.FS

var counter = processors.Processor{
	Name: check.Counter, Topics: schemas.DefaultCatalog.Topics(), Handler: countEvents, Migrations: migrations, Tables: []string{"counter.counts"},
}

func countEvents(_ context.Context, batch *processors.Batch, events []schemas.Event) error {
	users := make([]string, len(events))
	for i, event := range events {
		if item, ok := event.State().(*schemas.Item); ok && item.Name == check.Poison {
			panic("poison item")
		}
		users[i] = event.Meta().UserID
	}
	batch.Queue(`
		insert into counter.counts as c select user_id, count(*) from unnest($1::text[]) user_id group by 1
		on conflict (user_id) do update set events = c.events + excluded.events`, users)
	return nil
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	pool, poolErr := pgxpool.New(ctx, os.Getenv("OUTFITGURU_DATABASE_URL")+"&pool_ping_timeout=2s")
	source, sourceErr := registry.New(os.Getenv("OUTFITGURU_REGISTRY_URL"))
	if err := cmp.Or(poolErr, sourceErr); err != nil {
		return err
	}
	brokers := kgo.SeedBrokers(strings.Split(os.Getenv("OUTFITGURU_KAFKA_BROKERS"), ",")...)
	runner, err := processors.New(counter, processors.Config{DB: pool, Kafka: []kgo.Opt{brokers}, Schemas: source})
	if err != nil {
		return err
	}
	if len(os.Args) > 1 && os.Args[1] == "setup" {
		return runner.Setup(ctx)
	}
	runner.Run(ctx)
	return nil
}
