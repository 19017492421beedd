// Package verify checks that every retained outbox event reached Kafka and was handled by each subscriber.
package verify

import (
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
)

// Verifier audits one system.
type Verifier struct {
	*ops.System
	Actions *action.Log
}

// Verify returns an action that checks that each event which the outbox retains is in Kafka and was handled by each subscriber.
// It changes nothing, and is an action because it is long-running.
func (v *Verifier) Verify() action.Action[Verification] {
	return action.New(v.Actions, action.Kind{Name: "verify", IsBulk: true}, struct{}{}, v.runAudit)
}
