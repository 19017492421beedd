package registry

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"
)

const (
	// requestTimeout bounds one request, from dialing to the end of the response body.
	requestTimeout   = 10 * time.Second
	maxResponseBytes = 8 << 20
)

// Confluent's error codes. A 404 without one may come from a proxy, and proves nothing.
const (
	codeNoSuchSubject = 40401
	codeNoSuchVersion = 40402
	codeNoSuchSchema  = 40403
	codeNoLevel       = 40408
	codeNotPermitted  = 42205
)

// ErrUnauthorized marks a response with status 401 or 403.
var ErrUnauthorized = errors.New("the registry refused the credentials")

// responseError is a response with status 400 or above. srclient's own error drops the status.
type responseError struct {
	status  int
	Code    int    `json:"error_code"`
	Message string `json:"message"`
}

func (e *responseError) Error() string {
	if errors.Is(e, ErrUnauthorized) { // The message is omitted because it may quote the credentials.
		return fmt.Sprintf("%v (status %d): check the URL's account, or --registry-username and --registry-password", ErrUnauthorized, e.status)
	}
	return fmt.Sprintf("status %d: %s", e.status, cmp.Or(e.Message, http.StatusText(e.status)))
}

func (e *responseError) Is(target error) bool {
	return target == ErrUnauthorized && (e.status == http.StatusUnauthorized || e.status == http.StatusForbidden)
}

func hasCode(err error, codes ...int) bool {
	response, ok := errors.AsType[*responseError](err)
	return ok && response.status < http.StatusInternalServerError && slices.Contains(codes, response.Code)
}

// isNotFound accepts every code, because registries differ: for a lookup that finds nothing, and for an unknown id
// in its legacy id mode, Apicurio returns 40401 where Confluent returns 40403.
func isNotFound(err error) bool {
	return hasCode(err, codeNoSuchSubject, codeNoSuchVersion, codeNoSuchSchema)
}

// isRejection reports whether the registry received the request and would reject it again.
func isRejection(err error) bool {
	response, ok := errors.AsType[*responseError](err)
	if !ok || response.status == http.StatusRequestTimeout || response.status == http.StatusTooManyRequests {
		return false
	}
	return response.status < http.StatusInternalServerError || response.status == http.StatusNotImplemented
}

// callTransport adds what srclient lacks to the requests of one call: a context, and errors that keep the status.
type callTransport struct {
	ctx    context.Context
	client *Client
}

func (t callTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.ctx.Err(); err != nil {
		return nil, err
	}
	// The request's own context carries the HTTP client's timeout.
	ctx, cancel := context.WithCancelCause(request.Context())
	defer cancel(nil)
	stop := context.AfterFunc(t.ctx, func() { cancel(context.Cause(t.ctx)) })
	defer stop()

	request = request.Clone(ctx)
	// A redirect to another origin must not receive the credentials.
	if origin := t.client.url; t.client.authorization != "" && request.URL.Scheme == origin.Scheme && request.URL.Host == origin.Host {
		request.Header.Set("Authorization", t.client.authorization)
	}
	response, err := t.client.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxResponseBytes))
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode >= http.StatusBadRequest:
		failure := &responseError{status: response.StatusCode}
		_ = json.Unmarshal(body, failure) // A proxy's body need not be JSON.
		return nil, failure
	case string(bytes.TrimSpace(body)) == "null": // srclient would dereference a nil pointer.
		return nil, errors.New("the response body is null")
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}
