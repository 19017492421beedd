package kafka

import "github.com/twmb/franz-go/pkg/kgo"

// keyPartitioner is shared because it is costly to construct, and keeps no state for records that have a key.
var keyPartitioner = kgo.StickyKeyPartitioner(nil).ForTopic("")

// ComputePartition returns the partition of a record key: the murmur2 hash that the relay and Debezium both use.
func ComputePartition(key string, partitionCount int) int32 {
	return int32(keyPartitioner.Partition(&kgo.Record{Key: []byte(key)}, partitionCount))
}
