package console

import (
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/ops/status"
)

func TestThroughput_IndependentOfPollingFrequency(t *testing.T) {
	t.Parallel()
	lastOutboxID := func(s status.SystemStatus) (int64, bool) { return s.Outbox.LastID, true }
	var history statusHistory
	var reports []status.SystemStatus
	report := func(tenths, lastID int64) {
		reports = history.addReport(status.SystemStatus{At: time.UnixMilli(100 * tenths), Outbox: status.OutboxStatus{LastID: lastID}})
	}
	const tenMinutes = 6000
	for tenths := range int64(tenMinutes) {
		report(tenths, 4*tenths)
		if actual := latestThroughput(reports, lastOutboxID); tenths >= 10 && actual != (throughput{"40/s", true}) {
			t.Fatalf("after %d tenths of a second the throughput is %+v", tenths, actual)
		}
	}
	if maxReportCount := int(chartWindow/sampleInterval) + 1; len(history.reports) > maxReportCount {
		t.Errorf("%d reports are kept", len(history.reports))
	}

	report(tenMinutes+20, 0) // the database was restored
	if actual := latestThroughput(reports, lastOutboxID); actual != (throughput{"0/s", false}) {
		t.Errorf("a counter that decreased gives %+v", actual)
	}
}
