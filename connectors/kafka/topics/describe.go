package topics

import (
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/outfitguru/outfitguru/schemas"
)

// Cluster is what the brokers report of some topics.
type Cluster struct {
	// BrokerCount includes stopped brokers that hold a replica of one of the topics.
	BrokerCount int
	// Operations are those that the account may perform on the cluster. Only Kafka 2.3 to 2.7 report them.
	Operations []kadm.ACLOperation
	Topics     map[string]Description
}

// Description is one topic's metadata and settings.
type Description struct {
	// Err is set if the topic is missing or the account may not describe it.
	Err                  error
	ID                   schemas.ID
	Partitions, Replicas int
	// Operations are those that the account may perform on the topic. It is empty if the broker does not report them.
	Operations []kadm.ACLOperation
	// Configs holds the settings in effect, unless ConfigsErr is set. A hosted cluster may omit some.
	Configs    map[string]string
	ConfigsErr error
}

// Describe reads the topics' metadata and settings in two requests, bypassing the client's cache.
func Describe(ctx context.Context, client *kgo.Client, names ...string) (Cluster, error) {
	request := kmsg.NewPtrMetadataRequest()
	request.IncludeTopicAuthorizedOperations, request.IncludeClusterAuthorizedOperations = true, true
	metadata, err := fetchMetadata(ctx, client, request, names)
	if err != nil {
		return Cluster{}, err
	}
	cluster := Cluster{countBrokers(metadata), kadm.DecodeACLOperations(metadata.AuthorizedOperations), map[string]Description{}}
	configsRequest := kmsg.NewPtrDescribeConfigsRequest() // kadm would drop every topic after one that is denied
	for _, topic := range metadata.Topics {
		description := Description{Err: kerr.ErrorForCode(topic.ErrorCode), ID: topic.TopicID, Partitions: len(topic.Partitions), Configs: map[string]string{}}
		if description.Err == nil {
			description.Operations = kadm.DecodeACLOperations(topic.AuthorizedOperations)
			configsRequest.Resources = append(configsRequest.Resources,
				kmsg.DescribeConfigsRequestResource{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: *topic.Topic})
		}
		for _, partition := range topic.Partitions {
			description.Replicas = max(description.Replicas, len(partition.Replicas))
		}
		cluster.Topics[*topic.Topic] = description
	}
	if len(configsRequest.Resources) == 0 {
		return cluster, nil
	}
	configs, err := configsRequest.RequestWith(ctx, client)
	if err != nil {
		return Cluster{}, fmt.Errorf("read the topics' settings: %w", err)
	}
	for _, resource := range configs.Resources {
		description := cluster.Topics[resource.ResourceName]
		description.ConfigsErr = kerr.ErrorForCode(resource.ErrorCode)
		for _, config := range resource.Configs {
			if config.Value != nil {
				description.Configs[config.Name] = *config.Value
			}
		}
		cluster.Topics[resource.ResourceName] = description
	}
	return cluster, nil
}
