package testutil

import (
	"context"
	"errors"
	"net"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

// NewKafkaClient returns a client that is closed when the test ends.
func NewKafkaClient(t testing.TB, brokers []string, options ...kgo.Opt) *kgo.Client {
	t.Helper()
	client, err := kgo.NewClient(append(options, kgo.SeedBrokers(brokers...), kgo.MetadataMinAge(100*time.Millisecond))...)
	RequireNoError(t, err)
	t.Cleanup(client.Close)
	return client
}

// ReadRecords returns all the records currently in topic.
func ReadRecords(t testing.TB, brokers []string, topic string) (records []*kgo.Record) {
	t.Helper()
	client := NewKafkaClient(t, brokers, kgo.ConsumeTopics(topic), kgo.FetchMaxWait(100*time.Millisecond))
	defer client.Close()
	starts, startsErr := kadm.NewClient(client).ListStartOffsets(t.Context(), topic)
	ends, endsErr := kadm.NewClient(client).ListEndOffsets(t.Context(), topic)
	RequireNoError(t, errors.Join(startsErr, endsErr, ends.Error()))
	total := 0
	ends.Each(func(end kadm.ListedOffset) { total += int(end.Offset - starts[topic][end.Partition].Offset) })
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for len(records) < total {
		fetches := client.PollFetches(ctx)
		RequireNoError(t, fetches.Err())
		records = append(records, fetches.Records()...)
	}
	return records
}

// DialThroughProxy returns the options of a Kafka client whose every connection to a one-broker cluster goes through proxy.
func DialThroughProxy(proxy *Proxy) []kgo.Opt {
	return []kgo.Opt{kgo.SeedBrokers(proxy.Addr()), kgo.Dialer(func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, proxy.Addr())
	})}
}
