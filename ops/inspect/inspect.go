// Package inspect reads topics, traces and dead letters for operators. It changes nothing, and withholds erased users' data.
package inspect

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/semaphore"

	"github.com/outfitguru/outfitguru/ops"
)

// maxRequestScans bounds the total memory of concurrent scans in a process that serves /v1/ops. Each scan bounds its own.
const maxRequestScans = 2

// Inspector reads one system.
type Inspector struct {
	*ops.System
	requestScanSlots *semaphore.Weighted
}

// New returns an Inspector.
func New(system *ops.System) *Inspector {
	return &Inspector{System: system, requestScanSlots: semaphore.NewWeighted(maxRequestScans)}
}

// scanForRequest is [ops.System.Scan] for a read that any number of callers can start at once.
func (s *Inspector) scanForRequest(ctx context.Context, ranges []ops.OffsetRange, visit func([]*kgo.Record) error) error {
	if err := s.requestScanSlots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.requestScanSlots.Release(1)
	return s.Scan(ctx, ranges, visit)
}
