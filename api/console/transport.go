package console

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"
)

// inProcessTransport is an [http.RoundTripper] that calls a handler directly, on the caller's goroutine. A request passes
// through the same middleware as one from the network, so the console has no authorization, validation, admission or
// idempotency logic of its own. It buffers the whole response, so use it only for routes with a bounded one.
type inProcessTransport struct{ handler http.Handler }

func (t inProcessTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	// chi would treat the outer request's routing context as that of a parent router, and resume from its position.
	request = request.WithContext(context.WithValue(request.Context(), chi.RouteCtxKey, nil))
	request.Body = cmp.Or[io.ReadCloser](request.Body, http.NoBody) // a handler may assume that it is not nil
	defer request.Body.Close()

	response := &responseBuffer{header: http.Header{}}
	t.handler.ServeHTTP(response, request)
	return &http.Response{
		StatusCode: cmp.Or(response.status, http.StatusOK), Header: response.header,
		ContentLength: int64(response.body.Len()), Body: io.NopCloser(&response.body), Request: request,
	}, nil
}

// responseBuffer is an [http.ResponseWriter] that keeps the response in memory.
type responseBuffer struct {
	// status is 0 until the first WriteHeader or Write. As on a connection, later calls do not change it.
	status int
	header http.Header
	body   bytes.Buffer
}

func (b *responseBuffer) Header() http.Header { return b.header }

func (b *responseBuffer) WriteHeader(status int) { b.status = cmp.Or(b.status, status) }

func (b *responseBuffer) Write(data []byte) (int, error) {
	b.WriteHeader(http.StatusOK)
	return b.body.Write(data)
}
