package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
)

// findTopicDefects checks a topic that is not missing. The summaries omit its name.
func (c *Checker) findTopicDefects(topic Topic, cluster topics.Cluster) (defects []Finding) {
	addDefect := func(alert, check, summary, advice string) {
		defects = append(defects, newFinding(alert, Kafka, check, summary, advice))
	}
	actual := cluster.Topics[topic.Name]
	if errors.Is(actual.Err, kerr.TopicAuthorizationFailed) {
		addDefect(AccessDenied, checkACLs, "The Kafka account lacks DESCRIBE on the topics", grantAdvice)
		return defects
	} else if actual.Err != nil {
		addDefect(noAlert, "metadata", fmt.Sprintf("Topics are unchecked because their metadata has the error %q", actual.Err), "Run `outfitguru doctor` again")
		return defects
	}
	if denied := findDenied(actual.Operations, c.listRequiredOperations(topic)...); len(denied) > 0 {
		addDefect(AccessDenied, checkACLs, "The Kafka account lacks "+strings.Join(denied, " and ")+" on the topics", grantAdvice)
	}
	if actual.ID.IsZero() {
		addDefect(noAlert, "topic_ids", "The brokers report no topic ids, so a recreated topic is detected only by its records", "Upgrade to Kafka 2.8 or later")
	}
	if actual.ConfigsErr != nil {
		addDefect(noAlert, "configs", fmt.Sprintf("Topic settings are unchecked because reading them fails with %q", actual.ConfigsErr),
			"Grant DESCRIBE_CONFIGS to the Kafka account")
	} else if actual.Replicas > 1 && actual.Configs[topics.UncleanElection] == "" {
		addDefect(noAlert, topics.UncleanElection, "The brokers do not show "+topics.UncleanElection, "Confirm with the provider that it is false")
	}
	if expected := cmp.Or(c.Replicas, min(topics.DefaultReplicas, cluster.BrokerCount)); actual.Replicas < min(expected, topics.DefaultReplicas) {
		addDefect(UnsafeSetting, "replicas", fmt.Sprintf("The replica count is %d and not %d, so losing a broker can lose events", actual.Replicas, expected),
			"Add replicas with `kafka-reassign-partitions.sh`, or set --topic-replicas to the count that you have chosen")
	}
	return append(defects, findUnsafeConfigs(topic, actual)...)
}

func (c *Checker) listRequiredOperations(topic Topic) []kadm.ACLOperation {
	switch {
	case topic.Kind == DeadLetterTopic:
		return []kadm.ACLOperation{kadm.OpWrite}
	case topic.Kind == EventTopic && c.Debezium: // Kafka Connect writes, with its own account
		return []kadm.ACLOperation{kadm.OpRead}
	}
	return []kadm.ACLOperation{kadm.OpRead, kadm.OpWrite}
}

// findUnsafeConfigs skips any setting that the brokers do not report.
func findUnsafeConfigs(topic Topic, actual topics.Description) (defects []Finding) {
	addDefect := func(alert, setting, effect, expected string) {
		if value, isReported := actual.Configs[setting]; isReported && effect != "" {
			defects = append(defects, newFinding(alert, Kafka, setting, fmt.Sprintf("With %s=%s, %s", setting, value, effect),
				fmt.Sprintf("Run `kafka-configs.sh --bootstrap-server BROKER --alter --topic TOPIC --add-config %s=%s` for each", setting, expected)))
		}
	}
	addLoss := func(setting, expected string) {
		addDefect(UnsafeSetting, setting, topics.ExplainLoss(setting, actual.Configs[setting]), expected)
	}
	parseNumber := func(setting string) int {
		number, _ := strconv.Atoi(actual.Configs[setting])
		return number
	}

	if topic.Kind != RevocationTopic {
		addLoss("cleanup.policy", "delete")
		addLoss("retention.ms", "2592000000")
		addLoss("max.message.bytes", strconv.Itoa(topics.DeadLetterBatchBytes))
	} else if parseNumber("retention.ms") >= 0 && actual.Configs["cleanup.policy"] != "compact" {
		addDefect(UnsafeSetting, "retention.ms", "revocations expire, and a database restore could then revive a key", "-1")
	}
	if parseNumber("retention.bytes") >= 0 {
		addDefect(UnsafeSetting, "retention.bytes", "a burst of records deletes others before their retention time", "-1")
	}
	if actual.Configs[topics.UncleanElection] == "true" {
		addDefect(UnsafeSetting, topics.UncleanElection, "a replica that lacks acknowledged records can become the leader", "false")
	}

	const minInSyncSetting = "min.insync.replicas"
	switch minInSyncCount, expected := parseNumber(minInSyncSetting), strconv.Itoa(max(1, actual.Replicas-1)); {
	case minInSyncCount > actual.Replicas:
		addDefect(UnsafeSetting, minInSyncSetting, fmt.Sprintf("which exceeds the replica count of %d, brokers can reject every record", actual.Replicas), expected)
	case minInSyncCount < 2 && actual.Replicas >= topics.DefaultReplicas:
		addDefect(UnsafeSetting, minInSyncSetting, "a record can be acknowledged while only one broker has it", expected)
	case minInSyncCount == actual.Replicas && minInSyncCount > 1:
		addDefect(noAlert, minInSyncSetting, "publishing stops while any replica is down", expected)
	}
	return defects
}
