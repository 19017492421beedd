package ops_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/schemas"
)

// fixture is a running stack, with helpers that inspect it and inject faults.
type fixture struct {
	*apptest.Stack
	t     *testing.T
	kafka *kgo.Client
}

func newFixture(t *testing.T, roles ...string) fixture {
	t.Helper()
	t.Parallel()
	return newFixtureForStack(t, apptest.New(t), roles...)
}

// newDurableFixture is [newFixture] for a test that expects the status to report no problem other than its own.
func newDurableFixture(t *testing.T, roles ...string) fixture {
	t.Helper()
	t.Parallel()
	return newFixtureForStack(t, apptest.NewDurable(t), roles...)
}

func newFixtureForStack(t *testing.T, stack *apptest.Stack, roles ...string) fixture {
	t.Helper()
	if len(roles) > 0 {
		stack.Run(roles...)
	}
	return fixture{stack, t, testutil.NewKafkaClient(t, stack.Config.KafkaBrokers)}
}

func (w fixture) getTopicName(topic schemas.Topic) string {
	return topic.WithPrefix(w.Config.TopicPrefix)
}

func (w fixture) execSQL(sql string, args ...any) {
	w.t.Helper()
	testutil.Exec(w.t, w.Pool, sql, args...)
}

func (w fixture) produceRecords(records ...*kgo.Record) {
	w.t.Helper()
	testutil.RequireNoError(w.t, w.kafka.ProduceSync(w.t.Context(), records...).FirstErr())
}

// deleteRecordsBefore deletes the records before an offset, as retention would.
func (w fixture) deleteRecordsBefore(before ops.Offset) {
	w.t.Helper()
	offsets := kadm.Offsets{}
	offsets.AddOffset(before.Topic, before.Partition, before.Offset, -1)
	deleted, err := kadm.NewClient(w.kafka).DeleteRecords(w.t.Context(), offsets)
	testutil.RequireNoError(w.t, err)
	testutil.RequireNoError(w.t, deleted.Error())
}

// addItem writes one event, and returns its id.
func (w fixture) addItem(userID string) schemas.ID {
	w.t.Helper()
	reply := w.User(userID).Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Navy coat", "type": "coat"}, nil)
	id, err := schemas.ParseID(reply.Header.Get("Event-Id"))
	testutil.RequireNoError(w.t, err)
	return id
}

func (w fixture) waitForStatus(description string, condition func(status.SystemStatus) bool) (report status.SystemStatus) {
	w.t.Helper()
	testutil.WaitUntil(w.t, description, func() bool {
		var err error
		report, err = w.Ops.Status.Report(w.t.Context())
		testutil.RequireNoError(w.t, err)
		return report.KafkaError == "" && condition(report)
	})
	return report
}

// waitUntilConsumed waits until everything is published, and the named processors have consumed it.
func (w fixture) waitUntilConsumed(names ...string) {
	w.t.Helper()
	lastIdleID := int64(-1)
	w.waitForStatus("the outbox and the lag to drain", func(report status.SystemStatus) bool {
		// A report reads Postgres and Kafka concurrently, so two consecutive reports must be idle.
		isIdle := report.Outbox.Pending == 0 && !slices.ContainsFunc(report.Processors, func(p status.ProcessorStatus) bool {
			return slices.Contains(names, p.Name) && *p.Lag > 0
		})
		isStable := isIdle && lastIdleID == report.Outbox.LastID
		lastIdleID = -1
		if isIdle {
			lastIdleID = report.Outbox.LastID
		}
		return isStable
	})
}

// getOpsRoute calls an operator's route, and returns the status.
func (w fixture) getOpsRoute(path string, into any) int {
	w.t.Helper()
	request, err := http.NewRequestWithContext(w.t.Context(), http.MethodGet, w.API.URL+"/v1/ops"+path, nil)
	testutil.RequireNoError(w.t, err)
	request.Header.Set("Authorization", "Bearer "+w.API.Key)
	reply, err := http.DefaultClient.Do(request)
	testutil.RequireNoError(w.t, err)
	defer reply.Body.Close()
	testutil.RequireNoError(w.t, json.NewDecoder(reply.Body).Decode(into))
	return reply.StatusCode
}

func toJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
