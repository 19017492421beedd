package doctor_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func alterTopic(t *testing.T, s *apptest.Stack, topic string, configs map[string]string) {
	t.Helper()
	var changes []kadm.AlterConfig
	for name, value := range configs {
		changes = append(changes, kadm.AlterConfig{Name: name, Value: &value})
	}
	responses, err := kadm.NewClient(testutil.NewKafkaClient(t, s.Config.KafkaBrokers)).AlterTopicConfigs(t.Context(), changes, s.Config.TopicPrefix+"."+topic)
	testutil.RequireNoError(t, err)
	testutil.RequireNoError(t, responses[0].Err)
}

func TestKafka_SettingsChangedAfterSetup(t *testing.T) {
	t.Parallel()
	s := apptest.NewDurable(t)
	waitForProblems(t, s.App)

	alterTopic(t, s, "wears", map[string]string{"cleanup.policy": "compact", "retention.bytes": "1000000", "retention.ms": "60000"})
	alterTopic(t, s, "feedback", map[string]string{"cleanup.policy": "compact", "max.message.bytes": "1000", "min.insync.replicas": "4"})
	alterTopic(t, s, "revocations", map[string]string{"retention.ms": "86400000"})
	report := waitForProblemsInStatus(t, s.App,
		"UnsafeSetting kafka cleanup.policy", "UnsafeSetting kafka retention.bytes", "UnsafeSetting kafka retention.ms",
		"UnsafeSetting kafka retention.ms", "UnsafeSetting kafka max.message.bytes", "UnsafeSetting kafka min.insync.replicas")
	prefix := s.Config.TopicPrefix
	assertSummaryContains(t, report.Problems, prefix+".wears, "+prefix+".feedback", "revive a key")
}

func TestKafka_MissingTopics(t *testing.T) {
	t.Parallel()
	s := apptest.NewDurable(t)
	prefix := s.Config.TopicPrefix
	deleted, err := kadm.NewClient(testutil.NewKafkaClient(t, s.Config.KafkaBrokers)).DeleteTopics(t.Context(), prefix+".wears", prefix+".dlq.gaps", prefix+".revocations")
	testutil.RequireNoError(t, errors.Join(err, deleted.Error()))
	waitForProblemsInStatus(t, s.App, "ProcessorDiverged kafka topic", "ProcessorHeld kafka topic", "SetupRequired kafka topic")
}

func TestKafka_UnsafeReplication(t *testing.T) {
	t.Parallel()
	cluster, err := kfake.NewCluster(kfake.NumBrokers(3))
	testutil.RequireNoError(t, err)
	t.Cleanup(cluster.Close)
	admin := kadm.NewClient(testutil.NewKafkaClient(t, cluster.ListenAddrs()))
	_, wearsErr := admin.CreateTopic(t.Context(), 1, 2, nil, "ours.wears")
	_, gapsErr := admin.CreateTopic(t.Context(), 1, 3, map[string]*string{"min.insync.replicas": new("1"), topics.UncleanElection: new("true")}, "ours.gaps")
	testutil.RequireNoError(t, errors.Join(wearsErr, gapsErr))
	s := apptest.NewDurable(t, func(config *app.Config) { config.KafkaBrokers, config.TopicPrefix = cluster.ListenAddrs(), "ours" })

	gapsProblems := []string{"UnsafeSetting kafka min.insync.replicas", "UnsafeSetting kafka " + topics.UncleanElection}
	report := waitForProblemsInStatus(t, s.App, append(gapsProblems, "UnsafeSetting kafka replicas")...)
	assertSummaryContains(t, report.Notices, "do not show "+topics.UncleanElection+": ours.wears")

	config := s.Config
	config.TopicReplicas = 2
	waitForProblems(t, s.NewProcess(config), gapsProblems...)
}

func TestKafka_WithoutTopicIDsEveryRoleWorksAndIsHealthy(t *testing.T) {
	t.Parallel()
	address := testutil.StartBroker(t, broker.Config{}, testutil.WithoutTopicIDs()).Addr()
	s := apptest.NewDurable(t, func(config *app.Config) { config.KafkaBrokers = []string{address} })
	s.Run(app.RoleAll)
	ada := s.User("ada")
	ada.SubmitNegativeShoeFeedback()
	if openGaps := apptest.List[any](ada, "/gaps?status=open"); len(openGaps) != 1 {
		t.Errorf("open gaps = %v, expected one", openGaps)
	}
	if notices := listKeys(waitForProblems(t, s.App).Notices); !slices.Equal(notices, []string{"kafka topic_ids"}) {
		t.Errorf("notices = %q", notices)
	}
	testutil.WaitUntil(t, "a healthy status", func() bool {
		status, err := s.Ops.Status.Report(t.Context())
		return err == nil && status.Healthy
	})
	verification, err := s.Ops.Verifier.Verify().Run(t.Context(), "test", nil)
	if err != nil || verification.MissingRangeCount > 0 || verification.InKafka == 0 {
		t.Errorf("Verify = %+v, %v", verification, err)
	}
}

func TestKafka_MissingACLs(t *testing.T) {
	t.Parallel()
	newAllowACL := func(resource kmsg.ACLResourceType, namePrefix string, operation kmsg.ACLOperation) kfake.ACL {
		return kfake.ACL{Resource: resource, Name: namePrefix, Pattern: kmsg.ACLResourcePatternTypePrefixed, Operation: operation, Allow: true}
	}
	const topic, group = kmsg.ACLResourceTypeTopic, kmsg.ACLResourceTypeGroup
	address := testutil.StartBroker(t, broker.Config{}, kfake.EnableSASL(), kfake.EnableACLs(), kfake.Superuser("PLAIN", "admin", "secret"),
		kfake.User("PLAIN", "sufficient", "secret", newAllowACL(topic, "ours.", kadm.OpRead), newAllowACL(topic, "ours.", kadm.OpWrite), newAllowACL(group, "ours.", kadm.OpRead)),
		kfake.User("PLAIN", "writer", "secret", newAllowACL(topic, "ours.", kadm.OpWrite), newAllowACL(group, "ours.gaps", kadm.OpDescribe), newAllowACL(group, "ours.history", kadm.OpRead)),
		kfake.User("PLAIN", "stranger", "secret", newAllowACL(topic, "theirs.", kadm.OpRead)),
	).Addr()
	s := apptest.NewDurable(t, func(config *app.Config) {
		config.KafkaBrokers, config.TopicPrefix = []string{address}, "ours"
		config.KafkaSecurity = kafka.Security{SASL: "PLAIN", Credentials: kafka.Credentials{Username: "admin", Password: "secret"}}
	})
	connectAs := func(username, password string) *app.App {
		config := s.Config
		config.KafkaSecurity.Credentials = kafka.Credentials{Username: username, Password: password}
		return s.NewProcess(config, kgo.RequestRetries(1))
	}

	assertSummaryContains(t, waitForProblems(t, connectAs("sufficient", "secret")).Notices, "Topic settings are unchecked")
	report := waitForProblemsInStatus(t, connectAs("writer", "secret"), "AccessDenied kafka acls", "AccessDenied kafka acls")
	assertSummaryContains(t, report.Problems, "READ on the topics: ours.wardrobe", "READ on the groups ours.analytics, ours.gaps, ours.preferences")
	report = waitForProblems(t, connectAs("stranger", "secret"), "AccessDenied kafka acls", "AccessDenied kafka acls")
	assertSummaryContains(t, report.Problems, "DESCRIBE on the topics")
}
