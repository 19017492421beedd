package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/schemas"
)

type fields = map[string]any

// httpClient keeps every connection, so that reconnecting is not measured.
var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1024}}

// sendRequest makes one attempt and discards the response's body, which keeps the benchmark's own CPU use low.
func sendRequest(ctx context.Context, api client.Client, method, path string, body []byte, header http.Header) (status int, err error) {
	request, err := http.NewRequestWithContext(ctx, method, api.URL+path, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header = http.Header{
		"Authorization": {"Bearer " + api.Key}, "Content-Type": {"application/json"}, "Idempotency-Key": {schemas.NewID().String()},
	}
	maps.Copy(request.Header, header)
	response, err := httpClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return response.StatusCode, err
}

// callUser posts body, with retries, and returns the write's consistency token.
func callUser(ctx context.Context, user client.User, path string, body fields) (token string, err error) {
	reply, err := user.Call(ctx, http.MethodPost, path, body, nil)
	return reply.Header.Get("Consistency-Token"), cmp.Or(err, reply.Decode(nil))
}

// outcomeCounts counts requests by HTTP status.
type outcomeCounts struct {
	mutex  sync.Mutex
	counts map[string]int
}

func (o *outcomeCounts) addOutcome(outcome string) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.counts == nil {
		o.counts = map[string]int{}
	}
	o.counts[outcome]++
}

func describeOutcome(status int, err error) string {
	if err != nil {
		return "error"
	}
	return strconv.Itoa(status)
}

func (o *outcomeCounts) String() string {
	var parts []string
	for _, outcome := range slices.Sorted(maps.Keys(o.counts)) {
		parts = append(parts, fmt.Sprintf("%d × %s", o.counts[outcome], outcome))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}
