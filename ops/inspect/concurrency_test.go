package inspect

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/ops"
)

func TestRequestScans_WaitForASlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// A scan starts by creating its client, so it holds its slot until it receives from fail.
		var startedCount atomic.Int32
		fail := make(chan struct{})
		defer close(fail)
		system := ops.NewSystem(ops.Config{NewKafkaClient: func(...kgo.Opt) (*kgo.Client, error) {
			startedCount.Add(1)
			<-fail
			return nil, errors.New("no broker")
		}})
		defer system.Close()
		inspector := New(system)
		for range maxRequestScans + 2 {
			go func() { _ = inspector.scanForRequest(t.Context(), []ops.OffsetRange{{Topic: "wears", To: 1}}, nil) }()
		}

		for _, expected := range []int32{maxRequestScans, maxRequestScans + 1, maxRequestScans + 2} {
			synctest.Wait()
			if actual := startedCount.Load(); actual != expected {
				t.Fatalf("%d scans have started, expected %d", actual, expected)
			}
			fail <- struct{}{}
		}
	})
}
