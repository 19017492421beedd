package status

import (
	"context"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/ops/doctor"
)

// doctorTimeout is how long [Reporter.Doctor] waits for a service.
const doctorTimeout = 10 * time.Second

// Doctor checks every service's settings and privileges. [Reporter.Report] includes the same findings, from a cache.
func (r *Reporter) Doctor(ctx context.Context) doctor.Report {
	ctx, cancel := context.WithTimeout(ctx, doctorTimeout)
	defer cancel()
	return r.Checker.Run(ctx)
}

// addFindings adds the doctor's findings, except those that the status already has from newer data.
func (s *SystemStatus) addFindings(report doctor.Report) {
	for _, finding := range report.Problems {
		isKafkaError := finding.Service == doctor.Kafka && finding.Check == doctor.CheckConnection
		if !slices.Contains(s.Problems, Alert(finding)) && (!isKafkaError || s.KafkaError == "") {
			s.Problems = append(s.Problems, Alert(finding))
		}
	}
	s.Notices = []Alert{}
	for _, finding := range report.Notices {
		s.Notices = append(s.Notices, Alert(finding))
	}
}
