package history_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/processors/history"
)

func ExampleReader_List() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("OUTFITGURU_DATABASE_URL"))
	if err != nil {
		log.Print(err)
		return
	}
	defer pool.Close()

	reader := history.Reader{Pool: pool}
	for cursor, hasMore := "", true; hasMore; hasMore = cursor != "" {
		var page []history.HistoryEntry
		page, cursor, err = reader.List(ctx, "ann", history.Filter{Occasion: "office"}, cursor, 100)
		if err != nil {
			log.Print(err)
			return
		}
		for _, entry := range page {
			fmt.Println(entry.WornAt, len(entry.Items), entry.Comment)
		}
	}
}
