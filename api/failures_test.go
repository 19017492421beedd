package api_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

const hat = `{"name": "Hat", "type": "hat"}`

func expectRetryLater(t *testing.T, reply client.Response) {
	t.Helper()
	if reply.Status != http.StatusServiceUnavailable || reply.Header.Get("Retry-After") == "" {
		t.Errorf("got %d %v %s, expected 503 with Retry-After", reply.Status, reply.Header, reply.Body)
	}
}

func TestLockedUser_Gets503WithoutBlockingOthers(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	lockedUser := s.User("stuck")
	lockedUser.AddItem("Hat", "hat")
	lockTx := testutil.BeginTransaction(t, s.Pool, `select from writes.users where user_id = 'stuck' for update`)
	addItem := func() client.Response {
		reply, err := s.API.Send(t.Context(), post, "/v1/users/stuck"+items, []byte(hat), http.Header{"Idempotency-Key": {"key"}})
		if err != nil {
			t.Error(err)
		}
		return reply
	}
	var requests sync.WaitGroup
	for range 50 { // more than the pool has connections
		requests.Go(func() { expectRetryLater(t, addItem()) })
	}
	otherUser := s.User("free")
	otherUser.SubmitNegativeShoeFeedback()
	if open := apptest.List[schemas.Gap](otherUser, "/gaps?status=open"); len(open) != 1 {
		t.Errorf("the other user's open gaps are %+v", open)
	}
	requests.Wait()

	testutil.RequireNoError(t, lockTx.Rollback(t.Context()))
	expectStatus(t, addItem(), http.StatusCreated)
	if owned := apptest.List[any](lockedUser, items); len(owned) != 2 {
		t.Errorf("the user has %d items, expected 2", len(owned))
	}
}

func TestPostgresOutage_Returns503ThenRecovers(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	config := s.Config
	address, err := url.Parse(config.DatabaseURL)
	testutil.RequireNoError(t, err)
	postgresProxy := testutil.NewProxy(t, address.Host)
	address.Host = postgresProxy.Addr()
	config.DatabaseURL = address.String()
	s.RunIn(s.NewProcess(config), app.RoleAll)
	ann := s.User("ann")
	ann.AddItem("Cap", "hat")

	postgresProxy.Cut()
	for range 5 {
		for path, method := range map[string]string{items: post, "/history": get, "/export": get} {
			reply, err := s.API.Send(t.Context(), method, "/v1/users/ann"+path, []byte(hat), http.Header{"Idempotency-Key": {"key"}})
			testutil.RequireNoError(t, err)
			expectRetryLater(t, reply)
		}
	}
	postgresProxy.Restore()
	ann.AddItem("Hat", "hat")
	var analytics struct{ ItemCount int }
	ann.Do(get, "/analytics", nil, &analytics)
	if analytics.ItemCount != 2 {
		t.Errorf("afterwards there are %d items, expected 2", analytics.ItemCount)
	}
}

func TestExport_FailureNeverLooksComplete(t *testing.T) {
	s := apptest.New(t)
	s.Run(app.RoleAPI)
	s.User("ann").Do(post, "/wardrobe/imports", []byte("name,type\n"+strings.Repeat("Cap,hat\n", 500)), nil)
	export := func() (client.Response, error) { return s.API.Send(t.Context(), get, "/v1/users/ann/export", nil, nil) }
	temporaryDirectory := t.TempDir()

	t.Setenv("TMPDIR", temporaryDirectory+"/missing")
	if streamed, err := export(); err != nil || !json.Valid(streamed.Body) || len(streamed.Body) < 100_000 {
		t.Errorf("without a temporary directory: %d bytes, %v", len(streamed.Body), err)
	}
	testutil.Exec(t, s.Pool, `update outbox.events set value = 'damaged'`)
	if streamed, err := export(); err == nil {
		t.Errorf("after its first byte: %d, and %d bytes with a clean end", streamed.Status, len(streamed.Body))
	}
	t.Setenv("TMPDIR", temporaryDirectory)
	if spooled, err := export(); err != nil || spooled.Status != http.StatusInternalServerError {
		t.Errorf("before its first byte: %d, %v", spooled.Status, err)
	}
}

// shortDeadlineListener is a listener whose connections have read deadlines 50 times shorter than those requested.
type shortDeadlineListener struct{ net.Listener }

func (l shortDeadlineListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return shortDeadlineConn{conn}, err
}

type shortDeadlineConn struct{ net.Conn }

func (c shortDeadlineConn) SetReadDeadline(at time.Time) error {
	if at.After(time.Now()) {
		at = time.Now().Add(time.Until(at) / 50)
	}
	return c.Conn.SetReadDeadline(at)
}

func TestServer_DisconnectsSlowAndMalformedClients(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testutil.RequireNoError(t, err)
	testutil.RunInBackground(t, func(ctx context.Context) { _ = s.App.Run(ctx, []string{app.RoleAPI}, shortDeadlineListener{listener}) })

	requestHead := "POST /v1/users/ann" + items + " HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer " + s.API.Key + "\r\nIdempotency-Key: k\r\n"
	for rawRequest, expected := range map[string]string{
		"":          "",
		requestHead: "",
		"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n":                    "HTTP/1.1 200",
		requestHead + "Content-Length: 100\r\n\r\n{":                  "HTTP/1.1 408",
		requestHead + "Content-Length: 999999999999\r\n\r\n":          "HTTP/1.1 413",
		requestHead + "Transfer-Encoding: chunked\r\n\r\ninvalid\r\n": "HTTP/1.1 400",
	} {
		// On a busy machine, the shortened deadline may expire before the server has read what was sent.
		testutil.WaitUntil(t, fmt.Sprintf("%q and then a closed connection, after %q", expected, strings.TrimPrefix(rawRequest, requestHead)), func() bool {
			conn, err := net.Dial("tcp", listener.Addr().String())
			testutil.RequireNoError(t, err)
			defer conn.Close()
			testutil.RequireNoError(t, conn.SetDeadline(time.Now().Add(time.Minute)))
			_, _ = io.WriteString(conn, rawRequest)
			actual, err := io.ReadAll(conn)
			return err == nil && strings.HasPrefix(string(actual), expected)
		})
	}
}
