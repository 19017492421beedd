package processors

import (
	"testing"
	"time"
)

func TestBatchSizer_FollowsHandlerSpeed(t *testing.T) {
	var sizer batchSizer
	for index, step := range []struct {
		recordCount   int
		elapsed       time.Duration
		succeeded     bool
		expectedLimit int
	}{
		{250, time.Millisecond, false, initialBatchRecords},
		{250, 10 * time.Millisecond, true, maxBatchRecords},
		{1, 2 * time.Second, true, maxBatchRecords},
		{8000, 40 * time.Second, true, 200},
		{20, time.Minute, false, 1},
		{1, 10 * time.Millisecond, true, 100},
	} {
		sizer.observeBatch(step.recordCount, step.elapsed, step.succeeded)
		if actual := sizer.getLimit(); actual != step.expectedLimit {
			t.Errorf("step %d: the limit is %d, expected %d", index, actual, step.expectedLimit)
		}
	}
}
