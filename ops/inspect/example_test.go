package inspect_test

import (
	"context"
	"fmt"
	"log"

	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/services"
)

func ExampleInspector_OpenTail() {
	var config services.Config // the installation's database, brokers and processors
	set := services.New(config)
	defer set.Close()

	ctx := context.Background()
	tail, err := set.Inspector.OpenTail(ctx, inspect.RecordQuery{Topic: "wears", From: "2h", UserID: "ada"})
	if err != nil {
		log.Print(err)
		return
	}
	err = tail.Read(ctx, false, func(records []inspect.TopicRecord) error {
		for _, record := range records {
			fmt.Println(record.Partition, record.Offset, record.Type)
		}
		return nil
	})
	if err != nil {
		log.Print(err)
	}
}
