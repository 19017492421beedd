package relay

import (
	"context"
	"fmt"
	"time"

	"github.com/outfitguru/outfitguru/producers/outbox"
)

// confirmLinger is how long a small confirmation waits for more ids. Each would otherwise cost as much as reading its rows did.
const confirmLinger = 50 * time.Millisecond

// queueConfirmation passes ids to the confirmer. After an error it confirms them synchronously, so that the relay
// does not report a recovery while confirming still fails.
func (p *scanPass) queueConfirmation(ctx context.Context, ids []int64) error {
	if p.isFailing {
		return p.confirmRows(ctx, ids)
	}
	select {
	case p.acknowledgedIDs <- ids:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// runConfirmer confirms rows until acknowledgedIDs is closed. It runs concurrently with sending, so that no event waits for it.
func (r *Relay) runConfirmer(ctx context.Context, acknowledgedIDs <-chan []int64) error {
	for ids := range acknowledgedIDs {
		for lingerTimer := time.After(confirmLinger); lingerTimer != nil && len(ids) < maxBatchRows/2; {
			select {
			case moreIDs, isOpen := <-acknowledgedIDs:
				ids = append(ids, moreIDs...)
				if !isOpen {
					lingerTimer = nil
				}
			case <-lingerTimer:
				lingerTimer = nil
			}
		}
		if err := r.confirmRows(ctx, ids); err != nil {
			return err
		}
	}
	return nil
}

// confirmRows removes rows that Kafka has acknowledged from the pending rows.
func (r *Relay) confirmRows(ctx context.Context, ids []int64) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if err := outbox.DeletePending(ctx, r.DB, ids); err != nil {
		return fmt.Errorf("confirm %d outbox rows: %w", len(ids), err)
	}
	return nil
}
