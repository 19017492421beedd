package app_test

import (
	"context"
	"testing"
	"testing/fstest"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

type OrderPlaced struct {
	schemas.Envelope
	TotalCents int64 `avro:"totalCents"`
}

const orderPlacedSchema = `{"type": "record", "name": "OrderPlaced", "namespace": "com.example.orders", "fields": [
	{"name": "eventId", "type": {"type": "string", "logicalType": "uuid"}},
	{"name": "eventType", "type": "string"},
	{"name": "occurredAt", "type": {"type": "long", "logicalType": "timestamp-micros"}},
	{"name": "userId", "type": "string"},
	{"name": "totalCents", "type": "long"}]}`

func TestCatalog_OutboxAndRuntimeAcceptAnotherTeamsTypes(t *testing.T) {
	t.Parallel()
	ctx, pool := t.Context(), testutil.OpenPool(t, testutil.CreateDatabase(t))
	catalog := schemas.MustNewCatalog(fstest.MapFS{"avro/OrderPlaced.v1.avsc": {Data: []byte(orderPlacedSchema)}}, schemas.Define[OrderPlaced]("orders"))

	testutil.RequireNoError(t, postgres.Migrate(ctx, pool, outbox.Module.Name, outbox.Module.Migrations))
	_, err := outbox.SetPrefix(ctx, pool, "shop")
	testutil.RequireNoError(t, err)
	storedSchemas := outbox.Schemas{Pool: pool}
	testutil.RequireNoError(t, storedSchemas.Store(ctx, catalog.TypeByName("OrderPlaced"), 1, 7))
	writer, err := outbox.Open(ctx, pool, catalog)
	testutil.RequireNoError(t, err)
	rows, err := writer.Encode(nil, &OrderPlaced{Envelope: schemas.Envelope{UserID: "ann"}, TotalCents: 1250}, outbox.Origin{At: time.Now()})
	if err != nil || len(rows) != 1 || rows[0].Topic != "shop.orders" {
		t.Fatalf("Encode = %+v, %v; expected one row for shop.orders", rows, err)
	}

	testutil.Exec(t, pool, `create table orders (user_id text, total_cents bigint)`)
	insertOrders := func(_ context.Context, batch *processors.Batch, events []schemas.Event) error {
		for _, event := range events {
			batch.Queue(`insert into orders values ($1, $2)`, event.Meta().UserID, event.(*OrderPlaced).TotalCents)
		}
		return nil
	}
	runner, err := processors.New(
		processors.Processor{Name: "orders", Topics: catalog.Topics(), Tables: []string{"orders"}, Handler: insertOrders},
		processors.Config{DB: pool, Schemas: storedSchemas, Catalog: catalog, Prefix: "shop"})
	testutil.RequireNoError(t, err)
	testutil.RequireNoError(t, runner.Migrator.Migrate(ctx))
	_, err = runner.Applier.Apply(ctx, []*kgo.Record{{Topic: rows[0].Topic, Key: []byte("ann"), Value: rows[0].Value}}, processors.Options{})
	testutil.RequireNoError(t, err)
	if actual := testutil.QueryValue[int](t, pool, `select coalesce(sum(total_cents), 0)::int from orders`); actual != 1250 {
		t.Errorf("sum of total_cents = %d, expected 1250", actual)
	}
}
