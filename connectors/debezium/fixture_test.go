//go:build kafka

package debezium_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/debezium"
	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/ops/verify"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// worker is the Kafka Connect that the tests share, since it is slow to start.
type worker struct {
	*kafka.Connect
	config kafka.ConnectConfig
}

func startWorker(t *testing.T) *worker {
	brokers, _ := testutil.GetKafkaCluster(t)
	database, _ := url.Parse(testutil.CreateDurableDatabase(t))
	password, _ := database.User.Password()
	w := &worker{config: kafka.ConnectConfig{
		Dir: t.TempDir(), Brokers: brokers, Env: []string{"OUTFITGURU_DATABASE_PASSWORD=" + password},
		Properties: map[string]string{"offset.flush.interval.ms": "300"},
	}}
	w.start(t)
	t.Cleanup(func() { w.Kill() })
	return w
}

func (w *worker) start(t *testing.T) {
	var err error
	w.Connect, err = kafka.StartConnect(t.Context(), w.config)
	testutil.RequireNoError(t, err)
}

// fixture is a deployment whose publisher is Debezium. Its connector does not exist until it is created.
type fixture struct {
	*apptest.Stack
	t         *testing.T
	worker    *worker
	connector debezium.Connector
	// rowCounts counts the rows of each user, whose values are their numbers.
	rowCounts map[string]int
}

func newFixture(t *testing.T, w *worker) *fixture {
	s := apptest.NewDurable(t, func(config *app.Config) {
		config.Publisher, config.KafkaBrokers, config.TopicRetention = "debezium", w.config.Brokers, topics.Forever
	})
	connector, err := debezium.New(s.Config.DatabaseURL, s.Config.TopicPrefix, false)
	testutil.RequireNoError(t, err)
	connector.Config["heartbeat.interval.ms"] = "300"
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(host.LogTail(w.Log))
		}
		_ = w.Call(context.Background(), http.MethodDelete, "/connectors/"+connector.Name, nil, nil)
	})
	return &fixture{s, t, w, connector, map[string]int{}}
}

func (f *fixture) createConnector() {
	f.t.Helper()
	testutil.RequireNoError(f.t, f.worker.Call(f.t.Context(), http.MethodPost, "/connectors", f.connector, nil))
}

// callConnector sends the connector a request such as PUT /stop.
func (f *fixture) callConnector(method, path string) {
	f.t.Helper()
	testutil.RequireNoError(f.t, f.worker.Call(f.t.Context(), method, "/connectors/"+f.connector.Name+path, nil, nil))
}

// waitForStatus waits for something that needs the connector, and fails at once if the connector fails.
func (f *fixture) waitForStatus(what string, check func(status.SystemStatus) bool) {
	f.t.Helper()
	testutil.WaitUntil(f.t, what, func() bool {
		var connector struct {
			Tasks []struct{ State, Trace string }
		}
		_ = f.worker.Call(f.t.Context(), http.MethodGet, "/connectors/"+f.connector.Name+"/status", nil, &connector) // there may be none
		if len(connector.Tasks) > 0 && connector.Tasks[0].State == "FAILED" {
			f.t.Fatal(connector.Tasks[0].Trace)
		}
		status, err := f.Ops.Status.Report(f.t.Context())
		testutil.RequireNoError(f.t, err)
		return check(status)
	})
}

func (f *fixture) waitForPendingCount(expected int64) {
	f.t.Helper()
	f.waitForStatus(fmt.Sprint(expected, " pending rows"), func(s status.SystemStatus) bool { return s.Outbox.Pending == expected })
}

func (f *fixture) waitForSlotDrop() {
	f.t.Helper()
	f.waitForStatus("the slot to be dropped", func(s status.SystemStatus) bool { return len(s.Slots) == 0 })
}

func (f *fixture) waitForStreaming() {
	f.t.Helper()
	f.waitForStatus("the slot to be read", func(s status.SystemStatus) bool { return len(s.Slots) == 1 && s.Slots[0].Active })
}

