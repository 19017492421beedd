package baseline

import (
	"context"
	"errors"
	"time"

	"github.com/IBM/sarama"
	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill-sql/v4/pkg/sql"
	"github.com/ThreeDotsLabs/watermill/components/forwarder"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers/outbox"
)

const outboxTopic = "outbox"

// OutboxTable is where Watermill keeps its outbox.
const OutboxTable = "watermill_" + outboxTopic

var (
	schema    = sql.DefaultPostgreSQLSchema{SubscribeBatchSize: 5000, GeneratePayloadType: func(string) string { return "BYTEA" }}
	nopLogger = watermill.NopLogger{}
)

// pipelineExecutor lets Watermill's publisher write in a pipeline.
type pipelineExecutor struct{ postgres.Pipeline }

func (e pipelineExecutor) ExecContext(_ context.Context, query string, args ...any) (sql.Result, error) {
	e.Queue(query, args...)
	return sql.PgxResult{}, nil
}

func (pipelineExecutor) QueryContext(context.Context, string, ...any) (sql.Rows, error) {
	return nil, errors.ErrUnsupported
}

// Append adds rows to Watermill's outbox, in one statement for each sequence of rows with the same topic.
func Append(db postgres.Pipeline, rows []outbox.Row) error {
	table, err := sql.NewPublisher(pipelineExecutor{db}, sql.PublisherConfig{SchemaAdapter: schema}, nopLogger)
	if err != nil {
		return err
	}
	publisher := forwarder.NewPublisher(table, forwarder.PublisherConfig{ForwarderTopic: outboxTopic})
	var messages []*message.Message
	for i, row := range rows {
		m := message.NewMessage(row.EventID.String(), row.Value)
		m.Metadata = message.Metadata{"key": row.UserID, "type": row.Type, "traceparent": row.Traceparent, "idempotency": row.Idempotency}
		messages = append(messages, m)
		if i+1 == len(rows) || rows[i+1].Topic != row.Topic {
			err, messages = errors.Join(err, publisher.Publish(row.Topic, messages...)), nil
		}
	}
	return err
}

func newOutboxReader(pool *pgxpool.Pool) (*sql.Subscriber, error) {
	return sql.NewSubscriber(sql.BeginnerFromPgx(pool), sql.SubscriberConfig{
		SchemaAdapter: schema, OffsetsAdapter: sql.DefaultPostgreSQLOffsetsAdapter{}, PollInterval: 10 * time.Millisecond,
	}, nopLogger)
}

// CreateOutbox creates Watermill's tables.
func CreateOutbox(pool *pgxpool.Pool) error {
	reader, err := newOutboxReader(pool)
	if err != nil {
		return err
	}
	return reader.SubscribeInitialize(outboxTopic)
}

// RunForwarder runs Watermill's forwarder, with the same producer guarantees as the relay.
func (s Stack) RunForwarder(ctx context.Context) error {
	reader, err := newOutboxReader(s.Pool)
	if err != nil {
		return err
	}
	config := kafka.DefaultSaramaSyncPublisherConfig()
	config.Version, config.Producer.RequiredAcks = sarama.V3_6_0_0, sarama.WaitForAll
	config.Producer.Idempotent, config.Net.MaxOpenRequests = true, 1
	publisher, err := kafka.NewPublisher(kafka.PublisherConfig{
		Brokers: s.Brokers, OverwriteSaramaConfig: config,
		Marshaler: kafka.NewWithPartitioningMarshaler(func(_ string, m *message.Message) (string, error) { return m.Metadata["key"], nil }),
	}, nopLogger)
	if err != nil {
		return err
	}
	relay, err := forwarder.NewForwarder(reader, publisher, nopLogger, forwarder.Config{ForwarderTopic: outboxTopic})
	if err != nil {
		return err
	}
	return relay.Run(ctx)
}
