package adapters_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/recommendation"
	"github.com/outfitguru/outfitguru/recommendation/adapters"
)

func ExampleNewService() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("OUTFITGURU_DATABASE_URL"))
	if err != nil {
		log.Print(err)
		return
	}
	defer pool.Close()

	service := adapters.NewService(pool, nil, time.Now, slog.Default())
	response, err := service.Recommend(ctx, "ann", recommendation.Request{Occasion: "office"})
	if err != nil {
		log.Print(err)
		return
	}
	for _, outfit := range response.Outfits {
		fmt.Println(outfit.Score, outfit.Reasons)
	}
}
