package main

import (
	"bytes"
	"net/http"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestKafkaCompression_AppliesToEventsAndDeadLetters(t *testing.T) {
	t.Parallel()
	for setting, expected := range map[string]kgo.CompressionCodecType{
		"": kgo.CodecSnappy, "none": kgo.CodecNone, "gzip": kgo.CodecGzip, "lz4": kgo.CodecLz4, "zstd": kgo.CodecZstd,
	} {
		t.Run("codec="+setting, func(t *testing.T) {
			t.Parallel()
			s := apptest.New(t)
			s.Run(app.RoleAPI)
			for range 30 { // a backlog, so that the relay's first batch is large enough to compress
				s.User("ada").Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Navy coat", "type": "coat"}, nil)
			}
			brokers, prefix := s.Config.KafkaBrokers, s.Config.TopicPrefix
			malformed := &kgo.Record{Topic: schemas.WearsTopic.WithPrefix(prefix), Value: bytes.Repeat([]byte("junk"), 2000)}
			testutil.RequireNoError(t, testutil.NewKafkaClient(t, brokers).ProduceSync(t.Context(), malformed).FirstErr())

			startProcess(t, buildEnvironment(s, "OUTFITGURU_KAFKA_COMPRESSION="+setting), "run", "relay", "history")
			for _, topic := range []schemas.Topic{schemas.WardrobeTopic, schemas.DeadLetterTopic("history")} {
				var records []*kgo.Record
				testutil.WaitUntil(t, "a record on "+string(topic), func() bool {
					records = testutil.ReadRecords(t, brokers, topic.WithPrefix(prefix))
					return len(records) > 0
				})
				if actual := kgo.CompressionCodecType(records[0].Attrs.CompressionType()); actual != expected {
					t.Errorf("codec on %s = %d, expected %d", topic, actual, expected)
				}
			}
		})
	}
}

func TestKafkaCompression_AppliesToTheDebeziumConnector(t *testing.T) {
	t.Parallel()
	environment := []string{"OUTFITGURU_DATABASE_URL=postgres://guru@" + reserveAddress(t) + "/guru"}
	expectOutput(t, true, `"producer.override.compression.type": "gzip"`, environment, "debezium", "config", "--kafka-compression=gzip")
}
