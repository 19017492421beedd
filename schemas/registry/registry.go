// Package registry is a client for a schema registry that has Confluent's REST API, built on srclient.
//
// Invariants:
//   - A schema is missing only if the registry returns a not-found error code. Any other failure is an outage.
//   - No id is returned for a schema if stored events use it for another one.
//   - No subject is deleted before an import has succeeded on the same registry.
//   - Every operation can be repeated after it was interrupted.
package registry

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/riferrei/srclient"

	"github.com/outfitguru/outfitguru/schemas"
)

// Client is a [schemas.Source] that can also register schemas. It caches nothing, and is safe for concurrent use.
type Client struct {
	url           *url.URL // without credentials, because errors quote it
	authorization string
	transport     *http.Transport
}

// Option configures a [Client].
type Option func(*Client)

// WithTLS sets the certificates for an https URL.
func WithTLS(config *tls.Config) Option {
	return func(c *Client) { c.transport.TLSClientConfig = config }
}

// WithBasicAuth overrides any credentials in the URL.
func WithBasicAuth(username, password string) Option {
	return func(c *Client) {
		c.authorization = "Basic " + base64.StdEncoding.EncodeToString([]byte(username+":"+password))
	}
}

// WithBearerToken overrides any credentials in the URL.
func WithBearerToken(token string) Option {
	return func(c *Client) { c.authorization = "Bearer " + token }
}

// ParseURL validates an http or https URL. Its error does not quote rawURL, which may contain a password.
func ParseURL(rawURL string) (*url.URL, error) {
	parsed, err := url.Parse(strings.TrimSuffix(rawURL, "/"))
	// An unescaped "/", "?" or "#" in the password moves the rest of it out of the user info.
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" ||
		strings.Contains(parsed.EscapedPath()+parsed.RawQuery+parsed.Fragment, "@") {
		return nil, errors.New("the registry URL is not valid: expected https://HOST:PORT, with any password percent-encoded")
	}
	return parsed, nil
}

// New returns a client for the registry at rawURL, which may contain USER:PASSWORD@. The default scheme is http.
func New(rawURL string, options ...Option) (*Client, error) {
	if !strings.Contains(rawURL, "://") {
		rawURL = "http://" + rawURL
	}
	parsed, err := ParseURL(rawURL)
	if err != nil {
		return nil, err
	}
	c := &Client{url: parsed, transport: http.DefaultTransport.(*http.Transport).Clone()}
	c.transport.MaxIdleConnsPerHost = verifyConcurrency
	if parsed.User != nil {
		password, _ := parsed.User.Password()
		WithBasicAuth(parsed.User.Username(), password)(c)
		parsed.User = nil
	}
	for _, option := range options {
		option(c)
	}
	return c, nil
}

// Schema implements [schemas.Source].
func (c *Client) Schema(ctx context.Context, id int) (string, error) {
	if id <= 0 {
		return "", schemas.ErrNoSuchSchema
	}
	schema, err := c.newAPI(ctx).GetSchema(id)
	switch {
	case isNotFound(err):
		return "", schemas.ErrNoSuchSchema
	case err != nil:
		return "", fmt.Errorf("fetch schema %d from the registry: %w", id, err)
	case schema.Schema() == "":
		return "", fmt.Errorf("fetch schema %d from the registry: the response has no schema field", id)
	}
	return schema.Schema(), nil
}

// hasID reports whether id resolves to any schema.
func (c *Client) hasID(ctx context.Context, id int) (bool, error) {
	_, err := c.Schema(ctx, id)
	if errors.Is(err, schemas.ErrNoSuchSchema) {
		return false, nil
	}
	return err == nil, err
}

func (c *Client) newHTTPClient(ctx context.Context) *http.Client {
	return &http.Client{Timeout: requestTimeout, Transport: callTransport{ctx, c}}
}

// newAPI returns an srclient for one call, because its methods take no context. Connections are shared between calls.
func (c *Client) newAPI(ctx context.Context) *srclient.SchemaRegistryClient {
	return srclient.NewSchemaRegistryClient(c.url.String(), srclient.WithClient(c.newHTTPClient(ctx)))
}

// sendRequest makes the calls that srclient lacks. body and result may be nil.
func (c *Client) sendRequest(ctx context.Context, method, path string, body, result any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.url.String()+path, &encoded)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/vnd.schemaregistry.v1+json")
	response, err := c.newHTTPClient(ctx).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if result == nil {
		return nil
	}
	return json.NewDecoder(response.Body).Decode(result)
}
