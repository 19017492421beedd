// Package client calls the HTTP API as an upstream app should: with idempotency keys, retries and consistency tokens.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/schemas"
)

const maxAttempts = 5

// Client holds the base URL of an API and a key for it.
type Client struct{ URL, Key string }

// Response is a fully read response, of any status.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// Send makes one request. A []byte body is sent unchanged, and any other as JSON.
func (c Client) Send(ctx context.Context, method, path string, body any, header http.Header) (Response, error) {
	data, isBytes := body.([]byte)
	if !isBytes && body != nil {
		var err error
		data, err = json.Marshal(body)
		if err != nil {
			return Response{}, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.URL, "/")+path, bytes.NewReader(data))
	if err != nil {
		return Response{}, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + c.Key}, "Content-Type": {"application/json"}}
	maps.Copy(request.Header, header)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	data, err = io.ReadAll(response.Body)
	return Response{response.StatusCode, response.Header, data}, err
}

// Decode unmarshals a successful response into target, which may be nil. For any other it returns the problem's detail as an error.
func (r Response) Decode(target any) error {
	if r.Status >= http.StatusMultipleChoices {
		var problem struct{ Detail string }
		_ = json.Unmarshal(r.Body, &problem)
		return fmt.Errorf("the API returned status %d: %s", r.Status, cmp.Or(problem.Detail, http.StatusText(r.Status)))
	}
	if target == nil {
		return nil
	}
	return json.Unmarshal(r.Body, target)
}

// User calls the routes of one user, and sends the last Consistency-Token with each request so that reads reflect earlier writes.
type User struct {
	Client
	ID               string
	consistencyToken string
}

// Call sends a request under the user's path, and retries after a network error, a 5xx or a 429, up to maxAttempts in all.
func (u *User) Call(ctx context.Context, method, path string, body any, header http.Header) (response Response, err error) {
	requestHeader := http.Header{"Idempotency-Key": {schemas.NewID().String()}, "Consistency-Token": {u.consistencyToken}}
	maps.Copy(requestHeader, header)
	retryBackoff := backoff.Backoff{Min: 250 * time.Millisecond, Max: 2 * time.Second}
	for attempt := 1; ; attempt++ {
		response, err = u.Send(ctx, method, "/v1/users/"+url.PathEscape(u.ID)+path, body, requestHeader)
		isFinal := err == nil && response.Status < http.StatusInternalServerError && response.Status != http.StatusTooManyRequests
		if isFinal || attempt == maxAttempts || retryBackoff.Wait(ctx) != nil {
			u.consistencyToken = cmp.Or(response.Header.Get("Consistency-Token"), u.consistencyToken)
			return response, err
		}
	}
}
