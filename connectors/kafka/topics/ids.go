package topics

import "github.com/outfitguru/outfitguru/schemas"

// IDsDiffer reports whether two topic ids are known to belong to different topics.
// A zero id is unknown: brokers older than Kafka 2.8 report it for every topic, and start to report real ids when upgraded.
func IDsDiffer(a, b schemas.ID) bool {
	return !a.IsZero() && !b.IsZero() && a != b
}
