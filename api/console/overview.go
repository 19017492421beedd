package console

import (
	"slices"
	"sync"
	"time"

	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	chartWindow    = 5 * time.Minute
	sampleInterval = time.Second
)

// statusHistory keeps the status reports that this process has served, since rates and charts need more than one.
// It samples only while an overview page is open.
type statusHistory struct {
	mutex   sync.Mutex
	reports []status.SystemStatus
}

// addReport returns the recent reports, ending with this one.
func (r *statusHistory) addReport(report status.SystemStatus) []status.SystemStatus {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.reports = slices.DeleteFunc(r.reports, func(old status.SystemStatus) bool { return report.At.Sub(old.At) > chartWindow })
	earlier := slices.DeleteFunc(slices.Clone(r.reports), func(old status.SystemStatus) bool { return report.At.Sub(old.At) < sampleInterval })
	if len(earlier) == len(r.reports) {
		r.reports = append(r.reports, report)
	}
	return append(earlier, report)
}

// metricFunc extracts a value from a report. known is false if the report lacks it.
type metricFunc func(status.SystemStatus) (value int64, known bool)

func extractSeries(reports []status.SystemStatus, metric metricFunc) (points []point) {
	for _, report := range reports {
		if value, known := metric(report); known {
			points = append(points, point{report.At, float64(value)})
		}
	}
	return points
}

// computeRates converts a counter to rates per second.
func computeRates(reports []status.SystemStatus, metric metricFunc) (points []point) {
	totals := extractSeries(reports, metric)
	for i := 1; i < len(totals); i++ {
		points = append(points, point{totals[i].at, max(0, totals[i].value-totals[i-1].value) / totals[i].at.Sub(totals[i-1].at).Seconds()})
	}
	return points
}

// throughput is the latest rate of one stage.
type throughput struct {
	Rate     string
	IsActive bool
}

func latestThroughput(reports []status.SystemStatus, metric metricFunc) throughput {
	if latest := computeRates(reports[max(0, len(reports)-2):], metric); len(latest) > 0 {
		return throughput{formatMeasure(latest[0].value) + "/s", latest[0].value > 0}
	}
	return throughput{Rate: "–"}
}

type overview struct {
	status.SystemStatus
	WriteThroughput               throughput
	TopicNodes                    []topicNode
	ProcessorNodes                []processorNode
	RelayEdges, SubscriptionEdges []edge
	Charts                        []lineChart
}

type topicNode struct {
	throughput
	Name     schemas.Topic
	Retained *int64
	Missing  bool
}

type processorNode struct {
	throughput
	status.ProcessorStatus
}

// edge connects nodes in adjacent columns of the pipeline diagram. From and To are y coordinates from 0 to 100.
type edge struct {
	From, To float64
	IsActive bool
}

func rowCenter(row, rowCount int) float64 { return float64(200*row+100) / float64(2*rowCount) }

func showOverview(rc *requestContext) {
	if !rc.principal.HasScope(auth.Ops) {
		rc.redirectTo(basePath + "/users")
		return
	}
	var status status.SystemStatus
	if err := rc.getFromAPI("/v1/ops/status", &status); err != nil {
		rc.renderPage("overview", (*overview)(nil), err) // the page keeps polling
		return
	}
	rc.renderPage("overview", rc.newOverview(rc.history.addReport(status)), nil)
}

func (c *console) newOverview(reports []status.SystemStatus) *overview {
	lastOutboxID := func(s status.SystemStatus) (int64, bool) { return s.Outbox.LastID, true }
	o := &overview{SystemStatus: reports[len(reports)-1], WriteThroughput: latestThroughput(reports, lastOutboxID)}
	topics := c.Catalog.Topics()
	for row, topic := range topics {
		isTopic := func(t status.TopicStatus) bool { return t.Name == topic.WithPrefix(c.Prefix) }
		node := topicNode{Name: topic, throughput: latestThroughput(reports, func(s status.SystemStatus) (int64, bool) {
			if i := slices.IndexFunc(s.Topics, isTopic); i >= 0 {
				return s.Topics[i].Produced, true
			}
			return 0, false
		})}
		if i := slices.IndexFunc(o.Topics, isTopic); i >= 0 {
			node.Retained, node.Missing = &o.Topics[i].Retained, o.Topics[i].Partitions == 0
		}
		o.TopicNodes, o.RelayEdges = append(o.TopicNodes, node), append(o.RelayEdges, edge{50, rowCenter(row, len(topics)), node.IsActive})
	}
	for row, processor := range c.Processors {
		node := processorNode{latestThroughput(reports, func(s status.SystemStatus) (int64, bool) { return s.Processors[row].Consumed, true }), o.Processors[row]}
		o.ProcessorNodes = append(o.ProcessorNodes, node)
		for _, topic := range processor.Topics {
			from := o.RelayEdges[slices.Index(topics, topic)]
			o.SubscriptionEdges = append(o.SubscriptionEdges, edge{from.To, rowCenter(row, len(c.Processors)), from.IsActive && node.IsActive})
		}
	}
	o.Charts = []lineChart{
		newLineChart("Events written per second", computeRates(reports, lastOutboxID)),
		newLineChart("Pending in the outbox", extractSeries(reports, func(s status.SystemStatus) (int64, bool) { return s.Outbox.Pending, true })),
		newLineChart("Records processed per second", computeRates(reports, sumOverProcessors(func(p status.ProcessorStatus) *int64 { return &p.Consumed }))),
		newLineChart("Lag of all processors", extractSeries(reports, sumOverProcessors(func(p status.ProcessorStatus) *int64 { return p.Lag }))),
	}
	if o.KafkaError != "" {
		o.Charts[len(o.Charts)-1].Latest = "–"
	}
	return o
}

func sumOverProcessors(metric func(status.ProcessorStatus) *int64) metricFunc {
	return func(s status.SystemStatus) (sum int64, known bool) {
		for _, processor := range s.Processors {
			if metric(processor) == nil {
				return 0, false
			}
			sum += *metric(processor)
		}
		return sum, true
	}
}
