package topics_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// Like a ZooKeeper cluster, kfake assigns replicas only to live brokers.
func TestEnsure_FailsWhileAConfiguredBrokerIsStopped(t *testing.T) {
	t.Parallel()
	cluster, err := kfake.NewCluster(kfake.NumBrokers(3), kfake.BrokerConfigs(map[string]string{"default.replication.factor": "3"}))
	testutil.RequireNoError(t, err)
	t.Cleanup(cluster.Close)
	testutil.RequireNoError(t, cluster.RemoveNode(0))
	client := testutil.NewKafkaClient(t, cluster.ListenAddrs())

	_, err = topics.Ensure(t.Context(), client, topics.Spec{}, "events")
	if !strings.Contains(fmt.Sprint(err), "3 replicas need as many brokers, and the cluster has 2 running") {
		t.Errorf("Ensure with default replicas: error = %v", err)
	}
	_, err = topics.Ensure(t.Context(), client, topics.Spec{Replicas: 2}, "events")
	testutil.RequireNoError(t, err)
}

func TestEnsure_OmitsUncleanElectionIfAPolicyRejectsIt(t *testing.T) {
	t.Parallel()
	hosted := testutil.StartBroker(t, broker.Config{})
	hosted.Cluster().ControlKey(kmsg.CreateTopics.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		hosted.Cluster().KeepControl()
		topic := request.(*kmsg.CreateTopicsRequest).Topics[0]
		response := request.ResponseKind().(*kmsg.CreateTopicsResponse)
		response.Topics = []kmsg.CreateTopicsResponseTopic{{Topic: topic.Topic, ErrorCode: kerr.PolicyViolation.Code}}
		return response, nil, slices.ContainsFunc(topic.Configs, func(c kmsg.CreateTopicsRequestTopicConfig) bool { return c.Name == topics.UncleanElection })
	})
	client := testutil.NewKafkaClient(t, []string{hosted.Addr()})
	_, err := topics.Ensure(t.Context(), client, topics.Spec{}, "events")
	testutil.RequireNoError(t, err)

	cluster, err := topics.Describe(t.Context(), client, "events")
	testutil.RequireNoError(t, err)
	if configs := cluster.Topics["events"].Configs; configs["retention.ms"] != "2592000000" || configs[topics.UncleanElection] != "" {
		t.Errorf("configs = %v, expected ours without %s", configs, topics.UncleanElection)
	}
}
