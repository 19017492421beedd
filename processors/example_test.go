package processors_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// This processor counts each user's events. The handler need not be idempotent, since it gets each event once.
func ExampleRun() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	source, err := registry.New(os.Getenv("OUTFITGURU_REGISTRY_URL"))
	if err != nil {
		log.Fatal(err)
	}
	processor := processors.Processor{
		Name:       "activity",
		Topics:     []schemas.Topic{schemas.WearsTopic},
		Migrations: os.DirFS("."), // migrations/001_activity.sql creates event_counts
		Tables:     []string{"event_counts"},
		Handler: func(_ context.Context, batch *processors.Batch, events []schemas.Event) error {
			for _, event := range events {
				batch.Queue(`insert into event_counts as c values ($1, 1) on conflict (user_id) do update set n = c.n + 1`, event.Meta().UserID)
			}
			return nil // the queued statements are sent with the commit
		},
	}
	brokers := kgo.SeedBrokers(strings.Split(os.Getenv("OUTFITGURU_KAFKA_BROKERS"), ",")...)
	if err := processors.Run(ctx, processor, processors.Config{DB: pool, Kafka: []kgo.Opt{brokers}, Schemas: source}); err != nil {
		log.Fatal(err)
	}
}

func ExampleHandle() {
	getErasedUserID := func(event schemas.Event) (string, bool) {
		_, isErasure := event.(*schemas.UserErased)
		return event.Meta().UserID, isErasure
	}
	handler := processors.Handle(getErasedUserID, func(_ context.Context, _ *processors.Batch, userIDs []string) error {
		fmt.Println("erased:", userIDs)
		return nil
	})

	events := []schemas.Event{&schemas.OutfitWorn{}, &schemas.UserErased{Envelope: schemas.Envelope{UserID: "ada"}}}
	if err := handler(context.Background(), &processors.Batch{}, events); err != nil {
		log.Fatal(err)
	}
	// Output: erased: [ada]
}
