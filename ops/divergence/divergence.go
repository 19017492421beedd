// Package divergence detects that Kafka and the database no longer share a history, after a restore, a failover or the
// loss of a topic. It halts the relay and the processors until package recovery has reconciled the two.
package divergence

import (
	"golang.org/x/sync/semaphore"

	"github.com/outfitguru/outfitguru/ops"
)

// Detector compares the database with Kafka.
type Detector struct {
	*ops.System
	// comparisonLock lets one comparison run at a time. Unlike a mutex, waiting for it respects the context.
	comparisonLock *semaphore.Weighted
}

// NewDetector returns a Detector.
func NewDetector(system *ops.System) *Detector {
	return &Detector{System: system, comparisonLock: semaphore.NewWeighted(1)}
}
