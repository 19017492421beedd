package app

import (
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/processors/preferences"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/feedback"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/profile"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/producers/wears"
)

// writeModules registers the write modules, each after those whose aggregates it refers to.
var writeModules = []producers.WriteModule{
	wardrobe.Module,
	wears.Module,
	feedback.Module,
	profile.Module,
}

// Processors registers the processors, each after those whose events it reads.
var Processors = []processors.Processor{
	preferences.Processor,
	gaps.Processor,
	history.Processor,
	analytics.Processor,
}

// platformModules own the tables that do not belong to the domain.
var platformModules = []module.Module{outbox.Module, producers.Module, auth.Module, action.Module}
