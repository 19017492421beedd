package debezium_test

import (
	"fmt"

	"github.com/outfitguru/outfitguru/connectors/debezium"
)

func ExampleNew() {
	connector, err := debezium.New("postgres://cdc:secret@db.example/outfitguru", "shop", false)
	fmt.Println(connector.Name, err)
	for _, name := range []string{"slot.name", "table.include.list", "database.password"} {
		fmt.Println(name, "=", connector.Config[name])
	}
	// Output:
	// shop-outbox <nil>
	// slot.name = outbox_outfitguru
	// table.include.list = outbox\.events
	// database.password = ${env:OUTFITGURU_DATABASE_PASSWORD}
}
