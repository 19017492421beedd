package fetchlimit

import (
	"bytes"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
)

// CountWithinBytes returns how many leading records have values of at most maxBytes in all. The first always counts.
func CountWithinBytes(records []*kgo.Record, maxBytes int) int {
	for index, record := range records {
		maxBytes -= len(record.Value)
		if maxBytes < 0 {
			return max(1, index)
		}
	}
	return len(records)
}

// CloneRecord detaches a record from the fetch buffer that it would keep alive.
func CloneRecord(record *kgo.Record) *kgo.Record {
	clone := *record
	clone.Key, clone.Value, clone.Headers = bytes.Clone(record.Key), bytes.Clone(record.Value), nil
	for _, header := range record.Headers {
		clone.Headers = append(clone.Headers, kgo.RecordHeader{Key: strings.Clone(header.Key), Value: bytes.Clone(header.Value)})
	}
	return &clone
}
