package relay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/grace"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/relay/gaptracking"
)

const (
	maxBatchRows  = 1000
	maxBatchBytes = 1 << 20
	// drainTimeout is how long a stopping relay may spend on its current batch, which would otherwise be sent again.
	drainTimeout = 2 * time.Second
	// rejectedRetryInterval is how long the users of rejected rows stay blocked.
	rejectedRetryInterval = 2 * time.Second
)

// errStaleCursor ends a scan pass, and is not a failure.
var errStaleCursor = errors.New("the database may have been restored since the scan pass began")

// scanPass is one pass over the outbox, from its lowest id. It lasts until rows that it skipped are due for a retry.
type scanPass struct {
	*leaderSession
	cursor gaptracking.Cursor
	// restoreCheckVersion is that of the pass's first batch.
	restoreCheckVersion uint32
	// prefetched is a batch that was read while the previous one was being sent.
	prefetched   outbox.PendingPage
	lastRowCount int
	// acknowledgedIDs receives the ids of the rows that Kafka has, to be confirmed.
	acknowledgedIDs chan []int64
	// blockedUsers have a rejected row, and blockedSince is when the first was found.
	blockedUsers map[string]bool
	blockedSince time.Time
}

func (s *leaderSession) runScanPass(ctx context.Context) error {
	drainCtx, stopDraining := grace.WithPeriod(ctx, drainTimeout)
	defer stopDraining()
	s.stalls = slices.DeleteFunc(s.stalls, (*stall).hasEnded)
	pass := &scanPass{leaderSession: s, acknowledgedIDs: make(chan []int64, 16)}
	confirmer, sendCtx := errgroup.WithContext(drainCtx)
	confirmer.Go(func() error { return s.runConfirmer(drainCtx, pass.acknowledgedIDs) })

	var err error
	for hasMore := false; err == nil && ctx.Err() == nil && !pass.isRestartDue(hasMore); {
		hasMore, err = pass.processBatch(sendCtx)
		if err == nil && !hasMore {
			s.waitForRows(ctx)
		}
	}
	close(pass.acknowledgedIDs)
	if errors.Is(err, errStaleCursor) {
		err = nil
	}
	return cmp.Or(confirmer.Wait(), err)
}

// isRestartDue reports whether rejected rows, or those of a stall that has ended, should be read again. While another stall
// lasts, the pass first catches up: restarting within that backlog could keep it from ever reaching the rows behind it.
func (p *scanPass) isRestartDue(hasMore bool) bool {
	if hasMore && slices.ContainsFunc(p.stalls, func(s *stall) bool { return !s.hasEnded() }) {
		return false
	}
	return slices.ContainsFunc(p.stalls, (*stall).hasEnded) || len(p.blockedUsers) > 0 && time.Since(p.blockedSince) >= rejectedRetryInterval
}

// processBatch reads and publishes one batch, and reports whether more rows may be pending.
func (p *scanPass) processBatch(ctx context.Context) (hasMore bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if err := p.lease.acquireOrRenew(ctx); err != nil {
		return false, err
	}

	batch, blockedUserIDs := p.prefetched, slices.Collect(maps.Keys(p.blockedUsers))
	p.prefetched = outbox.PendingPage{}
	if len(batch.Rows) == 0 {
		batch, err = p.readBatch(ctx, blockedUserIDs)
		if err != nil {
			return false, err
		}
	}
	if !batch.IsRestoreChecked {
		p.checkedAt = time.Time{}
	}
	if len(batch.Rows) > 0 || len(p.stalls) > 0 || p.isFailing || !batch.IsRestoreChecked {
		if err := p.runChecks(ctx); err != nil {
			return false, err
		}
	}

	var prefetcher errgroup.Group
	if batch.HasMore {
		prefetcher.Go(func() (err error) {
			p.prefetched, err = p.readBatch(ctx, blockedUserIDs)
			return err
		})
	}
	publishErr := p.publishRows(ctx, batch.Rows)
	if err := cmp.Or(publishErr, prefetcher.Wait()); err != nil {
		return false, err
	}
	p.clearError(ctx)
	return batch.HasMore, nil
}

// readBatch reads the next pending rows in the cursor's ranges, and advances the cursor past them.
func (p *scanPass) readBatch(ctx context.Context, blockedUserIDs []string) (outbox.PendingPage, error) {
	ranges := p.cursor.Ranges()
	batch, err := outbox.ReadPending(ctx, p.DB, outbox.PendingQuery{
		FirstIDs:        column.Extract(ranges, func(r *gaptracking.Range) int64 { return r.First }),
		LastIDs:         column.Extract(ranges, func(r *gaptracking.Range) int64 { return r.Last }),
		ExcludedUserIDs: blockedUserIDs, MaxRowCount: maxBatchRows, MaxBytes: maxBatchBytes,
		// Consecutive batches have similar sizes, and growing the slice row by row would double the relay's garbage.
		ExpectedRowCount: p.lastRowCount,
	})
	if err != nil {
		return outbox.PendingPage{}, err
	}
	// After a restore, new rows may have ids that the cursor has passed.
	p.restoreCheckVersion = cmp.Or(p.restoreCheckVersion, batch.RestoreCheckVersion)
	if batch.RestoreCheckVersion != p.restoreCheckVersion {
		return outbox.PendingPage{}, errStaleCursor
	}
	if batch.LastID < p.cursor.HighestID() {
		return outbox.PendingPage{}, fmt.Errorf("the outbox's last id (%d) is below the highest id read (%d); the database may have been restored", batch.LastID, p.cursor.HighestID())
	}

	scan := gaptracking.Scan{
		IDs: column.Extract(batch.Rows, func(row *outbox.Row) int64 { return row.ID }), IsTruncated: batch.HasMore, OldestRunningXID: batch.OldestRunningXID,
	}
	if p.cursor.OpensGap(scan.IDs) {
		scan.FenceXID, err = outbox.AllocateXID(ctx, p.DB)
		if err != nil {
			return outbox.PendingPage{}, err
		}
	}
	p.cursor.Advance(scan)
	p.lastRowCount = len(batch.Rows)
	return batch, nil
}
