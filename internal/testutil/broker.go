package testutil

import (
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kversion"

	"github.com/outfitguru/outfitguru/internal/dev/broker"
)

// StartBroker starts an embedded broker, even when OUTFITGURU_TEST_KAFKA is set, and closes it when the test ends.
func StartBroker(t testing.TB, config broker.Config, options ...kfake.Opt) *broker.Broker {
	t.Helper()
	embedded, err := broker.Start(config, options...)
	RequireNoError(t, err)
	t.Cleanup(embedded.Close)
	return embedded
}

// WithoutTopicIDs limits an embedded broker to the protocol of Kafka 2.7, the last release without topic ids.
func WithoutTopicIDs() kfake.Opt { return kfake.MaxVersions(kversion.V2_7_0()) }
