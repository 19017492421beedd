package api_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/admission"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers"
)

// direct is the API without sockets, so that a test can afford thousands of callers. No processor runs.
type direct struct {
	*apptest.Stack
	t      testing.TB
	router chi.Router
	key    string
}

func newDirect(t testing.TB) direct {
	s := apptest.New(t)
	writer, err := s.OpenOutbox(t.Context())
	testutil.RequireNoError(t, err)
	writes := producers.Start(s.Pool, writer, time.Now)
	t.Cleanup(writes.Stop)
	d := direct{s, t, chi.NewRouter(), s.API.Key}
	api.Mount(d.router, s.APIConfig(writes))
	return d
}

// withNewKey returns a client of the same API that is another caller.
func (d direct) withNewKey() direct {
	var err error
	_, d.key, err = d.Keys.Create(d.t.Context(), "other", auth.Scopes, "")
	testutil.RequireNoError(d.t, err)
	return d
}

func (d direct) newRequest(method, path, idempotencyKey string, body io.Reader) *http.Request {
	if !strings.HasPrefix(path, "/") {
		path = "/v1/users/" + path
	}
	request := httptest.NewRequestWithContext(context.Background(), method, path, body)
	request.Header = http.Header{"Authorization": {"Bearer " + d.key}, "Idempotency-Key": {idempotencyKey}}
	return request
}

func (d direct) serve(w http.ResponseWriter, method, path, idempotencyKey string, body io.Reader) {
	d.router.ServeHTTP(w, d.newRequest(method, path, idempotencyKey, body))
}

func (d direct) sendRequest(request *http.Request) client.Response {
	w := httptest.NewRecorder()
	d.router.ServeHTTP(w, request)
	return client.Response{Status: w.Code, Header: w.Header(), Body: w.Body.Bytes()}
}

func (d direct) send(method, path, idempotencyKey, body string) client.Response {
	return d.sendRequest(d.newRequest(method, path, idempotencyKey, strings.NewReader(body)))
}

// slowClient reports its response's status, and does not read a successful response's body until resume is closed.
type slowClient struct {
	*httptest.ResponseRecorder
	statuses chan<- int
	resume   <-chan struct{}
	once     *sync.Once
}

func (c slowClient) Write(data []byte) (int, error) {
	c.once.Do(func() { c.statuses <- c.Code })
	if c.Code < http.StatusBadRequest {
		<-c.resume
	}
	return len(data), nil
}

// sendUnread sends requests whose responses stay unread until the test ends, and counts them by status.
func (d direct) sendUnread(requestCount int, newRequest func(index int) *http.Request) map[int]int {
	var running sync.WaitGroup
	statuses, resume := make(chan int), make(chan struct{})
	d.t.Cleanup(func() { close(resume); running.Wait() })
	countsByStatus := map[int]int{}
	for index := range requestCount {
		running.Go(func() {
			d.router.ServeHTTP(slowClient{httptest.NewRecorder(), statuses, resume, &sync.Once{}}, newRequest(index))
		})
		countsByStatus[<-statuses]++
	}
	return countsByStatus
}

func expectTooManyRequests(t *testing.T, reply client.Response) {
	t.Helper()
	if reply.Status != http.StatusTooManyRequests || reply.Header.Get("Retry-After") == "" {
		t.Errorf("got %d %v %.200s, expected 429 with Retry-After", reply.Status, reply.Header, reply.Body)
	}
}

func TestAdmission_OneUserCannotExhaustAQuota(t *testing.T) {
	t.Parallel()
	for name, load := range map[string]struct {
		quotaBytes, status int
		method, path, body string
	}{
		"writes": {api.WriteQuotaBytes, http.StatusCreated, post, items, hat},
		"reads":  {api.ReadQuotaBytes, http.StatusOK, get, "/profile", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDirect(t)
			shareCount := load.quotaBytes * 9 / 16 / admission.RequestBytes
			counts := d.sendUnread(shareCount+10, func(int) *http.Request {
				return d.newRequest(load.method, "heavy"+load.path, "key", strings.NewReader(load.body))
			})
			if counts[load.status] < shareCount*9/10 || counts[http.StatusTooManyRequests] < 10 {
				t.Errorf("a share of %d requests gave the statuses %v", shareCount, counts)
			}
			expectTooManyRequests(t, d.send(load.method, "heavy"+load.path, "key", load.body))
			expectStatus(t, d.send(load.method, "light"+load.path, "key", load.body), load.status)
			expectStatus(t, d.withNewKey().send(load.method, "other"+load.path, "key", load.body), load.status)
			expectStatus(t, d.send(get, "/v1/ops/actions", "", ""), http.StatusOK)
		})
	}
}

