package processors

import (
	"context"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestStaleMember_LeavesGroupThroughAnotherClient(t *testing.T) {
	t.Parallel()
	brokers, name := testutil.GetKafkaCluster(t)
	nextClient := testutil.NewKafkaClient(t, brokers)
	_, err := topics.Ensure(t.Context(), nextClient, topics.Spec{Partitions: 1}, name)
	testutil.RequireNoError(t, err)
	countStableMembers := func() int {
		groups, _ := kadm.NewClient(nextClient).DescribeGroups(t.Context(), name)
		if groups[name].State != "Stable" {
			return 0
		}
		return len(groups[name].Members)
	}

	proxy := testutil.NewProxy(t, brokers[0])
	clientCtx, cancel := context.WithCancel(t.Context())
	defer cancel()
	client, err := kgo.NewClient(append(testutil.DialThroughProxy(proxy),
		kgo.WithContext(clientCtx), kgo.ConsumerGroup(name), kgo.ConsumeTopics(name), kgo.SessionTimeout(5*time.Minute))...)
	testutil.RequireNoError(t, err)
	var previous staleMember
	testutil.WaitUntil(t, "the member to join", func() bool {
		previous.saveMemberID(client)
		return previous.memberID != "" && countStableMembers() == 1
	})
	proxy.Cut()
	cancel()
	client.Close()
	if countStableMembers() != 1 {
		t.Fatal("the member left the group although its connection was cut")
	}

	testutil.WaitUntil(t, "the coordinator to remove the member", func() bool {
		previous.leaveGroup(t.Context(), nextClient, name)
		return countStableMembers() == 0
	})
}
