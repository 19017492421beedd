package fetchlimit_test

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/connectors/kafka/fetchlimit"
	"github.com/outfitguru/outfitguru/connectors/kafka/topics"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestMain(m *testing.M) { testutil.Main(m) }

func TestLimiter_BoundsCompressibleBacklogAndSkipsNoRecord(t *testing.T) {
	t.Parallel()
	const recordCount, recordBytes, partitionCount = 1200, 100 << 10, 12
	brokers, topic := testutil.GetKafkaCluster(t)
	producer := testutil.NewKafkaClient(t, brokers, kgo.ProducerBatchCompression(kgo.ZstdCompression()), kgo.RecordPartitioner(kgo.ManualPartitioner()))
	_, err := topics.Ensure(t.Context(), producer, topics.Spec{Partitions: partitionCount}, topic)
	testutil.RequireNoError(t, err)
	value := make([]byte, recordBytes)
	var records []*kgo.Record
	for index := range recordCount {
		records = append(records, &kgo.Record{Topic: topic, Partition: int32(index % partitionCount), Value: value})
	}
	testutil.RequireNoError(t, producer.ProduceSync(t.Context(), records...).FirstErr())

	var limiter fetchlimit.Limiter
	consumer := testutil.NewKafkaClient(t, brokers, append(limiter.Options(), kgo.ConsumeTopics(topic))...)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var nextOffsets [partitionCount]int64
	for readCount := 0; readCount < recordCount; {
		fetches := limiter.Poll(ctx, consumer, math.MaxInt)
		testutil.RequireNoError(t, fetches.Err())
		// Each of up to three brokers may overshoot by one record batch.
		if polledBytes := fetches.NumRecords() * recordBytes; polledBytes > 2*fetchlimit.MaxBufferedBytes+3*topics.EventBatchBytes {
			t.Fatalf("one poll returned %d bytes; MaxBufferedBytes is %d", polledBytes, fetchlimit.MaxBufferedBytes)
		}
		for record := range fetches.RecordsAll() {
			if expected := nextOffsets[record.Partition]; record.Offset != expected {
				t.Fatalf("partition %d returned offset %d, expected %d", record.Partition, record.Offset, expected)
			}
			nextOffsets[record.Partition]++
			readCount++
		}
	}
}
