package topics

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// firstHedgeDelay is how long a metadata request may go unanswered before another is sent. The delay doubles each time.
const firstHedgeDelay = 100 * time.Millisecond

// requestHedged returns the first result of several copies of request. The client sends each copy to its next broker,
// so one unresponsive broker costs a hedge delay and not the client's 10 s request timeout.
func requestHedged(ctx context.Context, client *kgo.Client, request kmsg.MetadataRequest) (*kmsg.MetadataResponse, error) {
	type result struct {
		response *kmsg.MetadataResponse
		err      error
	}
	first := make(chan result, 1)
	var attempts sync.WaitGroup
	defer attempts.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for delay := firstHedgeDelay; ; delay *= 2 {
		attempts.Go(func() {
			response, err := new(request).RequestWith(ctx, client) // a copy, since the client sets its version
			select {
			case first <- result{response, err}:
			default:
			}
		})
		select {
		case r := <-first:
			return r.response, r.err
		case <-time.After(delay):
		}
	}
}

// CountPartitions returns the number of partitions of each named topic, or an error if one cannot be described.
func CountPartitions(ctx context.Context, client *kgo.Client, names ...string) (map[string]int, error) {
	response, err := fetchMetadata(ctx, client, kmsg.NewPtrMetadataRequest(), names)
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for _, topic := range response.Topics {
		if err := kerr.ErrorForCode(topic.ErrorCode); err != nil {
			return nil, fmt.Errorf("describe the topic %s: %w", *topic.Topic, err)
		}
		counts[*topic.Topic] = len(topic.Partitions)
	}
	return counts, nil
}
