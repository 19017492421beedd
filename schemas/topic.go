package schemas

// DefaultPrefix starts the names of topics and consumer groups unless another prefix is set.
const DefaultPrefix = "outfitguru"

// Topic is the name of a topic without its prefix.
type Topic string

// DeadLetterTopic returns the topic to which a processor copies the records that it cannot apply.
func DeadLetterTopic(processor string) Topic { return Topic("dlq." + processor) }

// WithPrefix returns the topic's name in Kafka.
func (t Topic) WithPrefix(prefix string) string { return prefix + "." + string(t) }
