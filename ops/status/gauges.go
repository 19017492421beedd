package status

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/outfitguru/outfitguru/ops/doctor"
)

const (
	// gaugeCacheTTL bounds the load that scrapes can cause, since /metrics needs no key.
	gaugeCacheTTL = 5 * time.Second
	// gaugeReportTimeout is below Prometheus's default scrape timeout of 10 seconds.
	gaugeReportTimeout = 5 * time.Second
)

func describeGauge(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("outfitguru_"+name, help, labels, nil)
}

var (
	serviceUpGauge     = describeGauge("service_up", "1 if this process can read the service. Otherwise the gauges that depend on it are absent.", "service")
	findingsGauge      = describeGauge("doctor_findings", "Problems that the doctor command reports, by the alert that they raise.", "alert", "service")
	outboxPendingGauge = describeGauge("outbox_pending", "Events that are committed and not yet known to be in Kafka.")
	outboxOldestGauge  = describeGauge("outbox_oldest_seconds", "Age of the first pending event.")
	outboxRefusedGauge = describeGauge("outbox_refused", "Rows that the broker refuses, up to 20.")
	relayLeadingGauge  = describeGauge("relay_leading", "1 if some relay holds the lease.")
	slotRetainedGauge  = describeGauge("replication_slot_retained_bytes", "WAL that Postgres retains for the slot.", "slot")
	lagGauge           = describeGauge("processor_lag", "Retained records after the group's committed offsets.", "processor")
	membersGauge       = describeGauge("processor_members", "Members of the consumer group.", "processor")
	deadLettersGauge   = describeGauge("processor_dead_letters", "Dead letters that are neither redriven nor discarded.", "processor")
	lostRangesGauge    = describeGauge("processor_lost_ranges", "Offset ranges that retention deleted unread, up to 20.", "processor")
	pausedGauge        = describeGauge("processor_paused", "1 if an operator has paused the processor.", "processor")
	heldGauge          = describeGauge("processor_held", "1 if the processor fails repeatedly and does not advance its offsets.", "processor")
	divergedGauge      = describeGauge("processor_diverged", "1 if the processor has stopped because Kafka and the database disagree.", "processor")
)

// Gauges is a [prometheus.Collector] of the system's status. Its values come from Postgres and Kafka,
// not from the process's own work, so any running process also reports on those that are down.
type Gauges struct {
	// Report is called on a scrape, unless its last result is less than 5 seconds old. It is usually [Reporter.Report].
	Report func(context.Context) (SystemStatus, error)

	mutex     sync.Mutex
	cachedAt  time.Time
	cached    SystemStatus
	cachedErr error
}

// Describe sends nothing, which makes the collector unchecked: the set of gauges depends on which services are reachable.
func (g *Gauges) Describe(chan<- *prometheus.Desc) {}

// Collect implements [prometheus.Collector]. It omits an unknown value, since 0 would look healthy.
func (g *Gauges) Collect(metrics chan<- prometheus.Metric) {
	sendGauge := func(description *prometheus.Desc, value float64, labels ...string) {
		metrics <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, value, labels...)
	}
	status, err := g.getCachedStatus()
	sendGauge(serviceUpGauge, boolToFloat(err == nil), doctor.Postgres)
	sendGauge(serviceUpGauge, boolToFloat(status.KafkaError == ""), doctor.Kafka)
	if err != nil {
		return
	}
	if !slices.ContainsFunc(status.Notices, isRegistryConnection) { // without a registry URL, its state is unknown
		sendGauge(serviceUpGauge, boolToFloat(status.countProblems(doctor.ServiceUnreachable, doctor.Registry) == 0), doctor.Registry)
	}
	for alert, services := range doctor.AlertServices {
		for _, service := range services {
			sendGauge(findingsGauge, status.countProblems(alert, service), alert, service)
		}
	}
	sendGauge(outboxPendingGauge, float64(status.Outbox.Pending))
	sendGauge(outboxOldestGauge, status.Outbox.OldestSeconds)
	sendGauge(outboxRefusedGauge, float64(len(status.Outbox.RejectedRows)))
	sendGauge(relayLeadingGauge, boolToFloat(status.Relay.Leader != ""))
	for _, slot := range status.Slots {
		sendGauge(slotRetainedGauge, float64(slot.RetainedBytes), slot.Name)
	}
	for _, p := range status.Processors {
		sendGauge(deadLettersGauge, float64(p.DeadLetters), p.Name)
		sendGauge(lostRangesGauge, float64(len(p.LostRanges)), p.Name)
		sendGauge(pausedGauge, boolToFloat(p.Paused), p.Name)
		// A missing dead-letter topic also raises this alert, before the processor fails.
		isHeld := func(problem Alert) bool { return problem.Alert == "ProcessorHeld" && problem.Processor == p.Name }
		sendGauge(heldGauge, boolToFloat(p.State == ProcessorHeld || slices.ContainsFunc(status.Problems, isHeld)), p.Name)
		sendGauge(divergedGauge, boolToFloat(p.State == ProcessorDiverged), p.Name)
		if p.Lag != nil {
			sendGauge(lagGauge, float64(*p.Lag), p.Name)
			sendGauge(membersGauge, float64(*p.Members), p.Name)
		}
	}
}

func (g *Gauges) getCachedStatus() (SystemStatus, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if time.Since(g.cachedAt) > gaugeCacheTTL {
		ctx, cancel := context.WithTimeout(context.Background(), gaugeReportTimeout)
		defer cancel()
		g.cached, g.cachedErr = g.Report(ctx)
		g.cachedAt = time.Now()
	}
	return g.cached, g.cachedErr
}

func isRegistryConnection(finding Alert) bool {
	return finding.Service == doctor.Registry && finding.Check == doctor.CheckConnection
}

func (s *SystemStatus) countProblems(alert, service string) (count float64) {
	for _, problem := range s.Problems {
		count += boolToFloat(problem.Alert == alert && problem.Service == service)
	}
	return count
}

func boolToFloat(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
