package status

import (
	"time"

	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/doctor"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// SystemStatus is the state of the whole system at one moment. Totals only increase, so rates can be computed from two reports.
type SystemStatus struct {
	At         time.Time         `json:"at"`
	Healthy    bool              `json:"healthy"`
	Problems   []Alert           `json:"problems"`
	Notices    []Alert           `json:"notices" doc:"Limits of the installation, and checks that could not be made. They do not affect healthy"`
	Outbox     OutboxStatus      `json:"outbox"`
	Relay      RelayStatus       `json:"relay"`
	Processors []ProcessorStatus `json:"processors"`
	Topics     []TopicStatus     `json:"topics" doc:"Empty without Kafka"`
	Slots      []SlotStatus      `json:"slots" doc:"Postgres's replication slots"`
	KafkaError string            `json:"kafkaError,omitempty" doc:"Why the values from Kafka are missing"`
}

// Alert is a problem or a notice for an operator.
type Alert doctor.Finding

// OutboxStatus describes the events that are not yet published.
type OutboxStatus struct {
	Pending       int64         `json:"pending"`
	OldestSeconds float64       `json:"oldestSeconds"`
	LastID        int64         `json:"lastId" doc:"The highest outbox id, which counts the rows written"`
	RejectedRows  []RejectedRow `json:"refused" doc:"The first 20 rows that the broker refuses"`
}

// RejectedRow is an outbox row that the broker rejects. Its user's later rows wait behind it.
type RejectedRow struct {
	ID              int64      `json:"id"`
	EventID         schemas.ID `json:"eventId"`
	Topic           string     `json:"topic"`
	RejectionReason string     `json:"refusal"`
}

// RelayStatus describes the leading relay.
type RelayStatus struct {
	Leader    string `json:"leader" doc:"Empty if no relay holds the lease"`
	LastError string `json:"trouble,omitempty"`
}

// ProcessorStatus is the state of one consumer group.
type ProcessorStatus struct {
	Name        string            `json:"name"`
	State       string            `json:"state" enum:"running,paused,held,diverged,stopped,unknown"`
	Lag         *int64            `json:"lag" doc:"Null without Kafka"`
	Members     *int              `json:"members" doc:"Null without Kafka"`
	DeadLetters int64             `json:"deadLetters"`
	Consumed    int64             `json:"consumed" doc:"The sum of its stored offsets"`
	Paused      bool              `json:"paused"`
	Diverged    string            `json:"diverged,omitempty" doc:"How Kafka and the database disagree"`
	LastError   string            `json:"trouble,omitempty" doc:"Its last error"`
	LostRanges  []ops.OffsetRange `json:"lostRanges" doc:"The latest 20 offset ranges that retention deleted unread"`

	inputTopics     []string
	deadLetterTopic string
	processor       processors.Processor
}

// The states of a processor.
const (
	ProcessorRunning  = "running"
	ProcessorPaused   = "paused"
	ProcessorHeld     = "held"
	ProcessorDiverged = "diverged"
	ProcessorStopped  = "stopped"
	ProcessorUnknown  = "unknown"
)

// TopicStatus is the size of a topic.
type TopicStatus struct {
	Name       string `json:"name"`
	Partitions int    `json:"partitions"`
	Retained   int64  `json:"retained"`
	Produced   int64  `json:"produced" doc:"The sum of its partitions' end offsets"`
}

// SlotStatus is a replication slot, which retains WAL on disk until its reader has consumed it.
type SlotStatus struct {
	Name          string `json:"name"`
	Active        bool   `json:"active"`
	RetainedBytes int64  `json:"retainedBytes"`
	Lost          bool   `json:"lost" doc:"Postgres has removed WAL that it needed"`
}
