package processors_test

import (
	"math"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
)

func TestEnvelope_UnreachableGenerationOrVersionBecomesDeadLetter(t *testing.T) {
	f := newFixture(t)
	runner := f.newRunner(newCounter("counter"))
	applyRecords := func(records ...*kgo.Record) {
		t.Helper()
		_, err := runner.Applier.Apply(t.Context(), records, processors.Options{})
		testutil.RequireNoError(t, err)
	}
	event := newWearEvent("")
	hugeVersion := f.newRecord(event, "ada", 1)
	event.Meta().AggregateVersion = 1 << 62
	var err error
	hugeVersion.Value, err = f.encoder.Encode(event)
	testutil.RequireNoError(t, err)

	applyRecords(f.newRecord(newWearEvent(""), "ada", 0), f.newRecord(newWearEvent(""), "ada", 1<<62), f.newRecord(newWearEvent(""), "ada", math.MaxInt64), hugeVersion)
	applyRecords(f.newRecord(newWearEvent(""), "ada", 0))
	f.expectCounts("counter", 2, 3)

	applyRecords(f.newRecord(newWearEvent(""), "ada", time.Now().UnixMilli()))
	f.expectCounts("counter", 1, 0)
}
