package recovery

import (
	"context"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxCachedHistoryBytes is the size up to which a history is decoded once and cached. A larger one is read again for each pass.
const maxCachedHistoryBytes = 1 << 20

// lostHistory is one user's lost events, which a recovery reads several times.
type lostHistory struct {
	user *userRecovery
	// summaries has an entry for each event that was lost when the history was loaded.
	summaries []lostSummary
	// eventIDs has the events that passes visit.
	eventIDs map[schemas.ID]bool
	// cachedPages is nil if the records exceed maxCachedHistoryBytes.
	cachedPages [][]divergence.DecodedRow
}

// lostSummary is a lost event without its state.
type lostSummary struct {
	topic, eventType, idempotency string
	createdAt                     time.Time
	generation                    int64
	isUserErased, isErasure       bool
}

// loadLostHistory finds the user's records that have no row, and are not from an earlier generation.
func (u *userRecovery) loadLostHistory(ctx context.Context) (*lostHistory, error) {
	history := &lostHistory{user: u, eventIDs: map[schemas.ID]bool{}}
	byteCount := 0
	err := outbox.ForEachLostRecordPage(ctx, u.tx, u.userID, false, func(rows []outbox.Row) error {
		page, err := divergence.DecodeRows(ctx, u.Decoder, rows)
		page = slices.DeleteFunc(page, u.isOutdated)
		for _, row := range page {
			_, isUserErased := row.Event.(*schemas.UserErased)
			history.summaries = append(history.summaries,
				lostSummary{row.Topic, row.Type, row.Idempotency, row.CreatedAt, row.Event.Meta().Generation, isUserErased, isErasure(row)})
			history.eventIDs[row.EventID] = true
			byteCount += len(row.Value)
		}
		history.cachedPages = append(history.cachedPages, page)
		if byteCount > maxCachedHistoryBytes {
			history.cachedPages = nil
		}
		return err
	})
	return history, err
}

// forEachPage visits the events of eventIDs, in the order of their writes.
func (h *lostHistory) forEachPage(ctx context.Context, visit func([]divergence.DecodedRow) error) error {
	visitIncluded := func(page []divergence.DecodedRow) error {
		return visit(slices.DeleteFunc(slices.Clone(page), func(row divergence.DecodedRow) bool { return !h.eventIDs[row.EventID] }))
	}
	if h.cachedPages != nil {
		for _, page := range h.cachedPages {
			if err := visitIncluded(page); err != nil {
				return err
			}
		}
		return nil
	}
	return outbox.ForEachLostRecordPage(ctx, h.user.tx, h.user.userID, true, func(rows []outbox.Row) error {
		page, err := divergence.DecodeRows(ctx, h.user.Decoder, rows)
		if err != nil {
			return err
		}
		return visitIncluded(page)
	})
}
