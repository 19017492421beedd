package relay_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/outbox/outboxtest"
	"github.com/outfitguru/outfitguru/producers/relay"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

type fixture struct {
	*testing.T
	pool    *pgxpool.Pool
	brokers []string
	topic   string
}

func newFixture(t *testing.T, spec topics.Spec) fixture {
	t.Parallel()
	brokers, prefix := testutil.GetKafkaCluster(t)
	f := fixture{t, testutil.OpenPool(t, testutil.CreateDatabase(t)), brokers, prefix + ".events"}
	outboxtest.Setup(t, f.pool, prefix)
	_, err := topics.Ensure(t.Context(), testutil.NewKafkaClient(t, brokers), spec, f.topic)
	testutil.RequireNoError(t, err)
	return f
}

func (f fixture) startRelay(config relay.Config) (stop func()) {
	if config.Kafka == nil {
		config.Kafka = []kgo.Opt{kgo.SeedBrokers(f.brokers...)}
	}
	config.DB, config.Logger = f.pool, slog.New(slog.NewTextHandler(f.Output(), nil))
	return testutil.RunInBackground(f, relay.New(config).Run)
}

// checkFunc adapts a function to [relay.PrePublishCheck].
type checkFunc func(context.Context) error

func (f checkFunc) CheckPublishing(ctx context.Context) error { return f(ctx) }

func newChecks(check checkFunc) []relay.PrePublishCheck { return []relay.PrePublishCheck{check} }

func (f fixture) newRows(userID string, values ...string) []outbox.Row {
	return column.Extract(values, func(value *string) outbox.Row {
		return outbox.Row{EventID: schemas.NewID(), CreatedAt: time.Now().UTC(), Topic: f.topic, UserID: userID, Type: "Note", Value: []byte(*value)}
	})
}

func (f fixture) commitRows(rows []outbox.Row) {
	testutil.RequireNoError(f, postgres.Transact(f.Context(), f.pool, func(tx *postgres.Tx) error {
		outbox.Append(tx, rows)
		tx.AfterCommit(outbox.NotifySQL)
		return nil
	}))
}

func (f fixture) waitForPendingCount(expected int) {
	f.Helper()
	testutil.WaitUntil(f, fmt.Sprint(expected, " pending rows"), func() bool {
		return testutil.QueryValue[int](f, f.pool, `select count(*) from outbox.pending`) == expected
	})
}

// assertDelivered checks a user's first deliveries.
func (f fixture) assertDelivered(userID string, expected ...string) {
	f.Helper()
	var actual []string
	seen := map[string]bool{}
	for _, record := range testutil.ReadRecords(f, f.brokers, f.topic) {
		if id := string(record.Headers[0].Value); string(record.Key) == userID && !seen[id] {
			actual, seen[id] = append(actual, string(record.Value)), true
		}
	}
	if !slices.Equal(actual, expected) {
		f.Errorf("%s has %d records, expected %d: %.10q", userID, len(actual), len(expected), actual[:min(len(actual), 20)])
	}
}

func newNumberStrings(n int) (texts []string) {
	for i := range n {
		texts = append(texts, fmt.Sprint(i))
	}
	return texts
}

func TestRelay_PublishesBacklogInOrderAsStored(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 3})
	many, last := newNumberStrings(10_000), f.newRows("b", "last")
	last[0].Traceparent, last[0].Idempotency = "trace", "request"
	f.commitRows(append(f.newRows("a", many...), last...))
	f.startRelay(relay.Config{})
	f.waitForPendingCount(0)
	f.assertDelivered("a", many...)

	records := testutil.ReadRecords(t, f.brokers, f.topic)
	record := records[slices.IndexFunc(records, func(r *kgo.Record) bool { return string(r.Key) == "b" })]
	if actual, expected := fmt.Sprintf("%s", record.Headers), fmt.Sprintf("[{id %s} {type Note} {traceparent trace} {idempotency request}]", last[0].EventID); actual != expected ||
		record.Timestamp.UnixMilli() != last[0].CreatedAt.UnixMilli() || len(records) != len(many)+1 {
		t.Errorf("of %d records, the last has %s at %s; expected %s", len(records), actual, record.Timestamp, expected)
	}
}

