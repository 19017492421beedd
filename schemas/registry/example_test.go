package registry_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// This registers every version of a catalog's types, and builds an encoder from the ids of the latest versions.
func ExampleClient_Register() {
	client, err := registry.New(os.Getenv("OUTFITGURU_REGISTRY_URL"))
	if err != nil {
		log.Fatal(err)
	}
	encoder := schemas.Encoder{Catalog: schemas.DefaultCatalog, SchemaIDs: map[string]int{}}
	for _, eventType := range encoder.Catalog.EventTypes() {
		ids, err := client.Register(context.Background(), eventType, schemas.DefaultPrefix)
		if err != nil {
			log.Fatal(err)
		}
		encoder.SchemaIDs[eventType.Name] = ids[len(ids)-1]
	}
	fmt.Println(encoder.SchemaIDs)
}
