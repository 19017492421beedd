package topics

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"
)

// minCompressedBytes is the size below which a batch shrinks little, and costs the broker as much to decompress as a large one.
const minCompressedBytes = 4 << 10

var codecs = map[string]kgo.CompressionCodec{
	"none":   kgo.NoCompression(),
	"gzip":   kgo.GzipCompression(),
	"snappy": kgo.SnappyCompression(),
	"lz4":    kgo.Lz4Compression(),
	"zstd":   kgo.ZstdCompression(),
}

// Compression is the codec with which producers compress batches. The zero value is unset, which means snappy.
type Compression struct{ name string }

// ParseCompression accepts the values of Kafka's compression.type, and "" for the default.
func ParseCompression(name string) (Compression, error) {
	if _, known := codecs[name]; !known && name != "" {
		return Compression{}, fmt.Errorf("unknown Kafka compression codec %q: expected none, gzip, snappy, lz4 or zstd", name)
	}
	return Compression{name}, nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Compression) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCompression(string(text))
	return err
}

// String returns the codec's name, or "" if it is unset.
func (c Compression) String() string { return c.name }

// Option makes a client compress each batch of at least 4 KiB with the codec.
func (c Compression) Option() kgo.Opt {
	compressor, _ := kgo.DefaultCompressor(codecs[cmp.Or(c.name, "snappy")]) // It fails only for an unknown codec.
	if compressor == nil {
		return kgo.ProducerBatchCompression(kgo.NoCompression())
	}
	return kgo.WithCompressor(thresholdCompressor{compressor})
}

// thresholdCompressor leaves batches under minCompressedBytes uncompressed.
type thresholdCompressor struct{ kgo.Compressor }

func (c thresholdCompressor) Compress(dst *bytes.Buffer, src []byte, flags ...kgo.CompressFlag) ([]byte, kgo.CompressionCodecType) {
	if len(src) < minCompressedBytes {
		return src, kgo.CodecNone
	}
	return c.Compressor.Compress(dst, src, flags...)
}
