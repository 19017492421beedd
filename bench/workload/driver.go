package workload

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Driver sends requests over raw TCP connections, to minimise its CPU use on the machine that it measures.
type Driver struct {
	Address, APIKey string
	Clients         int
	// Rate, if set, spaces requests evenly at that many per second.
	Rate int
	// OnResponse, if set, is called with each successful response.
	OnResponse func(*http.Response)
}

// Result is the timing of one Run.
type Result struct {
	Elapsed   time.Duration
	Latencies Durations
}

// PerSecond is the rate of requests.
func (r Result) PerSecond() float64 { return float64(len(r.Latencies)) / r.Elapsed.Seconds() }

// Durations is a sample of latencies.
type Durations []time.Duration

// Millis returns a quantile, in milliseconds.
func (d Durations) Millis(quantile float64) float64 {
	return slices.Sorted(slices.Values(d))[int(quantile*float64(len(d)-1))].Seconds() * 1000
}

// Run sends every request, and stops at the first failure.
func (d Driver) Run(ctx context.Context, requests []Request) (Result, error) {
	encoded, done, predecessors := make([][]byte, len(requests)), make([]chan struct{}, len(requests)), make([]chan struct{}, len(requests))
	lastByUser := map[string]chan struct{}{}
	for i, r := range requests {
		encoded[i] = fmt.Appendf(nil,
			"%s /v1/users/%s%s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nIdempotency-Key: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
			r.Method, r.UserID, r.Path, d.Address, d.APIKey, r.Key, len(r.Body), r.Body)
		done[i] = make(chan struct{})
		if !r.Overlaps {
			predecessors[i], lastByUser[r.UserID] = lastByUser[r.UserID], done[i]
		}
	}

	result := Result{Latencies: make(Durations, len(requests))}
	var nextIndex atomic.Int64
	started := time.Now()
	clients, ctx := errgroup.WithContext(ctx)
	for range d.Clients {
		clients.Go(func() error {
			conn, err := net.Dial("tcp", d.Address)
			if err != nil {
				return err
			}
			defer conn.Close()
			reader := bufio.NewReader(conn)
			for err == nil {
				i := int(nextIndex.Add(1) - 1)
				if i >= len(requests) {
					break
				}
				if predecessors[i] != nil {
					<-predecessors[i]
				}
				if d.Rate > 0 {
					time.Sleep(time.Until(started.Add(time.Duration(i) * time.Second / time.Duration(d.Rate))))
				}
				sent := time.Now()
				err = ctx.Err()
				if err == nil {
					err = d.roundTrip(conn, reader, encoded[i])
				}
				result.Latencies[i] = time.Since(sent)
				close(done[i])
			}
			return err
		})
	}
	err := clients.Wait()
	result.Elapsed = time.Since(started)
	return result, err
}

func (d Driver) roundTrip(conn net.Conn, reader *bufio.Reader, request []byte) error {
	if _, err := conn.Write(request); err != nil {
		return err
	}
	response, err := http.ReadResponse(reader, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		body, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%.80s: %s", request, body)
	}
	if d.OnResponse != nil {
		d.OnResponse(response)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}
