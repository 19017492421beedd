package ops

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
)

// PositionHelp describes the syntax of a position, for help texts and errors.
const PositionHelp = "start, end, a time (2026-03-05T09:00:00Z), a duration ago (2h, 3d) or [TOPIC:]PARTITION:OFFSET,..."

// Position is a point in one or more topics. At most one field is set; the zero value means the start.
type Position struct {
	End bool
	// Time selects the first record of each partition whose timestamp is at or after it.
	Time time.Time
	// Offsets selects only the partitions that it lists.
	Offsets []Offset
}

// Offset is an offset in one partition.
type Offset struct {
	Topic     string `json:"topic"`
	Partition int32  `json:"partition"`
	Offset    int64  `json:"offset"`
}

// String formats the offset in the syntax of a position.
func (o Offset) String() string { return fmt.Sprintf("%s:%d:%d", o.Topic, o.Partition, o.Offset) }

var (
	offsetPattern = regexp.MustCompile(`^(?:([\w.-]+):)?(\d{1,9}):(\d{1,18})$`)
	daysPattern   = regexp.MustCompile(`^(\d{1,5})d$`)
)

// ParsePosition parses text in the syntax of [PositionHelp]. A duration is relative to now, and a time without a zone
// is in now's location. field names the input in an error.
func ParsePosition(field, text string, now time.Time) (Position, error) {
	if text == "start" || text == "end" {
		return Position{End: text == "end"}, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		if timestamp, err := time.ParseInLocation(layout, text, now.Location()); err == nil && !timestamp.IsZero() {
			return Position{Time: timestamp}, nil
		}
	}
	if match := daysPattern.FindStringSubmatch(text); match != nil {
		days, _ := strconv.Atoi(match[1])
		return Position{Time: now.AddDate(0, 0, -days)}, nil
	}
	// "0" is a valid duration, but is rejected because the user probably means an offset.
	if ago, err := time.ParseDuration(text); err == nil && ago > 0 {
		return Position{Time: now.Add(-ago)}, nil
	}

	var position Position
	for item := range strings.SplitSeq(text, ",") {
		match := offsetPattern.FindStringSubmatch(strings.TrimSpace(item))
		if match == nil {
			return Position{}, apierror.Invalid(field, "%q is not a position: give %s", item, PositionHelp)
		}
		partition, _ := strconv.ParseInt(match[2], 10, 32)
		offset, _ := strconv.ParseInt(match[3], 10, 64)
		position.Offsets = append(position.Offsets, Offset{match[1], int32(partition), offset})
	}
	return position, nil
}

// OffsetRange is the offsets of one partition from From up to, but not including, To.
type OffsetRange struct {
	Topic     string `json:"topic"`
	Partition int32  `json:"partition"`
	From      int64  `json:"from"`
	To        int64  `json:"to" doc:"The first offset after it"`
}

// String gives the first and the last offset, both included.
func (s OffsetRange) String() string {
	return fmt.Sprintf("%s:%d offsets %d to %d", s.Topic, s.Partition, s.From, s.To-1)
}

// TopicPartition returns the range's partition.
func (s OffsetRange) TopicPartition() TopicPartition { return TopicPartition{s.Topic, s.Partition} }

// TopicPartition identifies a partition.
type TopicPartition struct {
	Topic     string
	Partition int32
}

// Range is the offsets between two positions.
type Range struct {
	// Retained has the retained offsets of each requested partition, sorted by topic and partition. Some may be empty.
	Retained []OffsetRange
	// Expired has the requested offsets that retention has deleted. The timestamps of deleted records are unknown, so if
	// the range starts at a time before a partition's oldest record, Cut includes all of its deleted offsets.
	Expired []OffsetRange
}

// Size returns the number of offsets in Spans.
func (r Range) Size() (offsets int64) {
	for _, offsetRange := range r.Retained {
		offsets += offsetRange.To - offsetRange.From
	}
	return offsets
}

// addRange appends the retained part of requested to Spans, and the deleted part to Cut.
func (r *Range) addRange(requested, retained OffsetRange) {
	available, expired := requested, requested
	available.From = max(requested.From, retained.From)
	available.To = max(requested.To, available.From)
	r.Retained = append(r.Retained, available)
	expired.To = min(requested.To, retained.From)
	if expired.From < expired.To {
		r.Expired = append(r.Expired, expired)
	}
}
