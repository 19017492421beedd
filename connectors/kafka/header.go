package kafka

import "github.com/twmb/franz-go/pkg/kgo"

// GetHeader returns the value of the first header with key, or "".
func GetHeader(record *kgo.Record, key string) string {
	for _, header := range record.Headers {
		if header.Key == key {
			return string(header.Value)
		}
	}
	return ""
}
