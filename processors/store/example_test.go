package store_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/processors/store"
)

// This prints a processor's state, and its position in one partition.
func ExampleLoadConsumerState() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	partition := store.Partition{Topic: "outfitguru.wears", Number: 0}
	state, err := store.LoadConsumerState(ctx, pool, "occasions", partition)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("paused: %t; next offset of %s: %d\n", state.IsPaused, partition, state.NextOffset)
}
