package status

import (
	"fmt"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/ops/doctor"
)

// A value above its threshold raises an alert.
const (
	pendingAgeThreshold       = time.Minute
	lagThreshold              = 50_000 // records
	retainedWALBytesThreshold = 1 << 30
)

// evaluateAlerts derives the processors' states and the problems from the collected values, and adds the doctor's findings.
func (s *SystemStatus) evaluateAlerts(kafkaErr error, doctorReport doctor.Report) {
	s.Problems = []Alert{}
	if kafkaErr != nil {
		s.Problems = append(s.Problems, Alert(doctor.ReportKafkaError(kafkaErr)))
	}
	s.evaluateOutbox()
	missingTopics := s.evaluateTopics()
	for i := range s.Processors {
		s.Processors[i].State = s.Processors[i].computeState(missingTopics)
		s.evaluateProcessor(s.Processors[i])
	}
	for _, slot := range s.Slots {
		if slot.Lost {
			s.raiseAlert("RetainedWAL", "The replication slot "+slot.Name+" has lost WAL that it needed",
				"Drop the slot and restart its reader, then run `outfitguru verify`")
		} else if slot.RetainedBytes > retainedWALBytesThreshold {
			s.raiseAlert("RetainedWAL", fmt.Sprintf("The replication slot %s retains %d MiB of WAL", slot.Name, slot.RetainedBytes>>20),
				"Restart its reader; or stop the reader and drop the slot, then run `outfitguru verify`")
		}
	}
	s.addFindings(doctorReport)
	s.Healthy = len(s.Problems) == 0
}

func (s *SystemStatus) raiseAlert(alert, summary, advice string) {
	s.Problems = append(s.Problems, Alert{Alert: alert, Summary: summary, Advice: advice})
}

// evaluateTopics raises one alert for each missing topic, however many processors read it.
func (s *SystemStatus) evaluateTopics() (missingTopics []string) {
	for _, topic := range s.Topics {
		if topic.Partitions > 0 {
			continue
		}
		required := doctor.Topic{Name: topic.Name, Kind: doctor.EventTopic}
		if i := slices.IndexFunc(s.Processors, func(p ProcessorStatus) bool { return p.deadLetterTopic == topic.Name }); i >= 0 {
			required.Kind, required.Processor = doctor.DeadLetterTopic, s.Processors[i].Name
		}
		s.Problems, missingTopics = append(s.Problems, Alert(required.ReportMissing())), append(missingTopics, topic.Name)
	}
	return missingTopics
}

func (s *SystemStatus) evaluateOutbox() {
	const alert = "OutboxStuck"
	pendingAge := time.Duration(s.Outbox.OldestSeconds) * time.Second
	switch {
	case s.KafkaError != "": // the root cause, which has its own alert
	case s.Relay.LastError != "":
		s.raiseAlert(alert, "The relay is not publishing: "+s.Relay.LastError, "Fix the cause; the relay resumes automatically")
	case s.Relay.Leader == "":
		s.raiseAlert(alert, "No relay is running", "Start one: `outfitguru run relay`")
	case pendingAge > pendingAgeThreshold && len(s.Outbox.RejectedRows) == 0:
		s.raiseAlert(alert, fmt.Sprintf("An event has waited %s to be published", pendingAge),
			"If the backlog is not decreasing, check the publisher and run `outfitguru verify`")
	}
	if rows := s.Outbox.RejectedRows; len(rows) > 0 {
		ids := column.Extract(rows, func(row *RejectedRow) int64 { return row.ID })
		s.raiseAlert(alert, fmt.Sprintf("The broker refuses the outbox rows %v: %s", ids, rows[0].RejectionReason),
			fmt.Sprintf("Configure %s to accept them; the relay keeps retrying. To inspect the first, run `outfitguru trace %s`", rows[0].Topic, rows[0].EventID))
	}
}

func (p ProcessorStatus) computeState(missingTopics []string) string {
	// The last error of a member that has stopped is obsolete once another member has caught up.
	isCaughtUp := p.Lag != nil && *p.Lag == 0 && *p.Members > 0
	switch {
	case p.Diverged != "", slices.ContainsFunc(p.inputTopics, func(topic string) bool { return slices.Contains(missingTopics, topic) }):
		return ProcessorDiverged
	case p.Paused:
		return ProcessorPaused
	case p.LastError != "" && !isCaughtUp:
		return ProcessorHeld
	case p.Members == nil:
		return ProcessorUnknown
	case *p.Members == 0:
		return ProcessorStopped
	}
	return ProcessorRunning
}

func (s *SystemStatus) evaluateProcessor(p ProcessorStatus) {
	raiseAlert := func(alert, summary, advice string) {
		s.Problems = append(s.Problems, Alert{Alert: alert, Processor: p.Name, Summary: summary, Advice: advice})
	}
	switch {
	case p.Diverged != "":
		raiseAlert("ProcessorDiverged", p.Name+" has stopped: "+p.Diverged, "Run `outfitguru recover`")
	case p.State == ProcessorDiverged: // because of a missing topic, which has its own alert
	case p.State == ProcessorPaused:
		raiseAlert("ProcessorPaused", p.Name+" is paused", "To resume it, run `outfitguru resume "+p.Name+"`")
	case s.KafkaError != "":
	case p.State == ProcessorHeld:
		raiseAlert("ProcessorHeld", p.Name+" is holding its offsets: "+p.LastError, "Fix the cause or roll back the release; the processor resumes automatically")
	case p.State == ProcessorStopped:
		raiseAlert("LagGrowing", "No instance of "+p.Name+" is running", "Start one: `outfitguru run "+p.Name+"`")
	case *p.Lag > lagThreshold:
		raiseAlert("LagGrowing", fmt.Sprintf("%s is %d records behind", p.Name, *p.Lag),
			"If the lag is not decreasing, start another instance: `outfitguru run "+p.Name+"`")
	}
	if p.DeadLetters > 0 {
		raiseAlert("DeadLetters", fmt.Sprintf("%s has dead letters: %d", p.Name, p.DeadLetters),
			fmt.Sprintf("List the errors with `outfitguru dlq list %s`; after fixing the cause, run `outfitguru dlq redrive %[1]s --all`", p.Name))
	}
	if len(p.LostRanges) > 0 {
		raiseAlert("LostRange", fmt.Sprintf("Retention deleted records before %s read them, most recently %s", p.Name, p.LostRanges[0]),
			"Run `"+p.processor.RepairCommand(p.LostRanges[0].Topic)+"`")
	}
}
