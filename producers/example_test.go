package producers_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// A use case reads and saves rows as if it were alone. The unit of work batches it with other requests.
func ExampleUnitOfWork_Do() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, "postgres://outfitguru@db.example/outfitguru")
	if err != nil {
		log.Fatal(err)
	}
	writer, err := outbox.Open(ctx, pool, schemas.DefaultCatalog)
	if err != nil {
		log.Fatal(err)
	}
	unitOfWork := producers.Start(pool, writer, time.Now)
	defer unitOfWork.Stop()

	plans := &producers.Table[schemas.Plan]{Name: "profile.plans", BuildEvent: func(plan schemas.Plan, _ int64) schemas.Event {
		return &schemas.OccasionPlanned{PlanEvent: schemas.PlanEvent{Plan: plan}}
	}}
	planIDs := []schemas.ID{schemas.DeriveID("first"), schemas.DeriveID("second")}
	response, err := unitOfWork.Do(ctx, producers.Request{UserID: "ann", Run: func(tx *producers.TxContext) (producers.Result, error) {
		plans.Prefetch(tx, planIDs...) // optional: one round trip instead of one for each id
		for _, id := range planIDs {
			if row, found := plans.Get(tx, id); found {
				row.State.StartsAt = row.State.StartsAt.AddDate(0, 0, 7)
				plans.Save(tx, &row)
			}
		}
		return producers.Result{Body: "postponed"}, nil
	}})
	fmt.Println(string(response.Body), err)
}
