package processors

import (
	"time"
)

// A processor cannot tell from its own tables whether an aggregate without a row is new or has lost that row.
// So the runtime counts the aggregates that it has emitted events for, per user: fewer rows than that prove a loss.

// HasLostAnnouncements reports whether the user has more emitted aggregates than rowCount, which is the number of their
// rows in [Processor.AnnouncedTable] before this batch. Subscribers may then hold state for an aggregate that has no row.
func (b *Batch) HasLostAnnouncements(userID string, rowCount int) bool {
	return int64(rowCount) < b.announcedCounts[userID]
}

// NextVersion returns the version for an emitted event that follows storedVersion, which is 0 if the aggregate has no row.
// Only then is rowCount used, as in [Batch.HasLostAnnouncements]. A new aggregate starts at 1. One that may have lost its
// row, as any may in a rebuild, starts at the clock's Unix milliseconds, which incrementing cannot have reached.
func (b *Batch) NextVersion(userID string, storedVersion int64, rowCount int) int64 {
	if storedVersion > 0 {
		return storedVersion + 1
	}
	if b.newAnnouncedCounts == nil {
		b.newAnnouncedCounts = map[string]int64{}
	}
	b.newAnnouncedCounts[userID] = max(b.newAnnouncedCounts[userID], b.announcedCounts[userID], int64(rowCount)) + 1
	if len(b.Rebuilt)+len(b.Refilled) > 0 || b.HasLostAnnouncements(userID, rowCount) {
		return time.Now().UnixMilli()
	}
	return 1
}
