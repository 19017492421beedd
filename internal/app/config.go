package app

import (
	"fmt"
	"time"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/ops/retention"
)

// Config holds every setting. Each is a flag and an environment variable: --topic-prefix is OUTFITGURU_TOPIC_PREFIX.
type Config struct {
	Connections `embed:"" group:"Connections"`
	Topics      `embed:"" group:"Topics"`

	KafkaSecurity    kafka.Security         `embed:"" prefix:"kafka-" group:"Kafka security"`
	RegistrySecurity kafka.RegistrySecurity `embed:"" prefix:"registry-" group:"Registry security"`

	Options `embed:"" group:"Options"`
}

// Connections holds the addresses of the services.
type Connections struct {
	DatabaseURL  string   `type:"secret" placeholder:"URL" help:"Postgres, as postgres://USER:PASSWORD@HOST/DATABASE."`
	KafkaBrokers []string `placeholder:"HOST:PORT" help:"Kafka's seed brokers."`
	RegistryURL  string   `type:"secret" placeholder:"URL" help:"The schema registry."`
}

// Topics holds the settings for naming, creating and publishing to topics.
type Topics struct {
	TopicPrefix     string        `default:"outfitguru" help:"The prefix of topic and group names. It cannot change after the first setup."`
	TopicPartitions int32         `default:"12" help:"Partitions of each new topic."`
	TopicReplicas   int16         `placeholder:"N" help:"Replicas of each new topic: 3 by default, or as many as the cluster has brokers."`
	TopicRetention  time.Duration `default:"720h" help:"How long each new topic keeps records: at least 1h, or -1ms for no limit."`
	Publisher       string        `enum:"relay,debezium" default:"relay" help:"What publishes the outbox: relay, or debezium, whose deliveries the relay role then confirms."`
}

// CheckTopics rejects settings that Kafka would reject, or that would lose events.
func (t Topics) CheckTopics() error {
	switch {
	case t.TopicPartitions < 1 || t.TopicPartitions > 1000:
		return fmt.Errorf("--topic-partitions must be from 1 to 1000, and is %d", t.TopicPartitions)
	case t.TopicReplicas < 0:
		return fmt.Errorf("--topic-replicas must be 1 or more, and is %d", t.TopicReplicas)
	case t.TopicRetention < topics.MinRetention && t.TopicRetention != topics.Forever:
		return fmt.Errorf("--topic-retention must be at least 1h, or -1ms for no limit, and is %s", t.TopicRetention)
	}
	return nil
}

// Options are the settings that do not refer to stored data, and so also apply to a development stack.
type Options struct {
	Access    auth.Config       `embed:""`
	Retention retention.Windows `embed:""`

	KafkaCompression topics.Compression `placeholder:"CODEC" help:"How producers compress batches: none, gzip, snappy (the default), lz4 or zstd."`

	WeatherURL    string `placeholder:"URL" help:"An Open-Meteo server. Without one, no forecast is fetched."`
	WeatherAPIKey string `name:"weather-api-key" type:"secret" placeholder:"KEY" help:"The API key of a paid Open-Meteo server."`
}
