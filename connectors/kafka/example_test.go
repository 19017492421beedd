package kafka_test

import (
	"fmt"
	"log"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka"
)

func ExampleSecurity_Options() {
	options, err := kafka.Security{
		TLS:         true,
		SASL:        "SCRAM-SHA-512",
		Credentials: kafka.Credentials{Username: "orders", Password: os.Getenv("KAFKA_PASSWORD")},
	}.Options()
	if err != nil {
		log.Fatal(err)
	}
	client, err := kgo.NewClient(append(options, kgo.SeedBrokers(os.Getenv("KAFKA_BROKER")))...)
	if err != nil {
		log.Fatal(err)
	}
	client.Close()
}

func ExampleRedactCredentials() {
	fmt.Println(kafka.RedactCredentials("cannot reach https://ann:secret@registry.example.com"))
	// Output: cannot reach https://***@registry.example.com
}
