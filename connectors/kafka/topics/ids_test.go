package topics_test

import (
	"testing"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestIDsDiffer_OnlyWhenBothAreKnown(t *testing.T) {
	t.Parallel()
	oldBroker, newBroker := testutil.StartBroker(t, broker.Config{}, testutil.WithoutTopicIDs()), testutil.StartBroker(t, broker.Config{})
	unknown, err := topics.Ensure(t.Context(), testutil.NewKafkaClient(t, []string{oldBroker.Addr()}), topics.Spec{}, "a")
	testutil.RequireNoError(t, err)
	known, err := topics.Ensure(t.Context(), testutil.NewKafkaClient(t, []string{newBroker.Addr()}), topics.Spec{}, "a", "b")
	testutil.RequireNoError(t, err)

	if id, exists := unknown["a"]; !exists || !id.IsZero() {
		t.Fatalf("ids on Kafka 2.7 = %v, expected one zero id", unknown)
	}
	if topics.IDsDiffer(unknown["a"], known["a"]) || topics.IDsDiffer(known["a"], unknown["a"]) || topics.IDsDiffer(known["a"], known["a"]) {
		t.Error("IDsDiffer = true for a zero id or for equal ids")
	}
	if !topics.IDsDiffer(known["a"], known["b"]) {
		t.Error("IDsDiffer = false for the ids of two topics")
	}
}
