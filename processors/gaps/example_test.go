package gaps_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/processors/gaps"
)

func ExampleReader_List() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("OUTFITGURU_DATABASE_URL"))
	if err != nil {
		log.Print(err)
		return
	}
	defer pool.Close()

	openGaps, _, err := gaps.Reader{Pool: pool}.List(ctx, "ann", gaps.Open, "", 20)
	if err != nil {
		log.Print(err)
		return
	}
	for _, gap := range openGaps {
		fmt.Printf("%s (%s priority): %s Suggested type: %s\n", gap.Category, gap.Priority, gap.Explanation, gap.Wanted.Type)
	}
}
