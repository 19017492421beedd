package inspect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/fetchlimit"
	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/ops"
)

const (
	// maxBrowsedRecords bounds the records that are scanned for one filtered page.
	maxBrowsedRecords = 24000
	// maxBrowsedBytes bounds the record values that are buffered for one page, over all partitions.
	maxBrowsedBytes = 4 << 20
)

// Browse returns a page of a topic, and the cursor of the next page. Without query.From it reads backward from the newest record;
// with it, forward. The work for a page is bounded, so with a filter or large records a page may be short or empty
// without being the last.
func (s *Inspector) Browse(ctx context.Context, query RecordQuery, cursor string, limit int) (page []TopicRecord, nextCursor string, err error) {
	isBackward := query.From == ""
	ranges, err := s.resolveRemainingRanges(ctx, query, cursor)
	if err != nil || len(ranges) == 0 {
		return nil, "", err
	}
	windowSize := int64(limit)
	if query.UserID != "" || query.Type != "" {
		windowSize = max(windowSize, maxBrowsedRecords/int64(len(ranges)))
	}

	windows, scanRanges := make([]*window, len(ranges)), make([]ops.OffsetRange, len(ranges))
	byPartition := map[int32]*window{}
	for i, offsets := range ranges {
		windows[i] = newWindow(offsets, windowSize, isBackward)
		scanRanges[i], byPartition[offsets.Partition] = windows[i].scanned, windows[i]
	}
	if err := s.scanForRequest(ctx, scanRanges, func(records []*kgo.Record) error {
		for _, record := range records {
			if query.UserID == "" || string(record.Key) == query.UserID {
				byPartition[record.Partition].addRecord(record, maxBrowsedBytes/len(ranges))
			}
		}
		return nil
	}); err != nil {
		return nil, "", err
	}

	for len(page) < limit {
		record := popNextRecord(windows)
		if record == nil {
			break
		}
		decoded, isMatch := s.decodeIfMatching(ctx, query, record)
		if isMatch {
			page = append(page, decoded)
		}
	}
	if err := s.withholdRecords(ctx, page); err != nil {
		return nil, "", err
	}
	var nextOffsets []string
	for _, w := range windows {
		if offset, hasMore := w.computeResumeOffset(); hasMore {
			nextOffsets = append(nextOffsets, fmt.Sprint(w.remaining.Partition, ":", offset))
		}
	}
	return page, strings.Join(nextOffsets, ","), ctx.Err()
}

// resolveRemainingRanges returns the offsets that earlier pages have not covered. A cursor is a position.
func (s *Inspector) resolveRemainingRanges(ctx context.Context, query RecordQuery, cursor string) ([]ops.OffsetRange, error) {
	topic, err := query.resolveTopic(s)
	if err != nil {
		return nil, err
	}
	boundary, err := ops.ParsePosition("from", cmp.Or(cursor, query.From, "end"), time.Now())
	if cursor != "" && boundary.Offsets == nil {
		return nil, apierror.InvalidCursor()
	} else if err != nil {
		return nil, err
	}
	from, to := boundary, ops.Position{End: true}
	if query.From == "" {
		from, to = ops.Position{}, boundary
	}
	resolved, err := s.ResolveRange(ctx, []string{topic}, from, to, query.UserID)
	return slices.DeleteFunc(resolved.Retained, func(offsets ops.OffsetRange) bool { return offsets.From == offsets.To }), err
}

// window is the offset range of one partition that is scanned for a page.
type window struct {
	remaining, scanned ops.OffsetRange
	isBackward         bool
	records            []*kgo.Record // not yet returned, in offset order
	byteCount          int
}

func newWindow(remaining ops.OffsetRange, windowSize int64, isBackward bool) *window {
	w := &window{remaining: remaining, scanned: remaining, isBackward: isBackward}
	if isBackward {
		w.scanned.From = max(remaining.From, remaining.To-windowSize)
	} else {
		w.scanned.To = min(remaining.To, remaining.From+windowSize)
	}
	return w
}

// addRecord appends a record. Above maxBytes it narrows the window, from the end that a page would reach last.
func (w *window) addRecord(record *kgo.Record, maxBytes int) {
	if !w.isBackward && len(w.records) > 0 && w.byteCount+len(record.Value) > maxBytes {
		w.scanned.To = min(w.scanned.To, record.Offset)
	}
	if record.Offset >= w.scanned.To {
		return
	}
	w.records, w.byteCount = append(w.records, fetchlimit.CloneRecord(record)), w.byteCount+len(record.Value)
	for w.byteCount > maxBytes && len(w.records) > 1 {
		w.byteCount, w.scanned.From = w.byteCount-len(w.records[0].Value), w.records[0].Offset+1
		w.records[0], w.records = nil, w.records[1:]
	}
}

// headIndex is the index of the record that comes next.
func (w *window) headIndex() int {
	if w.isBackward {
		return len(w.records) - 1
	}
	return 0
}

// computeResumeOffset returns the offset at which the next page continues in this partition, if any records remain.
func (w *window) computeResumeOffset() (offset int64, hasMore bool) {
	switch {
	case len(w.records) == 0 && w.isBackward:
		return w.scanned.From, w.scanned != w.remaining
	case len(w.records) == 0:
		return w.scanned.To, w.scanned != w.remaining
	case w.isBackward:
		return w.records[w.headIndex()].Offset + 1, true
	default:
		return w.records[w.headIndex()].Offset, true
	}
}

// popNextRecord merges the windows by time. It returns nil once a partial window is exhausted, since its next record might sort first.
func popNextRecord(windows []*window) *kgo.Record {
	var nextWindow *window
	var next *kgo.Record
	for _, w := range windows {
		if len(w.records) == 0 {
			if w.scanned != w.remaining {
				return nil
			}
		} else if head := w.records[w.headIndex()]; next == nil || head.Timestamp.After(next.Timestamp) == w.isBackward {
			nextWindow, next = w, head
		}
	}
	if nextWindow != nil && nextWindow.isBackward {
		nextWindow.records = nextWindow.records[:nextWindow.headIndex()]
	} else if nextWindow != nil {
		nextWindow.records = nextWindow.records[1:]
	}
	return next
}
