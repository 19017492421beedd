package revocation

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	// revocationPartition is the only one that is written or read, however many the topic has.
	revocationPartition = 0
	maxKeyIDLength      = 100
)

var errTopicMissing = errors.New("the topic does not exist: run `outfitguru setup`")

// TopicName returns the name of the revocation topic for a topic prefix.
func TopicName(prefix string) string { return prefix + ".revocations" }

// recordValue is a record's value, as JSON.
type recordValue struct {
	KeyID     string    `json:"keyId"`
	RevokedAt time.Time `json:"revokedAt"`
}

// topicVersion changes when the topic is appended to, truncated or recreated.
type topicVersion struct {
	id                     schemas.ID
	startOffset, endOffset int64
}

// topicClient reads and writes the topic. Each read or write has its own Kafka client, since both are rare
// and a client does not follow a topic that is recreated.
type topicClient struct {
	name           string
	newKafkaClient func(...kgo.Opt) (*kgo.Client, error)

	admin         *kgo.Client // nil before the first use, and after an error
	cached        auth.Revocations
	cachedVersion topicVersion
}

// Close releases the connections. The next read opens new ones.
func (c *topicClient) Close() {
	if c.admin != nil {
		c.admin.Close()
		c.admin = nil
	}
}

// readRevocations returns the topic's whole content. It fetches records only if the topic's version has changed.
// On an error it returns those that it has read.
func (c *topicClient) readRevocations(ctx context.Context) (auth.Revocations, error) {
	ctx, cancel := context.WithTimeout(ctx, kafkaTimeout)
	defer cancel()
	version, err := c.fetchVersion(ctx)
	// A new topic's partition briefly has no leader.
	for retryBackoff := (backoff.Backoff{Min: 50 * time.Millisecond, Max: time.Second}); kerr.IsRetriable(err) && retryBackoff.Wait(ctx) == nil; {
		c.Close()
		version, err = c.fetchVersion(ctx)
	}
	if err != nil {
		c.Close()
		c.cachedVersion = topicVersion{}
		return nil, err
	}
	if version != c.cachedVersion {
		revocations, err := c.fetchRevocations(ctx, version)
		if err != nil {
			return revocations, err
		}
		c.cached, c.cachedVersion = revocations, version
	}
	return c.cached, nil
}

func (c *topicClient) fetchVersion(ctx context.Context) (version topicVersion, err error) {
	if c.admin == nil {
		c.admin, err = c.newKafkaClient()
		if err != nil {
			return version, err
		}
	}
	topicIDs, err := topics.FetchIDs(ctx, c.admin, c.name)
	if err != nil {
		return version, err
	}
	id, exists := topicIDs[c.name]
	if !exists {
		return version, errTopicMissing
	}
	starts, startsErr := kadm.NewClient(c.admin).ListStartOffsets(ctx, c.name)
	ends, endsErr := kadm.NewClient(c.admin).ListEndOffsets(ctx, c.name)
	version = topicVersion{id: id, startOffset: starts[c.name][revocationPartition].Offset, endOffset: ends[c.name][revocationPartition].Offset}
	return version, errors.Join(startsErr, endsErr, starts.Error(), ends.Error())
}

func (c *topicClient) fetchRevocations(ctx context.Context, version topicVersion) (auth.Revocations, error) {
	revocations := auth.Revocations{}
	if version.startOffset >= version.endOffset {
		return revocations, nil
	}
	// A transaction marker may hold the last offset.
	consumer, err := c.newKafkaClient(kgo.KeepControlRecords(), kgo.FetchMaxWait(100*time.Millisecond),
		kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{c.name: {revocationPartition: kgo.NewOffset().AtStart()}}))
	if err != nil {
		return nil, err
	}
	defer consumer.Close()
	for nextOffset := version.startOffset; nextOffset < version.endOffset && err == nil; {
		fetches := consumer.PollFetches(ctx)
		for record := range fetches.RecordsAll() {
			nextOffset = record.Offset + 1
			var value recordValue
			// Another producer's record is skipped, so that it cannot block the valid ones.
			if json.Unmarshal(record.Value, &value) == nil && text.CheckRequired("keyId", value.KeyID, maxKeyIDLength) == nil && !value.RevokedAt.IsZero() {
				revocations[value.KeyID] = value.RevokedAt
			}
		}
		err = fetches.Err()
	}
	return revocations, err
}

// publishRevocations returns once every in-sync replica has the revocations.
func (c *topicClient) publishRevocations(ctx context.Context, revocations auth.Revocations) error {
	if len(revocations) == 0 {
		return nil
	}
	var records []*kgo.Record
	for id, revokedAt := range revocations {
		value, err := json.Marshal(recordValue{KeyID: id, RevokedAt: revokedAt.UTC()})
		if err != nil {
			return err
		}
		records = append(records, &kgo.Record{Topic: c.name, Partition: revocationPartition, Key: []byte(id), Value: value})
	}
	// Duplicates are harmless, and not every broker supports the default compression.
	producer, err := c.newKafkaClient(kgo.DisableIdempotentWrite(), kgo.ProducerBatchCompression(kgo.NoCompression()), kgo.RecordPartitioner(kgo.ManualPartitioner()))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, kafkaTimeout)
	defer cancel()
	// A request in flight ignores ctx, so only closing the client bounds the wait.
	result := make(chan error, 1)
	go func() { result <- producer.ProduceSync(ctx, records...).FirstErr() }()
	select {
	case err = <-result:
		producer.Close()
		return err
	case <-ctx.Done():
		producer.Close()
		return <-result
	}
}