func TestAdmission_UnfinishedBodiesCountOnlyAgainstTheirCaller(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	var running sync.WaitGroup
	defer running.Wait()
	refusedCount := 0
	for index := range 64 {
		unread, _ := io.Pipe()
		reply := d.sendRequest(d.newRequest(get, "reader/profile", "", unread))
		if reply.Status != http.StatusOK || reply.Header.Get("Connection") != "close" {
			t.Fatalf("a GET with an unfinished body got %d %v", reply.Status, reply.Header)
		}

		body, upload := io.Pipe()
		defer upload.CloseWithError(io.ErrUnexpectedEOF)
		running.Go(func() {
			d.serve(httptest.NewRecorder(), post, fmt.Sprint(index, items), "key", body)
			body.Close()
		})
		if _, err := upload.Write(make([]byte, 1<<20-1)); err != nil {
			refusedCount++
		}
	}
	if refusedCount < 16 || refusedCount > 20 {
		t.Errorf("%d of 64 bodies of 1 MiB were refused, expected those past 3/4 of the quota", refusedCount)
	}
	expectStatus(t, d.withNewKey().send(post, "bob"+items, "key", hat), http.StatusCreated)
}

func TestAdmission_WaitingReadsHoldNoReadCapacity(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	token := d.send(post, "ann"+items, "key", hat).Header.Get("Consistency-Token")
	// The lock keeps every wait from ending, however slow the machine is.
	lock := testutil.BeginTransaction(t, d.Pool, `lock table outbox.events`)
	ctx, cancel := context.WithCancel(t.Context())
	const refusedCount, requestCount = 5, api.WaitQuotaBytes*9/16/admission.RequestBytes + 5
	replies := make(chan client.Response, requestCount)
	for range requestCount {
		request := d.newRequest(get, "ann/analytics", "", nil).WithContext(ctx)
		request.Header.Set("Consistency-Token", token)
		go func() { replies <- d.sendRequest(request) }()
	}
	for range refusedCount {
		expectTooManyRequests(t, <-replies)
	}
	const readCount = api.ReadQuotaBytes * 9 / 16 / admission.RequestBytes
	reader := d.sendUnread(readCount/2, func(int) *http.Request { return d.newRequest(get, "/v1/vocabulary", "", nil) })
	if reader[http.StatusOK] != readCount/2 {
		t.Errorf("reads beside the waiting ones got the statuses %v", reader)
	}
	cancel()
	testutil.RequireNoError(t, lock.Rollback(t.Context()))
	for range requestCount - refusedCount {
		<-replies
	}
}

func TestAdmission_UnreadExportsHoldNoTransaction(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	expectStatus(t, d.send(post, "ann/wardrobe/imports", "key", "name,type\n"+strings.Repeat("Cap,hat\n", 300)), http.StatusOK)
	counts := d.sendUnread(8, func(index int) *http.Request {
		return d.newRequest(get, "ann/export?format="+[]string{"json", "csv"}[index%2], "", nil)
	})
	if connectionCount := d.Pool.Stat().AcquiredConns(); counts[http.StatusOK] != 8 || connectionCount != 0 {
		t.Errorf("unread exports got the statuses %v, and hold %d connections", counts, connectionCount)
	}
	if reply := d.withNewKey().send(get, "ann/export", "", ""); !bytes.HasSuffix(reply.Body, []byte("]}")) {
		t.Errorf("another caller's export got %d", reply.Status)
	}
}

func TestAdmission_BlockedQueriesOfOneUserLeaveConnectionsForOthers(t *testing.T) {
	t.Parallel()
	for _, request := range [][2]string{{post, "/recommendations"}, {get, items}, {get, "/export"}} {
		t.Run(request[1], func(t *testing.T) {
			t.Parallel()
			d := newDirect(t)
			lock := testutil.BeginTransaction(t, d.Pool, `lock table wardrobe.items`)
			const requestCount, maxAdmittedCount = 40, 3 // more requests than the pool has connections
			replies := make(chan client.Response, requestCount)
			for range requestCount {
				go func() { replies <- d.send(request[0], "ann"+request[1], "", "") }()
			}
			for range requestCount - maxAdmittedCount {
				expectTooManyRequests(t, <-replies)
			}
			expectStatus(t, d.send(get, "bob/profile", "", ""), http.StatusOK)
			testutil.RequireNoError(t, lock.Rollback(t.Context()))
			statuses := []int{(<-replies).Status, (<-replies).Status, (<-replies).Status}
			if min(statuses[0], statuses[1], statuses[2]) != http.StatusOK {
				t.Errorf("the remaining requests got %v", statuses)
			}
		})
	}
}
