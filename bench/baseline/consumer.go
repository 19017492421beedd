package baseline

import (
	"context"
	"log/slog"
	"time"

	"github.com/IBM/sarama"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas"
)

// RunConsumer runs a processor's handler with a transaction per event. Partitions run in parallel.
func (s Stack) RunConsumer(ctx context.Context, processor processors.Processor, decoder *schemas.Decoder, consumed prometheus.Counter) error {
	router, err := message.NewRouter(message.RouterConfig{}, nopLogger)
	if err != nil {
		return err
	}
	for _, topic := range processor.Topics {
		config := kafka.DefaultSaramaSubscriberConfig()
		config.Version, config.Consumer.Offsets.Initial, config.Consumer.MaxProcessingTime = sarama.V3_6_0_0, sarama.OffsetOldest, time.Second
		topicName := topic.WithPrefix(s.Writer.Prefix)
		// Watermill joins once for each topic, so each topic has its own group, to avoid rebalances.
		subscriber, err := kafka.NewSubscriber(kafka.SubscriberConfig{
			Brokers: s.Brokers, Unmarshaler: kafka.DefaultMarshaler{}, OverwriteSaramaConfig: config,
			ConsumerGroup: topicName + "." + processor.Name, NackResendSleep: 5 * time.Millisecond,
		}, nopLogger)
		if err != nil {
			return err
		}
		router.AddConsumerHandler(topicName, topicName, subscriber, func(m *message.Message) error {
			event, err := decoder.Decode(ctx, m.Payload)
			if err == nil {
				err = s.runTransaction(ctx, func(tx *transaction) error { return s.applyEvent(ctx, tx, processor, topicName, m, event) })
			}
			if err == nil {
				consumed.Inc()
			} else if ctx.Err() == nil {
				slog.Warn("handler failed, retrying", "error", err)
			}
			return err
		})
	}
	return router.Run(ctx)
}

func (s Stack) applyEvent(ctx context.Context, tx *transaction, processor processors.Processor, topic string, m *message.Message, event schemas.Event) error {
	meta := event.Meta()
	partition, _ := kafka.MessagePartitionFromCtx(m.Context())
	offset, _ := kafka.MessagePartitionOffsetFromCtx(m.Context())
	var isFirstDelivery bool
	var generation int64
	tx.Queue(`
		insert into processing.processed_events (consumer, event_id, outcome, topic, partition, "offset")
		values ($1, $2, 'applied', $3, $4, $5) on conflict do nothing`, processor.Name, meta.EventID, topic, partition, offset,
	).Exec(func(tag pgconn.CommandTag) error {
		isFirstDelivery = tag.RowsAffected() == 1
		return nil
	})
	tx.Queue(`
		insert into processing.users as u values ($1, $2)
		on conflict (consumer, user_id) do update set generation = u.generation returning generation`, processor.Name, meta.UserID,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&generation) })
	if err := tx.Flush(ctx); err != nil || !isFirstDelivery || meta.Generation < generation {
		return err
	}

	batch := &processors.Batch{Pipeline: tx}
	err := processor.Handler(ctx, batch, []schemas.Event{event})
	var rows []outbox.Row
	for _, emitted := range batch.Emitted {
		emitted.Meta().CausationID = &meta.EventID
		if err == nil {
			rows, err = s.Writer.Encode(rows, emitted, outbox.Origin{At: time.Now(), CorrelationID: meta.CorrelationID})
		}
	}
	if err != nil {
		return err
	}
	return Append(tx, rows)
}
