package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxReportedRanges bounds [Verification.MissingRanges].
const maxReportedRanges = 100

type missingRangeKey struct {
	kind, processor string
	ops.TopicPartition
}

// missingRanges groups missing events, so that its size does not depend on their number.
type missingRanges map[missingRangeKey]*MissingEventRange

func (m missingRanges) getOrCreate(kind, processor string, partition ops.TopicPartition) *MissingEventRange {
	key := missingRangeKey{kind, processor, partition}
	if m[key] == nil {
		m[key] = &MissingEventRange{Kind: kind, Processor: processor, Topic: partition.Topic, Partition: partition.Partition}
	}
	return m[key]
}

// addEvent extends the range. Offsets must be added in ascending order; offset is 0 for an event without a record.
func (r *MissingEventRange) addEvent(eventID schemas.ID, createdAt time.Time, offset int64) {
	if r.Events == 0 {
		r.First, r.oldestTime, r.firstOffset = &eventID, createdAt, offset
	}
	r.Events++
	r.endOffset = offset + 1
	if createdAt.Before(r.oldestTime) {
		r.oldestTime = createdAt
	}
}

// listSorted returns the first maxReportedRanges ranges, with their summaries. subscribers holds the processors that read each topic.
func (m missingRanges) listSorted(system *ops.System, subscribers map[string][]string) []MissingEventRange {
	ranges := []MissingEventRange{}
	for _, missing := range m {
		missing.setSummaryAndRepair(system, subscribers[missing.Topic])
		ranges = append(ranges, *missing)
	}
	slices.SortFunc(ranges, func(a, b MissingEventRange) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Processor, b.Processor), cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Partition, b.Partition))
	})
	return ranges[:min(len(ranges), maxReportedRanges)]
}

func (r *MissingEventRange) setSummaryAndRepair(system *ops.System, subscribers []string) {
	republish := "outfitguru republish --from " + r.oldestTime.UTC().Truncate(time.Millisecond).Format(time.RFC3339Nano) + " --topic " + r.Topic
	switch r.Kind {
	case KindUnpublished:
		r.Summary, r.Repair = "marked as published, but not in Kafka", republish
	case KindOvertaken:
		r.Summary, r.Repair = "still pending, long after later events were published", republish
	case KindAltered:
		// A subscriber that applied the altered record will skip the correct one, which has the same event id.
		subscribers = slices.DeleteFunc(slices.Clone(subscribers), func(name string) bool { return !system.CanRebuild(name) })
		r.Summary, r.Repair = "in Kafka with bytes that differ from the outbox's", strings.Join(append([]string{republish}, subscribers...), " && outfitguru rebuild ")
	case KindUndecodable:
		r.Summary, r.Repair = "not decodable by an independent Avro library", "outfitguru backfill --topic "+r.Topic
	case KindUnprocessed:
		from := ops.Offset{Topic: r.Topic, Partition: r.Partition, Offset: r.firstOffset}
		to := ops.Offset{Topic: r.Topic, Partition: r.Partition, Offset: r.endOffset}
		r.Summary = "before the committed offset of " + r.Processor + ", but not processed"
		r.Repair = fmt.Sprintf("outfitguru replay %s --from %s --to %s", r.Processor, from, to)
	case KindExpiredUnread:
		r.Summary, r.Repair = "deleted by retention before "+r.Processor+" read them", system.RepairCommand(r.Processor, r.Topic)
	}
}
