package standalone_test

import (
	"context"
	"log"

	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/standalone"
	"github.com/outfitguru/outfitguru/schemas"
)

// This is a whole program. It takes its addresses from the environment, and logs each event.
func ExampleMain() {
	standalone.Main(processors.Processor{
		Name:   "event_log",
		Topics: []schemas.Topic{schemas.WearsTopic},
		Handler: func(_ context.Context, _ *processors.Batch, events []schemas.Event) error {
			for _, event := range events {
				log.Println(event.Meta().EventType, event.Meta().EventID)
			}
			return nil
		},
	})
}
