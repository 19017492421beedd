package producers

import "github.com/outfitguru/outfitguru/internal/module"

// WriteModule is everything that a package of write use cases registers with the application.
type WriteModule struct {
	module.Module
	// Restorers has one entry for each aggregate type that the module publishes.
	Restorers Restorers
}