// runRelay runs the relay role as a publisher.
func (f *fixture) runRelay() (stop func()) {
	config := f.Config
	config.Publisher = "relay"
	return f.RunIn(f.NewProcess(config), app.RoleRelay)
}

func (f *fixture) getTopicName() string { return schemas.WearsTopic.WithPrefix(f.Config.TopicPrefix) }

func (f *fixture) commitRows(rows []outbox.Row) error {
	return postgres.Transact(context.Background(), f.Pool, func(tx *postgres.Tx) error {
		outbox.Append(tx, rows)
		return nil
	})
}

// newNextRow returns a user's next row.
func (f *fixture) newNextRow(user string) outbox.Row {
	value := []byte(strconv.Itoa(f.rowCounts[user]))
	f.rowCounts[user]++
	return outbox.Row{EventID: schemas.NewID(), CreatedAt: time.Now().UTC(), Topic: f.getTopicName(), UserID: user, Type: "Note", Value: value}
}

// writeRows commits the next row of each of five users.
func (f *fixture) writeRows() {
	if err := f.commitRows([]outbox.Row{f.newNextRow("a"), f.newNextRow("b"), f.newNextRow("c"), f.newNextRow("d"), f.newNextRow("e")}); err != nil {
		f.t.Error(err)
	}
}

// runWhileWriting writes rows continuously before, during and after a change.
func (f *fixture) runWhileWriting(change func()) {
	f.writeRows()
	ctx, cancel := context.WithCancel(f.t.Context())
	var writing sync.WaitGroup
	defer writing.Wait()
	defer cancel()
	writing.Go(func() {
		for ticker := time.Tick(10 * time.Millisecond); ctx.Err() == nil; <-ticker {
			f.writeRows()
		}
		f.writeRows()
	})
	change()
}

// assertAllDeliveredInOrder checks that each user's first deliveries are all their rows, as they were written.
func (f *fixture) assertAllDeliveredInOrder() {
	f.t.Helper()
	f.waitForPendingCount(0)
	next := map[string]int{}
	for _, record := range testutil.ReadRecords(f.t, f.Config.KafkaBrokers, f.getTopicName()) {
		user := string(record.Key)
		if number, _ := strconv.Atoi(string(record.Value)); number > next[user] {
			f.t.Fatalf("row %d of %s came before row %d", number, user, next[user])
		} else if number == next[user] {
			next[user]++
		}
	}
	if fmt.Sprint(next) != fmt.Sprint(f.rowCounts) {
		f.t.Fatalf("Kafka has %v of %v", next, f.rowCounts)
	}
}

// describeRecords describes each record of the event topics, all but its offset and the topics' prefix.
func (f *fixture) describeRecords() (described []string) {
	for _, topic := range schemas.DefaultCatalog.Topics() {
		records := testutil.ReadRecords(f.t, f.Config.KafkaBrokers, topic.WithPrefix(f.Config.TopicPrefix))
		slices.SortStableFunc(records, func(a, b *kgo.Record) int { return int(a.Partition - b.Partition) })
		for _, r := range records {
			described = append(described, fmt.Sprintf("%s:%d %q %x %#v %d", topic, r.Partition, r.Key, r.Value, r.Headers, r.Timestamp.UnixMilli()))
		}
	}
	return described
}

func (f *fixture) runVerify() verify.Verification {
	f.t.Helper()
	audit, err := f.Ops.Verifier.Verify().Run(f.t.Context(), "test", nil)
	testutil.RequireNoError(f.t, err)
	return audit
}

// traceFirstEvent follows the first event of a write.
func (f *fixture) traceFirstEvent(write client.Response) *inspect.TracedEvent {
	f.t.Helper()
	trace, err := f.Ops.Inspector.Trace(f.t.Context(), write.Header.Get("Event-Id"))
	testutil.RequireNoError(f.t, err)
	return trace.Events[0]
}
