// Package load simulates the clients of a fault run. They retry each write with its idempotency key until the response is
// final, and record those responses.
package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/outfitguru/outfitguru/faults/check"
	"github.com/outfitguru/outfitguru/internal/backoff"
)

const (
	clientCount     = 128
	burstsPerSecond = 3
	maxBurst        = 10_000
	usersPerClient  = 3
	writeTimeout    = 4 * time.Second
	readTimeout     = 7 * time.Second // a read with a consistency token may wait 5 s in the server
	duplicateRate   = 0.02            // of writes, sent to both APIs at once
	apiSwitchRate   = 0.01            // of requests, on which a client switches to the other API without a failure
)

// Load is a set of concurrent clients.
type Load struct {
	// WritesPerSecond is the rate limit.
	WritesPerSecond atomic.Int64
	// Retries counts attempts after the first, Replays the idempotent replays, and Errors the 500s.
	Retries, Replays, Errors atomic.Int64

	apis []string
	key  string
	seed uint64
	http *http.Client

	replyLoss atomic.Pointer[ReplyLoss]

	sequence        atomic.Uint64
	mutex           sync.Mutex
	completedWrites []check.Write
}

// New returns a load that is not running yet.
func New(apis []string, key string, seed uint64) *Load {
	return &Load{
		apis: apis, key: key, seed: seed,
		http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * clientCount}},
	}
}

// Run writes until stop is cancelled, and then waits for the response to each write in flight, unless ctx is cancelled too.
func (l *Load) Run(ctx, stop context.Context) {
	var running sync.WaitGroup
	permits := make(chan struct{}, maxBurst)
	for range clientCount {
		c := l.newClient()
		running.Go(func() {
			var users [usersPerClient]*user
			for range permits {
				u := &users[c.rand.IntN(usersPerClient)]
				if *u == nil || (*u).writesLeft == 0 {
					*u = c.newUser(anyPartition)
				}
				(*u).makeRandomWrite(ctx)
			}
		})
	}
	// Writes come in bursts: evenly spaced ones would each get their own batch, which uses every core at any rate.
	for backoff.Sleep(stop, time.Second/burstsPerSecond) == nil {
		for range min(int(l.WritesPerSecond.Load())/burstsPerSecond, maxBurst) - len(permits) {
			permits <- struct{}{}
		}
	}
	close(permits)
	running.Wait()
}

// Writes returns the completed writes so far.
func (l *Load) Writes() []check.Write {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clip(l.completedWrites)
}

// client makes one request at a time, and stays with one API for as long as it responds.
type client struct {
	*Load
	rand *rand.Rand
	api  int
}

func (l *Load) newClient() *client {
	n := l.sequence.Add(1)
	return &client{l, rand.New(rand.NewPCG(l.seed, n)), int(n) % len(l.apis)}
}

type request struct {
	method, path string
	body         any
	header       http.Header
}

type apiResponse struct {
	status             int
	header             http.Header
	sentAt, receivedAt time.Time
	// ID is that of whatever was created.
	ID string
}

func (r apiResponse) isAcknowledged() bool { return r.status/100 == 2 }

func (r apiResponse) isFinal() bool {
	return r.status != 0 && r.status < http.StatusInternalServerError && r.status != http.StatusTooManyRequests
}

// executeWrite sends a request until its response is final, and records that response.
func (c *client) executeWrite(ctx context.Context, w check.Write, r request) apiResponse {
	w.ID = "w" + strconv.FormatUint(c.sequence.Add(1), 10)
	w.Key = cmp.Or(r.header.Get("Idempotency-Key"), w.ID)
	r.header = http.Header{"X-Correlation-Id": {w.ID}, "Idempotency-Key": {w.Key}, "If-Match": r.header["If-Match"]}
	c.loseReply(ctx, w.User, r)
	var duplicate sync.WaitGroup
	var duplicateResult apiResponse
	if other := c.otherAPI(); c.rand.Float64() < duplicateRate {
		duplicate.Go(func() { duplicateResult = c.sendOnce(ctx, other, w.User, r, writeTimeout) })
	}
	result := c.sendWithRetries(ctx, w.User, r, writeTimeout)
	duplicate.Wait()
	// The two responses can differ only across a rollback, after which the later execution is the valid one.
	if duplicateResult.isAcknowledged() && (!result.isAcknowledged() || duplicateResult.receivedAt.After(result.receivedAt)) {
		result = duplicateResult
	}
	w.Replayed = result.header.Get("Idempotent-Replayed") != ""
	if w.Replayed {
		c.Replays.Add(1)
	}
	w.Status, w.EventID, w.CreatedID = result.status, result.header.Get("Event-Id"), result.ID
	w.SentAt, w.RespondedAt = result.sentAt, result.receivedAt
	w.Version, _ = strconv.ParseInt(strings.Trim(result.header.Get("ETag"), `"`), 10, 64) // some replies have none
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.completedWrites = append(c.completedWrites, w)
	return result
}

func (c *client) otherAPI() int { return (c.api + 1) % len(c.apis) }

func (c *client) sendWithRetries(ctx context.Context, user string, r request, timeout time.Duration) apiResponse {
	if c.rand.Float64() < apiSwitchRate {
		c.api = c.otherAPI()
	}
	for retryDelay := (backoff.Backoff{Min: 20 * time.Millisecond, Max: 500 * time.Millisecond}); ; c.api = c.otherAPI() {
		if result := c.sendOnce(ctx, c.api, user, r, timeout); result.isFinal() || retryDelay.Wait(ctx) != nil {
			return result
		}
		c.Retries.Add(1)
	}
}

// sendOnce returns an empty reply unless a complete one arrived.
func (l *Load) sendOnce(ctx context.Context, api int, user string, r request, timeout time.Duration) apiResponse {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var body []byte
	if r.body != nil {
		body, _ = json.Marshal(r.body) // maps of strings and numbers cannot fail
	}
	httpRequest, err := http.NewRequestWithContext(ctx, r.method, l.apis[api]+"/v1/users/"+user+r.path, bytes.NewReader(body))
	if err != nil {
		return apiResponse{}
	}
	httpRequest.Header = r.header.Clone()
	httpRequest.Header.Set("Authorization", "Bearer "+l.key)
	httpRequest.Header.Set("Content-Type", "application/json")
	sentAt := time.Now()
	response, err := l.http.Do(httpRequest)
	if err != nil {
		return apiResponse{}
	}
	defer response.Body.Close()
	result := apiResponse{status: response.StatusCode, header: response.Header, sentAt: sentAt, receivedAt: time.Now()}
	body, err = io.ReadAll(response.Body)
	if err != nil || result.status == http.StatusCreated && json.Unmarshal(body, &result) != nil {
		return apiResponse{}
	}
	if result.status == http.StatusInternalServerError {
		l.Errors.Add(1)
	}
	return result
}
