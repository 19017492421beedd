package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
)

const (
	checkTopicExists = "topic"
	checkACLs        = "acls"
	grantAdvice      = "Grant the missing operations to the Kafka account"
)

// TopicKind classifies a topic by its content.
type TopicKind int

// The kinds of topic.
const (
	EventTopic TopicKind = iota
	DeadLetterTopic
	// RevocationTopic holds revocations of API keys, which must never expire.
	RevocationTopic
)

// Topic is a topic that the roles require.
type Topic struct {
	Name string
	Kind TopicKind
	// Processor is the writer of a dead-letter topic, and empty for other kinds.
	Processor string
}

// ReportMissing returns the finding for a topic that does not exist. An event topic needs a recovery; setup recreates the others.
func (t Topic) ReportMissing() Finding {
	finding := newFinding(SetupRequired, Kafka, checkTopicExists, "The topic "+t.Name+" is missing", "Run `outfitguru setup`")
	switch t.Kind {
	case EventTopic:
		finding.Alert, finding.Advice = "ProcessorDiverged", "Run `outfitguru recover`"
	case DeadLetterTopic:
		finding.Alert, finding.Processor = "ProcessorHeld", t.Processor
		finding.Advice = "Its processor will stop at the next dead letter. Run `outfitguru setup`"
	}
	return finding
}

// ReportKafkaError returns the finding for a request that Kafka did not respond to.
func ReportKafkaError(err error) Finding {
	summary := "Kafka cannot be read: " + err.Error()
	if errors.Is(err, kerr.SaslAuthenticationFailed) || errors.Is(err, kerr.UnsupportedSaslMechanism) {
		return newFinding(AccessDenied, Kafka, CheckConnection, summary, "Correct --kafka-sasl, --kafka-username and --kafka-password")
	}
	return newFinding(ServiceUnreachable, Kafka, CheckConnection, summary,
		"Check the brokers; writes continue, and their events stay in the outbox. If topics or the cluster were lost, run `outfitguru recover`")
}

func (c *Checker) checkKafka(ctx context.Context) (report Report) {
	client, err := c.Kafka()
	if err == nil {
		err = c.checkTopics(ctx, client, &report)
	}
	if err == nil {
		err = c.checkGroups(ctx, client, &report)
	}
	if err != nil {
		report.addFinding(ReportKafkaError(err))
	}
	return report
}

func (c *Checker) checkTopics(ctx context.Context, client *kgo.Client, report *Report) error {
	var names []string
	for _, topic := range c.Topics {
		names = append(names, topic.Name)
	}
	cluster, err := topics.Describe(ctx, client, names...)
	if err != nil {
		return err
	}
	// Topics that have the same defect share one finding.
	var defects []Finding
	affectedTopics := map[Finding][]string{}
	for _, topic := range c.Topics {
		if errors.Is(cluster.Topics[topic.Name].Err, kerr.UnknownTopicOrPartition) {
			report.addFinding(topic.ReportMissing())
			continue
		}
		for _, defect := range c.findTopicDefects(topic, cluster) {
			if affectedTopics[defect] == nil {
				defects = append(defects, defect)
			}
			affectedTopics[defect] = append(affectedTopics[defect], topic.Name)
		}
	}
	for _, defect := range defects {
		defect.Summary += ": " + strings.Join(affectedTopics[defect], ", ")
		report.addFinding(defect)
	}
	// Later releases, which do not report the cluster's operations here, accept Write on a topic instead.
	if len(findDenied(cluster.Operations, kmsg.ACLOperationIdempotentWrite)) > 0 && cluster.Topics[names[0]].ID.IsZero() {
		report.addFinding(newFinding(AccessDenied, Kafka, checkACLs, "The Kafka account lacks IDEMPOTENT_WRITE on the cluster", grantAdvice))
	}
	return nil
}

func (c *Checker) checkGroups(ctx context.Context, client *kgo.Client, report *Report) error {
	request := kmsg.NewPtrDescribeGroupsRequest()
	request.Groups, request.IncludeAuthorizedOperations = c.Groups, true
	var denied []string
	// Each group is a shard of its own if its coordinator cannot be looked up.
	for _, shard := range client.RequestSharded(ctx, request) {
		if errors.Is(shard.Err, kerr.GroupAuthorizationFailed) {
			denied = append(denied, shard.Req.(*kmsg.DescribeGroupsRequest).Groups...)
			continue
		} else if shard.Err != nil {
			return fmt.Errorf("describe the consumer groups: %w", shard.Err)
		}
		for _, group := range shard.Resp.(*kmsg.DescribeGroupsResponse).Groups {
			lacksRead := len(findDenied(kadm.DecodeACLOperations(group.AuthorizedOperations), kmsg.ACLOperationRead)) > 0
			if lacksRead || group.ErrorCode == kerr.GroupAuthorizationFailed.Code {
				denied = append(denied, group.Group)
			}
		}
	}
	if len(denied) > 0 {
		slices.Sort(denied)
		report.addFinding(newFinding(AccessDenied, Kafka, checkACLs, "The Kafka account lacks READ on the groups "+strings.Join(denied, ", "), grantAdvice))
	}
	return nil
}

// findDenied names the required operations that are not allowed. An empty allowed means that the broker did not
// report them, since the request itself needs Describe, so none is known to be denied.
func findDenied(allowed []kadm.ACLOperation, required ...kadm.ACLOperation) (denied []string) {
	for _, operation := range required {
		if len(allowed) > 0 && !slices.Contains(allowed, operation) {
			denied = append(denied, operation.String())
		}
	}
	return denied
}
