package main

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	victimPrefix    = "victim-"
	victimUserCount = 50
	// victimInterval gives 100 reads and 100 writes a second.
	victimInterval = 5 * time.Millisecond
	victimTimeout  = 15 * time.Second
)

// victim is the caller with ordinary requests. Each of its users has one item.
type victim struct {
	api     client.Client
	itemIDs []schemas.ID
}

type measurement struct {
	reads, writes              workload.Durations
	victimErrors               *outcomeCounts
	heavyResponses, peakMemory string
}

func (v *victim) seedData(ctx context.Context) error {
	for i := range victimUserCount {
		id := schemas.NewID()
		v.itemIDs = append(v.itemIDs, id)
		user := client.User{Client: v.api, ID: fmt.Sprint(victimPrefix, i)}
		if _, err := callUser(ctx, user, "/wardrobe/items", fields{"id": id, "name": "Shirt", "type": "shirt"}); err != nil {
			return err
		}
	}
	return nil
}

// sendRequests is an open loop: a request starts on schedule whether or not earlier ones have returned, so a pause
// counts against every request that it delays. One export a second counts only towards the errors.
func (v *victim) sendRequests(ctx context.Context, duration time.Duration) measurement {
	pairCount := int(duration / victimInterval / 2)
	m := measurement{reads: make(workload.Durations, pairCount), writes: make(workload.Durations, pairCount), victimErrors: &outcomeCounts{}}
	var requests sync.WaitGroup
	defer requests.Wait()
	scheduledAt := time.Now()
	startRequest := func(latency *time.Duration, method, path string, body []byte) {
		startedAt := scheduledAt
		time.Sleep(time.Until(startedAt))
		requests.Go(func() {
			ctx, cancel := context.WithTimeout(ctx, victimTimeout)
			defer cancel()
			status, err := sendRequest(ctx, v.api, method, path, body, nil)
			*latency = time.Since(startedAt)
			if err != nil || status != http.StatusOK {
				m.victimErrors.addOutcome(describeOutcome(status, err))
			}
		})
	}
	for i := 0; i < pairCount && ctx.Err() == nil; i++ {
		userPath := fmt.Sprint("/v1/users/", victimPrefix, i%victimUserCount)
		startRequest(&m.reads[i], http.MethodGet, userPath+"/wardrobe/items", nil)
		scheduledAt = scheduledAt.Add(victimInterval)
		startRequest(&m.writes[i], http.MethodPatch, fmt.Sprint(userPath, "/wardrobe/items/", v.itemIDs[i%victimUserCount]),
			fmt.Appendf(nil, `{"name": "Shirt %s"}`, schemas.NewID()))
		if i%100 == 99 {
			startRequest(new(time.Duration), http.MethodGet, userPath+"/export", nil)
		}
		scheduledAt = scheduledAt.Add(victimInterval)
	}
	return m
}
