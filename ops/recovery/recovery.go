// Package recovery reconciles the database, the topics and the processors after Postgres was restored or Kafka was lost.
package recovery

import (
	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/revocation"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/producers"
)

// Recoverer prepares the recovery of one system.
type Recoverer struct {
	*ops.System
	Actions    *action.Log
	Divergence *divergence.Detector
	Groups     *groups.Controller
	Repair     *repair.Repairer
	// TopicLayout lists the topics to create if they are missing.
	TopicLayout topics.Layout
	// Restorers restore the write modules' aggregates from their events.
	Restorers   producers.Restorers
	Revocations revocation.Replicator
}
