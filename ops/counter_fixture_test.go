package ops_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// counterFixture is a stack whose only processor, "counter", reveals any event that is lost or applied twice.
type counterFixture struct {
	fixture
	runner *processors.Runner
}

func newCounterFixture(t *testing.T) counterFixture {
	t.Helper()
	w := newFixture(t)
	c := counterFixture{w, w.NewCountingRunner()}
	config := w.Ops.Config
	config.Runners, config.Emitters = []*processors.Runner{c.runner}, nil
	c.Ops = services.New(config)
	t.Cleanup(c.Ops.Close)
	return c
}

// newWearRecords returns n records of up to 20 users, whose ids start with occasion.
func (c counterFixture) newWearRecords(n int, occasion string) (records []*kgo.Record) {
	writer, err := c.OpenOutbox(c.t.Context())
	testutil.RequireNoError(c.t, err)
	for i := range n {
		worn := apptest.NewWearEvent(fmt.Sprint(occasion, i%20), occasion)
		worn.Meta().EventID, worn.Meta().OccurredAt = schemas.NewID(), time.Now()
		value, err := writer.Encoder.Encode(worn)
		testutil.RequireNoError(c.t, err)
		records = append(records, &kgo.Record{Topic: c.getTopicName(schemas.WearsTopic), Key: []byte(worn.Meta().UserID), Value: value})
	}
	return records
}

func (c counterFixture) listDeadLetters(filter ops.DeadLetterFilter) []inspect.DeadLetterSummary {
	c.t.Helper()
	page, _, err := c.Ops.Inspector.ListDeadLetters(c.t.Context(), "counter", filter, "", 5000)
	testutil.RequireNoError(c.t, err)
	return page
}

func (c counterFixture) expectCounts(applied, dead int) {
	c.t.Helper()
	if actualApplied, actualDead := c.GetCountedTotal(), len(c.listDeadLetters(ops.DeadLetterFilter{})); actualApplied != applied || actualDead != dead {
		c.t.Fatalf("applied %d with %d dead letters; expected %d with %d", actualApplied, actualDead, applied, dead)
	}
}

// actionOutcome is the result or the error of an action.
type actionOutcome[Result any] struct {
	result Result
	err    error
}

func runAction[Result any](action action.Action[Result], err error) (o actionOutcome[Result]) {
	if o.err = err; err == nil {
		o.result, o.err = action.Run(context.Background(), "test", nil)
	}
	return o
}

func (o actionOutcome[Result]) requireResult(t *testing.T) Result {
	t.Helper()
	testutil.RequireNoError(t, o.err)
	return o.result
}

func (o actionOutcome[Result]) expectJSON(t *testing.T, expected string) {
	t.Helper()
	if actual := toJSON(o.requireResult(t)); actual != expected {
		t.Fatalf("result = %s, expected %s", actual, expected)
	}
}
