package ops_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/inspect"
	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/schemas"
)

func expectProblems(t *testing.T, report status.SystemStatus, expected ...string) {
	t.Helper()
	for _, text := range expected {
		if !slices.ContainsFunc(report.Problems, func(p status.Alert) bool { return strings.Contains(p.Summary+p.Advice, text) }) || report.Healthy {
			t.Errorf("no problem contains %q: %s", text, toJSON(report))
		}
	}
}

func TestStatus_GivesACommandForEachProblem(t *testing.T) {
	f := newDurableFixture(t, app.RoleAPI)
	first := f.addItem("ada")
	f.execSQL(`update outbox.events set created_at = created_at - interval '5 minutes'`)
	f.execSQL(`update outbox.pending set refusal = 'too large'`)
	f.execSQL(`update processing.consumers set paused = name = 'gaps', diverged = case name when 'history' then 'another cluster' else '' end`)
	f.execSQL(`update processing.consumers set trouble = 'a bad release', trouble_at = now() where name = 'preferences'`)
	f.execSQL(`update processing.consumers set trouble = 'long ago', trouble_at = now() - interval '1 hour' where name = 'analytics'`)
	f.execSQL(`insert into processing.lost_ranges values ('analytics', 'wears', 1, 10, 20)`)

	report := f.waitForStatus("Kafka", func(status.SystemStatus) bool { return true })
	expectProblems(t, report, "outfitguru run relay", "rows [1]: too large", "outfitguru trace "+first.String(), "outfitguru resume gaps",
		"outfitguru recover", "a bad release", "outfitguru run analytics", "outfitguru rebuild analytics", "wears:1 offsets 10 to 19")
	var alertKeys []string
	for _, problem := range report.Problems {
		alertKeys = append(alertKeys, problem.Alert+" "+problem.Processor)
	}
	slices.Sort(alertKeys)
	if expected := []string{
		"LagGrowing analytics", "LostRange analytics", "OutboxStuck ", "OutboxStuck ", "ProcessorDiverged history", "ProcessorHeld preferences", "ProcessorPaused gaps",
	}; !slices.Equal(alertKeys, expected) {
		t.Errorf("alerts = %q", alertKeys)
	}
	if o := report.Outbox; o.Pending != 1 || o.OldestSeconds < 300 || o.LastID != 1 {
		t.Errorf("the outbox is %+v", o)
	}

	f.execSQL(`update processing.consumers set paused = false, diverged = ''`)
	f.execSQL(`delete from processing.lost_ranges`)
	f.Run(append(app.ProcessorNames(), app.RoleRelay)...)
	f.waitForStatus("a healthy status", func(report status.SystemStatus) bool { return report.Healthy })

	f.produceRecords(&kgo.Record{Topic: f.getTopicName(schemas.FeedbackTopic), Value: []byte("not Avro")})
	f.waitUntilConsumed(app.ProcessorNames()...)
	if code := f.getOpsRoute("/status", &report); code != http.StatusOK {
		t.Fatalf("status %d", code)
	}
	expectProblems(t, report, "outfitguru dlq list history")
}

func TestStatus_MissingTopicRaisesOneAlert(t *testing.T) {
	f := newFixture(t)
	wears, deadLetterTopic := f.getTopicName(schemas.WearsTopic), f.getTopicName(schemas.DeadLetterTopic("gaps"))
	_, err := kadm.NewClient(f.kafka).DeleteTopics(t.Context(), wears, deadLetterTopic)
	testutil.RequireNoError(t, err)
	report := f.waitForStatus("both topics to be missing", func(report status.SystemStatus) bool {
		return len(slices.DeleteFunc(slices.Clone(report.Topics), func(topic status.TopicStatus) bool { return topic.Partitions > 0 })) == 2
	})
	var alertKeys []string
	for _, problem := range report.Problems {
		if strings.Contains(problem.Summary, "missing") {
			alertKeys = append(alertKeys, problem.Alert+" "+problem.Processor)
		}
	}
	if !slices.Equal(alertKeys, []string{"ProcessorDiverged ", "ProcessorHeld gaps"}) {
		t.Errorf("the problems are %s", toJSON(report.Problems))
	}
	for i, runner := range f.Ops.Runners {
		if p := report.Processors[i]; (p.State == status.ProcessorDiverged) != slices.Contains(runner.Topics(), wears) {
			t.Errorf("%s reads %v, and is %s", p.Name, runner.Topics(), p.State)
		}
	}
}

func TestStatus_LagExcludesDeletedRecords(t *testing.T) {
	f := newFixture(t)
	record := &kgo.Record{Topic: f.getTopicName(schemas.WearsTopic), Key: []byte("ada")}
	f.produceRecords(new(*record), new(*record), record)
	f.deleteRecordsBefore(ops.Offset{Topic: record.Topic, Partition: record.Partition, Offset: 2})
	report := f.waitForStatus("Kafka", func(status.SystemStatus) bool { return true })
	history := report.Processors[slices.Index(app.ProcessorNames(), "history")]
	wears := report.Topics[slices.Index(schemas.DefaultCatalog.Topics(), schemas.WearsTopic)]
	if *history.Lag != 1 || history.State != status.ProcessorStopped || wears.Retained != 1 || wears.Produced != 3 {
		t.Errorf("history = %s, wears = %+v", toJSON(history), wears)
	}
}

func TestStatusAndTrace_WithoutKafka(t *testing.T) {
	f := newDurableFixture(t, app.RoleAPI)
	id := f.addItem("ada")
	proxy := testutil.NewProxy(t, f.Config.KafkaBrokers[0])
	proxy.Cut()
	disconnected := f.NewProcess(f.Config, testutil.DialThroughProxy(proxy)...)

	report, err := disconnected.Ops.Status.Report(t.Context())
	testutil.RequireNoError(t, err)
	if expectProblems(t, report, "Kafka cannot be read"); len(report.Problems) != 1 || report.Outbox.Pending != 1 || report.Processors[0].Lag != nil {
		t.Errorf("the status is %s", toJSON(report))
	}
	trace, err := disconnected.Ops.Inspector.Trace(t.Context(), id.String())
	if err != nil || trace.KafkaError == "" || trace.Events[0].State != inspect.EventPending {
		t.Errorf("the trace is %s, %v", toJSON(trace), err)
	}
}

// The gauges derive the availability of Postgres from the error, and that of Kafka from the report.
func TestStatus_WithoutPostgresFailsAndReportsNoKafkaError(t *testing.T) {
	f := newFixture(t)
	config := f.Ops.Config
	config.Pool = testutil.OpenPool(t, f.Config.DatabaseURL)
	config.Pool.Close()
	service := services.New(config)
	defer service.Close()
	if report, err := service.Status.Report(t.Context()); err == nil || report.Healthy || report.KafkaError != "" {
		t.Errorf("Report = %s, %v", toJSON(report), err)
	}
}
