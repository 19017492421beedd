// Package groups controls consumer groups: it reads and resets their offsets, and pauses and resumes processors.
package groups

import (
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
)

// Controller controls the consumer groups of one system.
type Controller struct {
	*ops.System
	Actions *action.Log
}
