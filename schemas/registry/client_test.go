package registry_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

func TestMain(m *testing.M) { testutil.Main(m) }

func newClient(t *testing.T, url string, options ...registry.Option) *registry.Client {
	t.Helper()
	client, err := registry.New(url, options...)
	testutil.RequireNoError(t, err)
	return client
}

func startServer(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestVerify_ClassifiesResponses(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		status   int
		body     string
		expected error // nil for an outage
	}{
		{404, `{"error_code": 40403}`, registry.ErrReset},
		{404, `{"error_code": 40401}`, registry.ErrReset},
		{200, `{"schema": "\"long\""}`, registry.ErrReset},
		{401, ``, registry.ErrUnauthorized},
		{403, `{"error_code": 40301, "message": "hunter2 is wrong"}`, registry.ErrUnauthorized},
		{404, `<html>Not Found</html>`, nil},
		{404, `{"error_code": 0, "message": "Could not find resource for full path"}`, nil},
		{429, ``, nil},
		{503, `{"error_code": 40403}`, nil},
		{200, `<html>Sign in</html>`, nil},
		{200, `{}`, nil},
		{200, `null`, nil},
	} {
		url := startServer(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		})
		client := newClient(t, strings.Replace(url, "://", "://guru:hunter2@", 1))
		err := client.Verify(t.Context(), []registry.Entry{{ID: 1, Schema: `"int"`}})
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Fatalf("status %d, body %s: error is %v", c.status, c.body, err)
		}
		for _, class := range []error{registry.ErrReset, registry.ErrUnauthorized} {
			if errors.Is(err, class) != errors.Is(c.expected, class) {
				t.Errorf("status %d, body %s: error is %v, expected class %v", c.status, c.body, err, c.expected)
			}
		}
	}
}

func TestClient_SendsCredentialsOnlyToTheRegistry(t *testing.T) {
	t.Parallel()
	echoAuthorization := func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, `{"schema": "[`+r.Header.Get("Authorization")+`]"}`)
	}
	url := startServer(t, echoAuthorization)
	redirectingURL := startServer(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, url, http.StatusTemporaryRedirect) })
	for expected, client := range map[string]*registry.Client{
		"[Basic YTpi]":   newClient(t, strings.Replace(url, "http://", "a:b@", 1)),
		"[Basic YTo=]":   newClient(t, url, registry.WithBasicAuth("a", "")),
		"[Bearer token]": newClient(t, url+"/", registry.WithBearerToken("token")),
		"[]":             newClient(t, redirectingURL, registry.WithBearerToken("token")),
	} {
		if actual, err := client.Schema(t.Context(), 1); actual != expected {
			t.Errorf("Authorization is %s (error %v), expected %s", actual, err, expected)
		}
	}
}

func TestClient_CancellationEndsRequest(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	url := startServer(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := newClient(t, url).Schema(ctx, 1); !errors.Is(err, context.Canceled) || strings.Contains(err.Error(), "Timeout") {
		t.Errorf("error is %v, expected a cancellation", err)
	}
}

func TestClient_StalledResponseTimesOut(t *testing.T) {
	t.Parallel()
	url := startServer(t, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	_, err := newClient(t, url).Schema(t.Context(), 1)
	if failure, ok := errors.AsType[net.Error](err); !ok || !failure.Timeout() {
		t.Errorf("error is %v, expected a timeout", err)
	}
}
