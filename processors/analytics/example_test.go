package analytics_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/processors/analytics"
)

func ExampleReader() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("OUTFITGURU_DATABASE_URL"))
	if err != nil {
		log.Print(err)
		return
	}
	defer pool.Close()

	report, err := analytics.Reader{Pool: pool}.GetUserReport(ctx, "ann")
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Printf("%d of %d items were never worn\n", report.NeverWornCount, report.ItemCount)
	for _, item := range report.MostWorn {
		fmt.Println(item.Name, item.Wears)
	}
}