func TestRelay_PublishesLateCommit(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 1})
	f.startRelay(relay.Config{})
	testutil.RequireNoError(t, postgres.Transact(t.Context(), f.pool, func(tx *postgres.Tx) error {
		tx.Queue(`set local idle_in_transaction_session_timeout = 0`)
		outbox.Append(tx, f.newRows("slow", "late"))
		testutil.RequireNoError(t, tx.Flush(t.Context()))
		for _, value := range newNumberStrings(5) {
			f.commitRows(f.newRows("quick", value))
			f.waitForPendingCount(0)
		}
		return nil
	}))
	f.waitForPendingCount(0)
	f.assertDelivered("slow", "late")
	f.assertDelivered("quick", newNumberStrings(5)...)
}

func TestRelay_IgnoresManuallyDeletedRows(t *testing.T) {
	for _, removal := range []string{"delete from", "truncate"} {
		t.Run(removal, func(t *testing.T) {
			f := newFixture(t, topics.Spec{Partitions: 1})
			f.commitRows(f.newRows("gone", newNumberStrings(2500)...))
			testutil.Exec(t, f.pool, removal+" outbox.events")
			f.commitRows(f.newRows("kept", "1"))
			f.startRelay(relay.Config{})
			f.waitForPendingCount(0)
			f.assertDelivered("gone")
			f.assertDelivered("kept", "1")
		})
	}
}

func TestRejectedRow_BlocksOnlyItsUser(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 1, BatchBytes: 2000})
	var large strings.Builder // random, so that it does not compress
	for range 200 {
		large.WriteString(schemas.DeriveID(large.String()).String())
	}
	f.commitRows(slices.Concat(f.newRows("other", "before"), f.newRows("held", large.String(), "2"), f.newRows("other", "after")))
	f.startRelay(relay.Config{})
	f.waitForPendingCount(2)
	f.commitRows(slices.Concat(f.newRows("held", "3"), f.newRows("other", "later")))
	f.waitForPendingCount(3)
	f.assertDelivered("other", "before", "after", "later")
	f.assertDelivered("held")
	if refusal := testutil.QueryValue[string](t, f.pool, `select refusal from outbox.pending where id = 2`); !strings.Contains(refusal, "MESSAGE_TOO_LARGE") {
		t.Errorf("refusal = %q, expected MESSAGE_TOO_LARGE", refusal)
	}

	_, err := kadm.NewClient(testutil.NewKafkaClient(t, f.brokers)).AlterTopicConfigs(t.Context(),
		[]kadm.AlterConfig{{Name: "max.message.bytes", Value: new("1000000")}}, f.topic)
	testutil.RequireNoError(t, err)
	f.waitForPendingCount(0)
	f.assertDelivered("held", large.String(), "2", "3")
}

func TestLease_StandbyReplacesStuckLeader(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 2})
	proxy := testutil.NewProxy(t, f.brokers[0])
	f.startRelay(relay.Config{Kafka: testutil.DialThroughProxy(proxy)})
	values := newNumberStrings(300)
	f.commitRows(f.newRows("busy", values[:100]...))
	f.waitForPendingCount(0)

	proxy.SetDelay(time.Hour)
	f.startRelay(relay.Config{})
	f.startRelay(relay.Config{})
	f.commitRows(f.newRows("busy", values[100:200]...))
	f.waitForPendingCount(0)

	proxy.SetDelay(0)
	f.commitRows(f.newRows("busy", values[200:]...))
	f.waitForPendingCount(0)
	f.assertDelivered("busy", values...)
}

func TestPrePublishCheck_FailureSuspendsPublishing(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 1})
	var allowed atomic.Bool
	f.commitRows(f.newRows("a", "1"))
	f.startRelay(relay.Config{Checks: newChecks(func(context.Context) error {
		if allowed.Load() {
			return nil
		}
		return errors.New("not now")
	})})
	waitForRelayError := func(expected string) {
		testutil.WaitUntil(t, "the relay error "+expected, func() bool {
			return testutil.QueryValue[string](t, f.pool, `select trouble from outbox.relay`) == expected
		})
	}
	waitForRelayError("not now")
	f.assertDelivered("a")
	allowed.Store(true)
	waitForRelayError("")
	f.assertDelivered("a", "1")
}

func TestShutdown_MidBacklogCausesNoDuplicates(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 1})
	const rows = 20_000
	f.commitRows(f.newRows("a", newNumberStrings(rows)...))
	stop := f.startRelay(relay.Config{})
	testutil.WaitUntil(t, "a batch to be sent", func() bool { return testutil.QueryValue[int](t, f.pool, `select count(*) from outbox.pending`) < rows })
	stop()
	f.startRelay(relay.Config{})
	f.waitForPendingCount(0)
	if records := testutil.ReadRecords(t, f.brokers, f.topic); len(records) != rows {
		t.Errorf("%d rows made %d records", rows, len(records))
	}
}
