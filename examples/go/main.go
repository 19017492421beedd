// Command occasions is another team's processor. It counts the wears that users log, by occasion, in a database of its own.
package main

import (
	"context"
	"embed"

	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/standalone"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

// count need not be idempotent, since the runtime hands it each event once.
func count(_ context.Context, batch *processors.Batch, events []schemas.Event) error {
	for _, event := range events {
		if worn, ok := event.(*schemas.OutfitWorn); ok && !worn.Snapshot {
			batch.Queue(`insert into logged_wears as l values ($1, $2, 1)
				on conflict (user_id, occasion) do update set wears = l.wears + 1`, worn.UserID, worn.Wear.Occasion)
		}
	}
	return nil
}

func main() {
	standalone.Main(processors.Processor{
		Name: "occasions", Topics: []schemas.Topic{schemas.WearsTopic}, Handler: count,
		Migrations: migrations, Tables: []string{"logged_wears"}, // erasing a user clears their rows
	})
}
