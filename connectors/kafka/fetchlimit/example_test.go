package fetchlimit_test

import (
	"context"
	"fmt"
	"log"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/fetchlimit"
)

func ExampleLimiter() {
	var limiter fetchlimit.Limiter
	client, err := kgo.NewClient(append(limiter.Options(), kgo.SeedBrokers("kafka.example:9092"), kgo.ConsumeTopics("outfitguru.wears"))...)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	limiter.Poll(context.Background(), client, 500).EachRecord(func(record *kgo.Record) {
		fmt.Println(string(record.Key))
	})
}
