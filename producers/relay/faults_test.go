package relay_test

import (
	"context"
	"log/slog"
	"maps"
	"net"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/producers/relay"
)

// isolatedRelay is a relay with connections of its own, as another process would have.
type isolatedRelay struct {
	postgresProxy *testutil.Proxy
	pool          *pgxpool.Pool
	logLineCount  callCounter
	buffered      callCounter
	stop          func()
}

// callCounter counts log lines, or records that are handed to the producer.
type callCounter struct{ atomic.Int64 }

func (c *callCounter) Write(line []byte) (int, error)      { c.Add(1); return len(line), nil }
func (c *callCounter) OnProduceRecordBuffered(*kgo.Record) { c.Add(1) }

func (f fixture) startIsolatedRelay(kafka ...kgo.Opt) *isolatedRelay {
	address, err := url.Parse(f.pool.Config().ConnString())
	testutil.RequireNoError(f, err)
	a := &isolatedRelay{postgresProxy: testutil.NewProxy(f, address.Host)}
	address.Host = a.postgresProxy.Addr()
	a.pool = testutil.OpenPool(f, address.String()+"&application_name=isolatedRelay")
	a.stop = testutil.RunInBackground(f, relay.New(relay.Config{
		DB: a.pool, Logger: slog.New(slog.NewTextHandler(&a.logLineCount, nil)),
		Kafka: append([]kgo.Opt{kgo.SeedBrokers(f.brokers...), kgo.WithHooks(&a.buffered)}, kafka...),
	}).Run)
	return a
}

// A scan of the pending rows would read every row that was ever deleted, each time: here, fifty for each event.
func TestRelay_OldTransactionDoesNotIncreaseReads(t *testing.T) {
	for name, sql := range map[string]string{
		"snapshot":       `set transaction isolation level repeatable read; select from outbox.pending`,
		"transaction id": `select pg_current_xact_id()`,
	} {
		t.Run(name, func(t *testing.T) {
			const roundCount, rowsPerRound = 100, 100
			f := newFixture(t, topics.Spec{Partitions: 1})
			testutil.BeginTransaction(t, f.pool, sql)
			r := f.startIsolatedRelay()
			values := newNumberStrings(roundCount * rowsPerRound)
			for round := range roundCount {
				if round%10 == 0 { // a rollback leaves a permanent gap
					_ = postgres.Transact(t.Context(), f.pool, func(tx *postgres.Tx) error {
						outbox.Append(tx, f.newRows("a", "rolled back"))
						testutil.RequireNoError(t, tx.Flush(t.Context()))
						return context.Canceled
					})
				}
				f.commitRows(f.newRows("a", values[round*rowsPerRound:][:rowsPerRound]...))
				testutil.WaitUntil(t, "a round to be sent", func() bool { return r.buffered.Load() >= int64((round+1)*rowsPerRound) })
			}
			// Scanning the table would add to its statistics, which a session flushes when it ends.
			testutil.WaitUntil(t, "the last row to be confirmed", func() bool {
				return !testutil.QueryValue[bool](t, f.pool, `select exists (select from outbox.pending where id = (select max(id) from outbox.events))`)
			})
			r.stop()
			r.pool.Close()
			testutil.WaitUntil(t, "the relay's counts", func() bool {
				return testutil.QueryValue[bool](t, f.pool, `select n_tup_del >= $1 from pg_stat_user_tables where relname = 'pending'`, len(values))
			})

			read := testutil.QueryValue[int](t, f.pool, `
				select pg_stat_get_tuples_returned('outbox.pending'::regclass) + pg_stat_get_tuples_returned('outbox.pending_pkey'::regclass)`)
			if read < len(values) || read > 6*len(values) {
				t.Errorf("delivering %d events read %d pending rows and index entries", len(values), read)
			}
			f.assertDelivered("a", values...)
		})
	}
}

func TestLeader_SessionTerminatedMidBatchLosesNoRows(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 2})
	values := newNumberStrings(300)
	f.commitRows(f.newRows("busy", values[:100]...))
	holder := testutil.BeginTransaction(t, f.pool, `select from outbox.pending where id = 50 for update`)
	for range 3 {
		f.startIsolatedRelay()
	}
	testutil.WaitUntil(t, "a leader that has sent its batch, and waits to confirm it", func() bool {
		return testutil.QueryValue[bool](t, f.pool, `
			select count(pg_terminate_backend(pid)) > 0 from pg_stat_activity
			where datname = current_database() and wait_event_type = 'Lock' and query like 'delete%'`)
	})
	f.commitRows(f.newRows("busy", values[100:]...))
	testutil.RequireNoError(t, holder.Rollback(t.Context()))
	f.waitForPendingCount(0)
	f.assertDelivered("busy", values...)
}

// blockedConn is a connection whose reads block while readLock is locked.
type blockedConn struct {
	net.Conn
	readLock *sync.RWMutex
}

func (c blockedConn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	c.readLock.RLock()
	defer c.readLock.RUnlock()
	return n, err
}

