// Package status reports the state of the outbox, the relay, the processors and the topics, with an alert for each problem.
// [Gauges] exports the same report to Prometheus.
package status

import (
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/ops/doctor"
)

// Reporter produces status reports.
type Reporter struct {
	*ops.System
	Checker    *doctor.Checker
	Divergence *divergence.Detector
}
