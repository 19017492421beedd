package processors

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// DeadLetterQueue administers a processor's dead letters. Each is a row in Postgres, with a copy on the dead-letter topic.
type DeadLetterQueue struct{ *instance }

// deadLetterProducerOptions are required of the client that is passed to copyWithClient.
var deadLetterProducerOptions = []kgo.Opt{
	kgo.ProducerBatchMaxBytes(topics.DeadLetterBatchBytes),
	kgo.RecordDeliveryTimeout(kafkaTimeout),
	kgo.AllowIdempotentProduceCancellation(),
}

// Discard deletes dead letters, so that no later delivery applies their events. It returns how many of ids existed.
func (q *DeadLetterQueue) Discard(ctx context.Context, ids []schemas.ID) (discardedCount int, err error) {
	return store.DiscardDeadLetters(ctx, q.config.DB, q.processor.Name, ids)
}

// CopyToTopic produces the dead letters that are not yet on the dead-letter topic. Group members do so for their own;
// a caller of [Applier.Apply] does so if [OutcomeCounts.Dead] is positive.
func (q *DeadLetterQueue) CopyToTopic(ctx context.Context) error {
	client, err := q.newKafkaClient(deadLetterProducerOptions...)
	if err != nil {
		return err
	}
	defer client.Close()
	return q.copyWithClient(ctx, client)
}

// copyWithClient holds one page of about maxBatchBytes in memory at a time.
func (q *DeadLetterQueue) copyWithClient(ctx context.Context, client *kgo.Client) error {
	for {
		letters, err := store.ListUncopiedDeadLetters(ctx, q.config.DB, q.processor.Name, maxBatchBytes)
		if err != nil || len(letters) == 0 {
			return err
		}
		for _, letter := range letters {
			if err := q.produceCopy(ctx, client, letter); err != nil {
				return fmt.Errorf("copy a dead letter to %s, which `outfitguru setup` creates: %w", q.deadLetterTopic, err)
			}
			q.logger.Warn("dead letter", "id", letter.ID, "topic", letter.Record.Topic, "partition", letter.Record.Partition, "offset", letter.Record.Offset)
		}
		if err := store.MarkDeadLettersCopied(ctx, q.config.DB, q.processor.Name, letters); err != nil {
			return err
		}
	}
}

func (q *DeadLetterQueue) produceCopy(ctx context.Context, client *kgo.Client, letter store.DeadLetter) error {
	source := letter.Record
	originHeaders := []kgo.RecordHeader{
		{Key: "dlq.id", Value: []byte(letter.ID.String())},
		{Key: "dlq.topic", Value: []byte(source.Topic)},
		{Key: "dlq.partition", Value: strconv.AppendInt(nil, int64(source.Partition), 10)},
		{Key: "dlq.offset", Value: strconv.AppendInt(nil, source.Offset, 10)},
		{Key: "dlq.error", Value: []byte(letter.Error)},
		{Key: "dlq.attempts", Value: strconv.AppendInt(nil, int64(letter.Attempts), 10)},
	}
	fullCopy := &kgo.Record{Topic: q.deadLetterTopic, Key: source.Key, Value: source.Value, Headers: append(source.Headers, originHeaders...)}
	err := client.ProduceSync(ctx, fullCopy).FirstErr()
	if !errors.Is(err, kerr.MessageTooLarge) {
		return err
	}
	// Postgres has the record, and its size must not block the partition.
	placeholder := &kgo.Record{Topic: q.deadLetterTopic, Headers: append(originHeaders, kgo.RecordHeader{Key: "dlq.omitted", Value: []byte("too large")})}
	if schemas.IsValidUserID(string(source.Key)) {
		placeholder.Key = source.Key // so that its error is redacted once the user is erased
	}
	return client.ProduceSync(ctx, placeholder).FirstErr()
}

func (q *DeadLetterQueue) ensureTopic(ctx context.Context) error {
	client, err := q.newKafkaClient()
	if err != nil {
		return err
	}
	defer client.Close()
	_, err = topics.Ensure(ctx, client, topics.Spec{Partitions: 1, BatchBytes: topics.DeadLetterBatchBytes}, q.deadLetterTopic)
	return err
}
