// Package history stores each user's wears with their feedback.
//
// It stores the highest version of each wear and of each wear's feedback, and joins them when they are read.
package history

import (
	"embed"

	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

// Processor consumes wears and feedback.
var Processor = processors.Processor{
	Name:       "history",
	Topics:     []schemas.Topic{schemas.WearsTopic, schemas.FeedbackTopic},
	Handler:    processors.Handle(extractUpdate, applyUpdates),
	Migrations: migrations,
	Tables:     []string{"history.wears", "history.worn_items", "history.feedback"},
	Converges:  true,
}
