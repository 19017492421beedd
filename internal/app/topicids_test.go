package app_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

// oldBrokerFixture is a counting processor on a broker without topic ids.
type oldBrokerFixture struct {
	*apptest.Stack
	t            *testing.T
	counter      *processors.Runner
	broker       *broker.Broker
	brokerConfig broker.Config
}

func newOldBrokerFixture(t *testing.T) *oldBrokerFixture {
	t.Parallel()
	f := &oldBrokerFixture{t: t, brokerConfig: broker.Config{Dir: t.TempDir(), Port: testutil.FreePort(t)}}
	f.broker = testutil.StartBroker(t, f.brokerConfig, testutil.WithoutTopicIDs())
	f.Stack = apptest.New(t, func(config *app.Config) { config.KafkaBrokers = []string{f.broker.Addr()} })
	f.counter = f.NewCountingRunner()
	return f
}

func (f *oldBrokerFixture) newClient() *kgo.Client {
	return testutil.NewKafkaClient(f.t, f.Config.KafkaBrokers)
}

func (f *oldBrokerFixture) produceWears(count int) {
	writer, err := f.OpenOutbox(f.t.Context())
	testutil.RequireNoError(f.t, err)
	client := f.newClient()
	for range count {
		event := apptest.NewWearEvent("ada", "work")
		event.Meta().EventID, event.Meta().OccurredAt = schemas.NewID(), time.Now()
		value, err := writer.Encoder.Encode(event)
		testutil.RequireNoError(f.t, err)
		testutil.RequireNoError(f.t, client.ProduceSync(f.t.Context(), &kgo.Record{Topic: f.counter.Topics()[0], Key: []byte("ada"), Value: value}).FirstErr())
	}
}

func (f *oldBrokerFixture) consumeUntil(expectedCount int) {
	defer testutil.RunInBackground(f.t, f.counter.Run)()
	testutil.WaitUntil(f.t, fmt.Sprint(expectedCount, " counted wears"), func() bool { return f.GetCountedTotal() == expectedCount })
}

func TestWithoutTopicIDs_AnUpgradeIsNoDivergence(t *testing.T) {
	f := newOldBrokerFixture(t)
	f.produceWears(2)
	f.consumeUntil(2)
	f.produceWears(1)
	f.consumeUntil(3)

	f.broker.Close()
	testutil.StartBroker(t, f.brokerConfig)
	f.produceWears(1)
	f.consumeUntil(4)
	testutil.RequireNoError(t, f.Setup(t.Context()))
	unknownCount := testutil.QueryValue[int](t, f.Pool, `
		select count(*) from (select id from outbox.topics union all select topic_id from processing.positions) stored where id = $1`, [16]byte{})
	if unknownCount != 0 {
		t.Errorf("%d stored topic ids are still zero", unknownCount)
	}
}

func TestWithoutTopicIDs_ARecreatedTopicIsADivergence(t *testing.T) {
	t.Parallel()
	for name, newRecordCount := range map[string]int{"shorter": 1, "longer": 5} {
		t.Run(name, func(t *testing.T) {
			f := newOldBrokerFixture(t)
			f.produceWears(3)
			f.consumeUntil(3)
			testutil.RequireNoError(t, f.counter.Offsets.CheckDivergence(t.Context(), f.newClient()))

			_, err := kadm.NewClient(f.newClient()).DeleteTopic(t.Context(), f.counter.Topics()[0])
			testutil.RequireNoError(t, errors.Join(err, f.Setup(t.Context())))
			f.produceWears(newRecordCount)
			testutil.RunInBackground(t, f.counter.Run)
			testutil.WaitUntil(t, "the divergence to be stored", func() bool {
				return testutil.QueryValue[bool](t, f.Pool, `select diverged <> '' from processing.consumers where name = 'counter'`)
			})
			if f.GetCountedTotal() != 3 {
				t.Errorf("counted %d wears, expected the 3 from before", f.GetCountedTotal())
			}
		})
	}
}
