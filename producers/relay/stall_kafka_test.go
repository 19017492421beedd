//go:build kafka

package relay_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/relay"
)

func TestStalledPartition_OnApacheKafkaWithItsOnlyReplicaDown(t *testing.T) {
	f := stallFixture{fixture: newFixture(t, topics.Spec{Partitions: 1}), userIDs: newNumberStrings(12)}
	cluster, err := kafka.Start(t.Context(), kafka.Config{Dir: t.TempDir(), Brokers: 3})
	testutil.RequireNoError(t, err)
	t.Cleanup(func() {
		for node := range 3 {
			cluster.Kill(node)
		}
	})
	f.brokers = cluster.Addrs()
	client := testutil.NewKafkaClient(t, f.brokers)
	admin := kadm.NewClient(client)
	_, err = admin.CreateTopic(t.Context(), 3, 1, map[string]*string{"min.insync.replicas": new("1")}, f.topic)
	testutil.RequireNoError(t, err)
	f.startRelay(relay.Config{Checks: newChecks(func(ctx context.Context) error {
		_, err := topics.FetchIDs(ctx, client, f.topic)
		return err
	})})
	values := newNumberStrings(4)
	f.commitForAll(0, values[0])
	f.waitForPendingCount(0)

	metadata, err := admin.Metadata(t.Context(), f.topic)
	testutil.RequireNoError(t, err)
	leaderID := metadata.Topics[f.topic].Partitions[0].Leader
	broker := metadata.Brokers[slices.IndexFunc(metadata.Brokers, func(b kadm.BrokerDetail) bool { return b.NodeID == leaderID })]
	node := slices.Index(f.brokers, fmt.Sprint(broker.Host, ":", broker.Port))
	cluster.Kill(node)
	stalledCount := 0
	for _, value := range values[1:] {
		stalledCount += f.commitForAll(0, value)
		f.expectOnlyStalledRows(stalledCount)
	}

	testutil.RequireNoError(t, cluster.Restart(t.Context(), node))
	f.waitForPendingCount(0)
	for _, userID := range f.userIDs {
		f.assertDelivered(userID, values...)
	}
}
