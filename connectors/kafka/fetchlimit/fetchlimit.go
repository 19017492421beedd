// Package fetchlimit bounds the decompressed bytes that a Kafka consumer buffers.
//
// franz-go limits a fetch by its compressed size, for each broker, and decompresses the whole response at once. Repetitive
// events compress 20 times with snappy and thousands of times with zstd, so that limit does not bound memory.
package fetchlimit

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kgo"
)

const (
	// MaxBufferedBytes is the hard limit: no record batch is decompressed while this much awaits a poll.
	MaxBufferedBytes = 12 << 20
	// targetBufferedBytes sizes fetches so that they seldom reach the hard limit, after which the client backs off.
	targetBufferedBytes = MaxBufferedBytes / 2
	// A broker returns its first record batch even if that exceeds the fetch size.
	minFetchBytes     = 1 << 10
	initialFetchBytes = 256 << 10
	maxPartitionBytes = 1 << 20
)

// errBufferFull ends a partition's part of a response. The client fetches the remaining record batches again.
var errBufferFull = errors.New("the consumer's buffer of decompressed records is full")

// Limiter limits one client, which must be created with [Limiter.Options] and polled only through [Limiter.Poll].
// The zero value is ready to use.
type Limiter struct {
	// bufferedBytes is the client's buffer at the last poll, plus all that has been decompressed since.
	bufferedBytes atomic.Int64
	// peakRatio is the highest compression ratio since the last poll, rounded up.
	peakRatio atomic.Int64
	// ratio is the estimate that sizes fetches. It rises at once and decays by a quarter at each poll that has records.
	ratio float64
}

// Options returns the client's options.
func (l *Limiter) Options() []kgo.Opt {
	return []kgo.Opt{kgo.FetchMaxBytes(initialFetchBytes), kgo.WithDecompressor(decompressor{l, kgo.DefaultDecompressor()})}
}

// Poll is [kgo.Client.PollRecords]. It may return no records before ctx ends.
func (l *Limiter) Poll(ctx context.Context, client *kgo.Client, maxRecordCount int) kgo.Fetches {
	fetches := client.PollRecords(ctx, maxRecordCount)
	l.bufferedBytes.Store(client.BufferedFetchBytes())
	for _, fetch := range fetches {
		for _, topic := range fetch.Topics {
			for index, partition := range topic.Partitions {
				if errors.Is(partition.Err, errBufferFull) {
					topic.Partitions[index].Err = nil
				}
			}
		}
	}
	if !fetches.Empty() {
		l.resizeFetches(client)
	}
	return fetches
}

// resizeFetches divides targetBufferedBytes among the brokers, since the client buffers one response from each.
func (l *Limiter) resizeFetches(client *kgo.Client) {
	l.ratio = max(1, l.ratio*3/4, float64(l.peakRatio.Swap(0)))
	brokerCount := max(1, len(client.DiscoveredBrokers()))
	fetchBytes := max(minFetchBytes, int32(targetBufferedBytes/l.ratio/float64(brokerCount)))
	client.UpdateFetchMaxBytes(fetchBytes, min(fetchBytes, maxPartitionBytes))
}

type decompressor struct {
	limiter *Limiter
	inner   kgo.Decompressor
}

// Decompress implements [kgo.Decompressor]. Responses from several brokers call it concurrently.
func (d decompressor) Decompress(compressed []byte, codec kgo.CompressionCodecType) ([]byte, error) {
	if d.limiter.bufferedBytes.Load() >= MaxBufferedBytes {
		return nil, errBufferFull
	}
	decompressed, err := d.inner.Decompress(compressed, codec)
	d.limiter.bufferedBytes.Add(int64(len(decompressed)))
	ratio := int64(len(decompressed)/max(1, len(compressed)) + 1)
	if ratio > d.limiter.peakRatio.Load() {
		d.limiter.peakRatio.Store(ratio) // a lost update only makes the estimate less exact
	}
	return decompressed, err
}
