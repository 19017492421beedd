package api_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

const annItemsPath = "/v1/users/phone:ann" + items

// testIssuer is an OpenID provider on loopback, and an API that trusts it.
type testIssuer struct {
	t      *testing.T
	stack  *apptest.Stack
	url    string
	key    *ecdsa.PrivateKey
	keyID  string
	server atomic.Pointer[oidctest.Server] // nil while it is down
}

// newTestIssuer starts the API, and leaves the issuer down.
func newTestIssuer(t *testing.T, tokenRateLimit uint32) *testIssuer {
	t.Parallel()
	i := &testIssuer{t: t}
	frontServer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if server := i.server.Load(); server != nil {
			server.ServeHTTP(w, r)
		} else {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	t.Cleanup(frontServer.Close)
	i.url = frontServer.URL
	i.stack = apptest.New(t, func(config *app.Config) {
		config.Access = auth.Config{OIDCIssuer: i.url, OIDCAudience: "wardrobe-app", OIDCUserPrefix: "phone:", TokenRateLimit: tokenRateLimit}
	})
	i.stack.Run(app.RoleAPI)
	i.rotateKey()
	return i
}

func (i *testIssuer) rotateKey() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	testutil.RequireNoError(i.t, err)
	i.key, i.keyID = key, rand.Text()
}

// publishKey starts the issuer, with its newest key.
func (i *testIssuer) publishKey() {
	server := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: i.key.Public(), KeyID: i.keyID, Algorithm: oidc.ES256}}}
	server.SetIssuer(i.url)
	i.server.Store(server)
}

func (i *testIssuer) buildClaims(changes fields) string {
	claims := fields{"iss": i.url, "aud": "wardrobe-app", "sub": "ann", "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(claims, changes)
	text, err := json.Marshal(claims)
	testutil.RequireNoError(i.t, err)
	return string(text)
}

func (i *testIssuer) signToken(changes fields) string {
	return oidctest.SignIDToken(i.key, i.keyID, oidc.ES256, i.buildClaims(changes))
}

func (i *testIssuer) newClient(token string) client.Client {
	return client.Client{URL: i.stack.API.URL, Key: token}
}

func (i *testIssuer) expectStatus(description, token, path string, expected int) {
	i.t.Helper()
	if actual := getStatus(i.t, i.newClient(token), path); actual != expected {
		i.t.Errorf("%s got %d, expected %d", description, actual, expected)
	}
}

func TestToken_AccessesOnlyItsOwnUser(t *testing.T) {
	i := newTestIssuer(t, 0)
	i.publishKey()
	ann := client.User{Client: i.newClient(i.signToken(fields{"scope": "ops"})), ID: "phone:ann"}
	reply, err := ann.Call(t.Context(), post, items, fields{"name": "Hat", "type": "hat"}, nil)
	testutil.RequireNoError(t, err)
	expectStatus(t, reply, http.StatusCreated)
	i.expectStatus("her own list", ann.Key, annItemsPath, http.StatusOK)
	i.expectStatus("an API key", i.stack.API.Key, annItemsPath, http.StatusOK)

	for _, route := range listServedRoutes(t, i.stack) {
		for _, other := range []string{"ann", "phone:an", "phone:anna", "phone:bob"} {
			reply, err := ann.Send(t.Context(), route.method, pathParameter.ReplaceAllString(route.path, other), nil, nil)
			testutil.RequireNoError(t, err)
			if (reply.Status == http.StatusForbidden) == (route.path == "/v1/vocabulary") {
				t.Errorf("%s %s for %s gave %d", route.method, route.path, other, reply.Status)
			}
		}
	}
}

func TestToken_InvalidOnesAreRejected(t *testing.T) {
	i := newTestIssuer(t, 0)
	i.publishKey()
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	bobTokenParts := strings.Split(i.signToken(fields{"sub": "bob"}), ".")
	tokens := map[string]string{
		"another audience":  i.signToken(fields{"aud": "another-app"}),
		"no audience":       i.signToken(fields{"aud": nil}),
		"another issuer":    i.signToken(fields{"iss": i.url + "/other"}),
		"an expired token":  i.signToken(fields{"exp": time.Now().Add(-time.Minute).Unix()}),
		"no expiry":         i.signToken(fields{"exp": nil}),
		"an early token":    i.signToken(fields{"nbf": time.Now().Add(time.Hour).Unix()}),
		"no subject":        i.signToken(fields{"sub": ""}),
		"alg none":          encode(`{"alg":"none"}`) + "." + encode(i.buildClaims(nil)) + ".",
		"HMAC":              oidctest.SignIDToken(make([]byte, 32), i.keyID, "HS256", i.buildClaims(nil)),
		"altered claims":    bobTokenParts[0] + "." + encode(i.buildClaims(nil)) + "." + bobTokenParts[2],
		"a malformed token": "invalid",
	}
	i.rotateKey()
	tokens["an unpublished key"] = i.signToken(nil)
	for description, token := range tokens {
		i.expectStatus(description, token, annItemsPath, http.StatusUnauthorized)
	}
}

func TestToken_IssuerOutageAndKeyRotation(t *testing.T) {
	i := newTestIssuer(t, 0)
	first := i.signToken(nil)
	i.expectStatus("a token before the issuer is up", first, annItemsPath, http.StatusServiceUnavailable)
	i.expectStatus("an API key", i.stack.API.Key, annItemsPath, http.StatusOK)
	i.publishKey()
	i.expectStatus("a token", first, annItemsPath, http.StatusOK)

	i.server.Store(nil)
	i.rotateKey()
	testutil.WaitUntil(t, "a known key to work without the issuer", func() bool { return getStatus(t, i.newClient(first), annItemsPath) == http.StatusOK })
	i.expectStatus("a new key, with the issuer down", i.signToken(nil), annItemsPath, http.StatusServiceUnavailable)
	i.publishKey()
	testutil.WaitUntil(t, "the new key to work, and the old one not to", func() bool {
		return getStatus(t, i.newClient(i.signToken(nil)), annItemsPath) == http.StatusOK && getStatus(t, i.newClient(first), annItemsPath) == http.StatusUnauthorized
	})
}

func TestRateLimit_SharedByOneUsersTokens(t *testing.T) {
	i := newTestIssuer(t, 2)
	i.publishKey()
	testutil.WaitUntil(t, "a 429 for a fresh token", func() bool {
		return getStatus(t, i.newClient(i.signToken(fields{"jti": rand.Text()})), annItemsPath) == http.StatusTooManyRequests
	})
	i.expectStatus("another user", i.signToken(fields{"sub": "bob"}), "/v1/users/phone:bob"+items, http.StatusOK)
}