func TestLeader_CrashBeforeAcknowledgementLosesNoRows(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 1})
	cluster, err := kfake.NewCluster(kfake.NumBrokers(2), kfake.SeedTopics(2, f.topic))
	testutil.RequireNoError(t, err)
	t.Cleanup(cluster.Close)
	f.brokers = cluster.ListenAddrs()
	for node := range int32(2) {
		testutil.RequireNoError(t, cluster.MoveTopicPartition(f.topic, node, node))
	}
	var readLock sync.RWMutex
	crashedRelay := f.startIsolatedRelay(kgo.Dialer(func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err == nil && address == f.brokers[1] {
			conn = blockedConn{conn, &readLock}
		}
		return conn, err
	}))
	users := newNumberStrings(20)
	commitForAll := func(value string) {
		var rows []outbox.Row
		for _, user := range users {
			rows = append(rows, f.newRows(user, value)...)
		}
		f.commitRows(rows)
	}
	commitForAll("1")
	f.waitForPendingCount(0)

	readLock.Lock()
	release := sync.OnceFunc(readLock.Unlock)
	defer release()
	commitForAll("2")
	var records []*kgo.Record
	testutil.WaitUntil(t, "both partitions to hold their records", func() bool {
		records = testutil.ReadRecords(t, f.brokers, f.topic)
		return len(records) >= 2*len(users)
	})
	for _, record := range records {
		pending := testutil.QueryValue[bool](t, f.pool, `
			select exists (select from outbox.pending join outbox.events using (id) where event_id = $1)`, string(record.Headers[0].Value))
		if record.Partition == 1 && string(record.Value) == "2" && !pending {
			t.Errorf("a row of %s was confirmed before it was acknowledged", record.Key)
		}
	}
	crashedRelay.postgresProxy.Cut() // so that, like a killed process, it can neither confirm nor give up its lease
	release()
	crashedRelay.stop()

	commitForAll("3")
	f.startRelay(relay.Config{})
	f.waitForPendingCount(0)
	published := map[string]bool{}
	for _, record := range testutil.ReadRecords(t, f.brokers, f.topic) {
		published[string(record.Headers[0].Value)] = true
	}
	committed := testutil.QueryValue[[]string](t, f.pool, `select array(select event_id::text from outbox.events order by event_id)`)
	if !slices.Equal(slices.Sorted(maps.Keys(published)), committed) {
		t.Errorf("Kafka has %d event ids, which are not the %d that were committed", len(published), len(committed))
	}
	for _, user := range users {
		f.assertDelivered(user, "1", "2", "3")
	}
}

func TestKafkaOutage_BacklogStaysInPostgres(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 2})
	kafkaProxy := testutil.NewProxy(t, f.brokers[0])
	kafkaProxy.Cut()
	r := f.startIsolatedRelay(testutil.DialThroughProxy(kafkaProxy)...)
	values := newNumberStrings(20_000)
	for chunk := range slices.Chunk(values, 1000) {
		f.commitRows(f.newRows("a", chunk...))
	}
	testutil.WaitUntil(t, "a produce attempt", func() bool { return r.buffered.Load() > 0 })
	f.waitForPendingCount(len(values))
	if r.buffered.Load() > int64(len(values)/2) {
		t.Errorf("the relay has taken %d of %d rows", r.buffered.Load(), len(values))
	}
	kafkaProxy.Restore()
	f.waitForPendingCount(0)
	f.assertDelivered("a", values...)
}

func TestPostgresOutage_IsLoggedOnce(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 1})
	r := f.startIsolatedRelay()
	f.commitRows(f.newRows("a", "1"))
	f.waitForPendingCount(0)

	r.postgresProxy.Cut()
	before := r.pool.Stat().NewConnsCount()
	f.commitRows(f.newRows("a", "2"))
	testutil.WaitUntil(t, "several retries", func() bool { return r.pool.Stat().NewConnsCount() >= before+8 })
	r.postgresProxy.Restore()
	f.waitForPendingCount(0)
	f.assertDelivered("a", "1", "2")
	testutil.WaitUntil(t, "the recovery to be logged", func() bool { return r.logLineCount.Load() >= 2 })
	if lines := r.logLineCount.Load(); lines != 2 {
		t.Errorf("%d lines were logged, expected one for the outage and one for its end", lines)
	}
}

func TestConfirmFailure_IsNotReportedAsRecovery(t *testing.T) {
	f := newFixture(t, topics.Spec{Partitions: 1})
	testutil.Exec(t, f.pool, `
		create function refuse() returns trigger language plpgsql as 'begin raise ''not now''; end';
		create trigger refuse before delete on outbox.pending execute function refuse()`)
	f.commitRows(f.newRows("a", "1"))
	r := f.startIsolatedRelay()
	testutil.WaitUntil(t, "several retries", func() bool { return r.buffered.Load() >= 3 })
	if lines := r.logLineCount.Load(); lines != 1 {
		t.Errorf("%d lines were logged, expected one", lines)
	}
	testutil.Exec(t, f.pool, `drop trigger refuse on outbox.pending`)
	f.waitForPendingCount(0)
}
