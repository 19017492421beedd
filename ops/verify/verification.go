package verify

import (
	"time"

	"github.com/outfitguru/outfitguru/schemas"
)

// Verification is the result of an audit of the events that the outbox retains.
type Verification struct {
	// Events is the sum of the five counts after it.
	Events   int64 `json:"events" doc:"The number of events that the outbox retains"`
	InKafka  int64 `json:"inKafka" doc:"Found on their topic, byte for byte"`
	InFlight int64 `json:"inFlight" doc:"Waiting to be published"`
	Expired  int64 `json:"expired" doc:"Deleted from Kafka by retention"`
	Repaired int64 `json:"madeGood" doc:"Missing from Kafka, and replaced by a recovery"`
	Lost     int64 `json:"lost"`

	Processors        []ProcessingCounts  `json:"processors"`
	MissingRanges     []MissingEventRange `json:"holes" doc:"The first 100 ranges of missing events"`
	MissingRangeCount int                 `json:"holeCount"`
}

// ProcessingCounts counts what one processor did with the events that were found in Kafka.
type ProcessingCounts struct {
	Name      string `json:"name"`
	Applied   int64  `json:"applied"`
	Skipped   int64  `json:"skipped"`
	Dead      int64  `json:"dead"`
	Discarded int64  `json:"discarded"`
	InFlight  int64  `json:"inFlight" doc:"Not yet reached by its group"`
	Repaired  int64  `json:"madeGood" doc:"Not processed, and covered by a later rebuild or recovery"`
	Lost      int64  `json:"lost"`
}

// The values of [MissingEventRange.Kind].
const (
	// KindUnpublished is for events that are no longer pending, and are not in Kafka.
	KindUnpublished = "unpublished"
	// KindOvertaken is for events that are still pending, though later ones of their partition were published over a minute ago.
	KindOvertaken = "overtaken"
	// KindAltered is for events whose id Kafka holds only with different bytes or a different key.
	KindAltered = "altered"
	// KindUndecodable is for events that an independent Avro library cannot decode.
	KindUndecodable = "undecodable"
	// KindUnprocessed is for events before a group's committed offset that its processor has no record of.
	KindUnprocessed = "unprocessed"
	// KindExpiredUnread is for records that retention deleted before a processor read them.
	KindExpiredUnread = "expired_unread"
)

// MissingEventRange groups the events of one partition that are missing for the same reason.
type MissingEventRange struct {
	Kind      string      `json:"kind" enum:"unpublished,overtaken,altered,undecodable,unprocessed,expired_unread"`
	Processor string      `json:"processor,omitempty"`
	Topic     string      `json:"topic"`
	Partition int32       `json:"partition"`
	Events    int64       `json:"events"`
	First     *schemas.ID `json:"firstEventId,omitempty"`
	Summary   string      `json:"summary"`
	Repair    string      `json:"repair" doc:"The command that repairs it"`

	oldestTime             time.Time
	firstOffset, endOffset int64
}
