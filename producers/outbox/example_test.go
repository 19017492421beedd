package outbox_test

import (
	"context"
	"log"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

func ExampleAppend() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, "postgres://outfitguru@db.example/outfitguru")
	if err != nil {
		log.Fatal(err)
	}
	writer, err := outbox.Open(ctx, pool, schemas.DefaultCatalog)
	if err != nil {
		log.Fatal(err)
	}
	event := &schemas.ProfileUpdated{ProfileEvent: schemas.ProfileEvent{Envelope: schemas.Envelope{UserID: "ann"}}}
	rows, err := writer.Encode(nil, event, outbox.Origin{At: time.Now()})
	if err != nil {
		log.Fatal(err)
	}
	err = postgres.Transact(ctx, pool, func(tx *postgres.Tx) error {
		producers.LockUsers(tx, []string{"ann"}) // so that the user's ids are in commit order
		outbox.Append(tx, rows)
		tx.AfterCommit(outbox.NotifySQL)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
