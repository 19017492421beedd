package schemas_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/outfitguru/outfitguru/schemas"
)

// OrderPlaced is another team's event type.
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

// orderFiles would be an embed.FS in a program.
var orderFiles = fstest.MapFS{"avro/OrderPlaced.v1.avsc": {Data: []byte(orderPlacedSchema)}}

func ExampleNewCatalog() {
	catalog, err := schemas.NewCatalog(orderFiles, schemas.Define[OrderPlaced]("orders"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(catalog.TopicNames("shop"))
	fmt.Println(catalog.TypeOf(&OrderPlaced{}).Subject("orders", "shop"))
	// Output:
	// [shop.orders]
	// shop.orders-com.example.orders.OrderPlaced
}

func ExampleDecoder_Decode() {
	catalog := schemas.MustNewCatalog(orderFiles, schemas.Define[OrderPlaced]("orders"))
	encoder := schemas.Encoder{Catalog: catalog, SchemaIDs: map[string]int{"OrderPlaced": 7}}
	value, err := encoder.Encode(&OrderPlaced{
		Envelope:   schemas.Envelope{EventID: schemas.NewID(), OccurredAt: time.Now(), UserID: "ann"},
		TotalCents: 1250,
	})
	if err != nil {
		log.Fatal(err)
	}

	// In a program, the source is a *registry.Client.
	decoder := schemas.NewDecoder(catalog, mapSource{7: orderPlacedSchema})
	event, err := decoder.Decode(context.Background(), value)
	if err != nil {
		log.Fatal(err)
	}
	if order, ok := event.(*OrderPlaced); ok {
		fmt.Println(order.EventType, order.UserID, order.TotalCents)
	}
	// Output: OrderPlaced ann 1250
}
