package processors_test

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// newCounter returns a processor that only counts, which exposes an event that is lost or applied twice.
// A wear's occasion can make it fail.
func newCounter(name string) processors.Processor {
	translate := func(event schemas.Event) (*schemas.OutfitWorn, bool) {
		worn, isWorn := event.(*schemas.OutfitWorn)
		return worn, isWorn
	}
	apply := func(_ context.Context, batch *processors.Batch, wears []*schemas.OutfitWorn) error {
		for _, worn := range wears {
			switch worn.Wear.Occasion {
			case "panic":
				panic("a bug")
			case "violation":
				batch.Queue(`insert into constraint_checks values (null)`)
			case "deferred":
				batch.Queue(`insert into constraint_checks values (1), (1)`)
			}
			batch.Queue(`insert into counts values ($1, $2, 1) on conflict (user_id, name) do update set n = counts.n + 1`, worn.UserID, name)
		}
		return nil
	}
	return processors.Processor{Name: name, Topics: []schemas.Topic{schemas.WearsTopic}, Tables: []string{"counts"}, Handler: processors.Handle(translate, apply)}
}

// fixture has a proxy before each service that a runner uses. The test itself connects directly.
type fixture struct {
	*testing.T
	pool          *pgxpool.Pool
	brokers       []string
	prefix, topic string
	client        *kgo.Client
	encoder       schemas.Encoder
	config        processors.Config

	postgresProxy, kafkaProxy, registryProxy *testutil.Proxy
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	f := &fixture{T: t, encoder: schemas.Encoder{Catalog: schemas.DefaultCatalog, SchemaIDs: map[string]int{}}}
	databaseURL, registryURL := testutil.CreateDatabase(t), testutil.StartRegistry(t)
	f.pool = testutil.OpenPool(t, databaseURL)
	testutil.Exec(t, f.pool, `
		create table counts (user_id text, name text, n integer, primary key (user_id, name));
		create table constraint_checks (n integer not null unique deferrable initially deferred)`)

	f.brokers, f.prefix = testutil.GetKafkaCluster(t)
	f.topic, f.client = schemas.WearsTopic.WithPrefix(f.prefix), testutil.NewKafkaClient(t, f.brokers)
	_, err := topics.Ensure(t.Context(), f.client, topics.Spec{Partitions: 4}, f.topic)
	testutil.RequireNoError(t, err)

	startProxy := func(address string) (*testutil.Proxy, string) {
		parsed, _ := url.Parse(address)
		proxy := testutil.NewProxy(t, parsed.Host)
		parsed.Host = proxy.Addr()
		return proxy, parsed.String()
	}
	f.kafkaProxy = testutil.NewProxy(t, f.brokers[0])
	f.postgresProxy, databaseURL = startProxy(databaseURL)
	f.registryProxy, registryURL = startProxy(registryURL)
	source, err := registry.New(registryURL)
	testutil.RequireNoError(t, err)
	for _, event := range []schemas.Event{&schemas.OutfitWorn{}, &schemas.WearRetracted{}, &schemas.UserErased{}} {
		ids, err := source.Register(t.Context(), schemas.DefaultCatalog.TypeOf(event), f.prefix)
		testutil.RequireNoError(t, err)
		f.encoder.SchemaIDs[schemas.DefaultCatalog.TypeOf(event).Name] = ids[len(ids)-1]
	}
	f.config = processors.Config{
		DB: testutil.OpenPool(t, databaseURL), Kafka: testutil.DialThroughProxy(f.kafkaProxy), Schemas: source, Prefix: f.prefix,
		Logger: slog.New(slog.NewTextHandler(t.Output(), nil)),
	}
	return f
}

func (f *fixture) newRunner(processor processors.Processor) *processors.Runner {
	runner, err := processors.New(processor, f.config)
	testutil.RequireNoError(f, err)
	testutil.RequireNoError(f, runner.Setup(f.Context()))
	return runner
}

func (f *fixture) newRecord(event schemas.Event, userID string, generation int64) *kgo.Record {
	*event.Meta() = schemas.Envelope{EventID: schemas.NewID(), OccurredAt: time.Now(), UserID: userID, Generation: generation}
	value, err := f.encoder.Encode(event)
	testutil.RequireNoError(f, err)
	return &kgo.Record{Topic: f.topic, Key: []byte(userID), Value: value}
}

func newWearEvent(occasion string) schemas.Event {
	return &schemas.OutfitWorn{WearEvent: schemas.WearEvent{Wear: schemas.Wear{Occasion: occasion}}}
}

// newWearRecords returns valid records, spread over 23 users.
func (f *fixture) newWearRecords(recordCount int) (records []*kgo.Record) {
	for i := range recordCount {
		records = append(records, f.newRecord(newWearEvent(""), fmt.Sprint("user-", i%23), 0))
	}
	return records
}

func (f *fixture) produceRecords(records ...*kgo.Record) {
	testutil.RequireNoError(f, f.client.ProduceSync(f.Context(), records...).FirstErr())
}

func (f *fixture) sumCommittedOffsets(runner *processors.Runner) (total int64) {
	offsets, _ := kadm.NewClient(f.client).FetchOffsets(f.Context(), runner.Group())
	offsets.Each(func(offset kadm.OffsetResponse) { total += max(offset.At, 0) })
	return total
}

func (f *fixture) waitForCommitted(runner *processors.Runner, expected int64) {
	f.Helper()
	testutil.WaitUntil(f, fmt.Sprint(expected, " committed offsets"), func() bool { return f.sumCommittedOffsets(runner) == expected })
}

func (f *fixture) waitForLastError(text string) {
	f.Helper()
	testutil.WaitUntil(f, "a last error that contains "+text, func() bool {
		return testutil.QueryValue[bool](f, f.pool, `select exists (select from processing.consumers where strpos(trouble, $1) > 0)`, text)
	})
}

func (f *fixture) expectCounts(name string, expectedApplied, expectedDead int) {
	f.Helper()
	actualApplied := testutil.QueryValue[int](f, f.pool, `select coalesce(sum(n), 0) from counts where name = $1`, name)
	actualDead := testutil.QueryValue[int](f, f.pool, `select count(*) from processing.dead_letters where consumer = $1`, name)
	if actualApplied != expectedApplied || actualDead != expectedDead {
		f.Fatalf("%s applied %d with %d dead letters; expected %d with %d", name, actualApplied, actualDead, expectedApplied, expectedDead)
	}
}

func (f *fixture) waitForEmptyGroup(runner *processors.Runner) {
	f.Helper()
	testutil.WaitUntil(f, "the group to empty", func() bool {
		groups, err := kadm.NewClient(f.client).DescribeGroups(f.Context(), runner.Group())
		return err == nil && len(groups[runner.Group()].Members) == 0
	})
}
