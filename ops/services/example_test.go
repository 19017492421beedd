package services_test

import (
	"fmt"

	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/schemas"
)

func ExampleNew() {
	// An operation also needs Pool, NewKafkaClient, Decoder, Logger and the installation's modules.
	set := services.New(services.Config{Config: ops.Config{Catalog: schemas.DefaultCatalog, Prefix: "outfitguru"}})
	defer set.Close()

	fmt.Println(set.FindTopic("wears"))
	// Output: outfitguru.wears <nil>
}
