package processors

import (
	"errors"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/outfitguru/outfitguru/processors/store"
)

type metrics struct {
	events  *prometheus.CounterVec
	retries prometheus.Counter
	delay   prometheus.Histogram
}

func newMetrics(registerer prometheus.Registerer, processor string) (metrics, error) {
	labels := prometheus.Labels{"processor": processor}
	m := metrics{
		events: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "outfitguru_processor_events_total", Help: "Records consumed, by outcome.", ConstLabels: labels,
		}, []string{"outcome"}),
		retries: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "outfitguru_processor_retries_total", Help: "Retries after an error or lock contention.", ConstLabels: labels,
		}),
		delay: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "outfitguru_processor_delay_seconds", Help: "Time from an event's commit to its being applied.", ConstLabels: labels,
			Buckets: prometheus.ExponentialBuckets(0.002, 3, 12),
		}),
	}
	m.countOutcomes(OutcomeCounts{}) // so that the first dead letter is an increase, not a new series
	if registerer == nil {
		return m, nil
	}
	return m, errors.Join(registerer.Register(m.events), registerer.Register(m.retries), registerer.Register(m.delay))
}

func (m metrics) countOutcomes(counts OutcomeCounts) {
	m.events.WithLabelValues(string(store.Applied)).Add(float64(counts.Applied))
	m.events.WithLabelValues(string(store.Skipped)).Add(float64(counts.Skipped))
	m.events.WithLabelValues(string(store.Dead)).Add(float64(counts.Dead))
}
