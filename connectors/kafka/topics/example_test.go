package topics_test

import (
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
)

func ExampleEnsure() {
	cluster := kfake.MustCluster()
	defer cluster.Close()
	client, err := kgo.NewClient(kgo.SeedBrokers(cluster.ListenAddrs()...))
	if err != nil {
		panic(err)
	}
	defer client.Close()

	ctx := context.Background()
	if _, err := topics.Ensure(ctx, client, topics.Spec{Partitions: 3}, "shop.orders"); err != nil {
		panic(err)
	}
	// Ensure never alters an existing topic. Compare reports how one differs from a spec.
	differences, err := topics.Compare(ctx, client, topics.Spec{Partitions: 6}, "shop.orders")
	if err != nil {
		panic(err)
	}
	for _, difference := range differences {
		fmt.Println(difference.Setting, difference.Found, difference.Expected)
	}
	// Output: partitions 3 6
}
