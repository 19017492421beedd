// Package repair corrects derived state and topics while the system runs: replay, redrive, rebuild, backfill and republish.
package repair

import (
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
)

// Repairer prepares the repair actions of one system.
type Repairer struct {
	*ops.System
	Actions *action.Log
}
