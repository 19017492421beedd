package testutil

import (
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
)

// ProduceTransaction writes records in one Kafka transaction, and then commits or aborts it.
func ProduceTransaction(t testing.TB, brokers []string, outcome kgo.TransactionEndTry, records ...*kgo.Record) {
	t.Helper()
	client := NewKafkaClient(t, brokers, kgo.TransactionalID(generateUniqueName()))
	defer client.Close()
	RequireNoError(t, client.BeginTransaction())
	RequireNoError(t, client.ProduceSync(t.Context(), records...).FirstErr())
	RequireNoError(t, client.EndTransaction(t.Context(), outcome))
}
