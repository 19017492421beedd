package preferences_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/processors/preferences"
)

func ExampleReader_List() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("OUTFITGURU_DATABASE_URL"))
	if err != nil {
		log.Print(err)
		return
	}
	defer pool.Close()

	colors, _, err := preferences.Reader{Pool: pool}.List(ctx, "ann", preferences.KindColor, "", 50)
	if err != nil {
		log.Print(err)
		return
	}
	for _, color := range colors {
		fmt.Printf("%s: score %.2f from %d evidence entries\n", color.Subject, color.Score, color.EvidenceCount)
	}
}
