package auth

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"
)

// ErrIssuerUnavailable means that a token could not be verified, because the issuer's keys could not be fetched.
var ErrIssuerUnavailable = errors.New("the token's OIDC issuer is unavailable")

// discoveryTTL is how long discovered keys are cached, and so how long a key that the issuer has withdrawn may still be accepted.
const discoveryTTL = 15 * time.Minute

// Only public-key algorithms: "none" proves nothing, and HMAC would use the public key as its secret.
var algorithms = []string{oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA}

// issuer verifies end users' tokens. It discovers the signing keys when the first token arrives.
type issuer struct {
	config            Config
	client            *http.Client
	logger            *slog.Logger
	outageLogThrottle rate.Sometimes

	discovered  atomic.Pointer[signingKeys]
	discoveries singleflight.Group
}

type signingKeys struct {
	oidc.KeySet
	expiresAt time.Time
}

func newIssuer(config Config, logger *slog.Logger) (*issuer, error) {
	if config.OIDCIssuer == "" || config.OIDCAudience == "" {
		return nil, errors.New("--oidc-issuer and --oidc-audience must be set together: without an audience, a token for any other application would be accepted")
	}
	// The error omits the URL, which may contain a password.
	if address, err := url.Parse(config.OIDCIssuer); err != nil || !isSecureURL(address) {
		return nil, errors.New("--oidc-issuer must be an https:// URL, or an http:// URL on loopback, without credentials")
	}
	client := &http.Client{Timeout: 5 * time.Second, Transport: rateLimitedTransport{rate.NewLimiter(2, 10)}}
	return &issuer{config: config, client: client, logger: logger, outageLogThrottle: rate.Sometimes{Interval: time.Minute}}, nil
}

func isSecureURL(address *url.URL) bool {
	isLoopback := address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
	return address.Host != "" && address.User == nil && (address.Scheme == "https" || address.Scheme == "http" && isLoopback)
}

func (i *issuer) verifyToken(ctx context.Context, token string) (Principal, error) {
	check := &signatureVerifier{issuer: i}
	verifier := oidc.NewVerifier(i.config.OIDCIssuer, check, &oidc.Config{ClientID: i.config.OIDCAudience, SupportedSigningAlgs: algorithms})
	verified, err := verifier.Verify(ctx, token)
	switch {
	case ctx.Err() != nil:
		return Principal{}, ctx.Err()
	case check.fetchErr != nil:
		i.outageLogThrottle.Do(func() { i.logger.Warn("cannot fetch the OIDC issuer's signing keys", "error", check.fetchErr) })
		return Principal{}, ErrIssuerUnavailable
	case errors.As(err, new(*oidc.TokenExpiredError)):
		return Principal{}, fmt.Errorf("%w: the token has expired", ErrInvalidCredential)
	case err != nil || verified.Subject == "":
		return Principal{}, fmt.Errorf("%w: the token must have a valid signature, the configured issuer and audience, and a subject", ErrInvalidCredential)
	}
	userID := i.config.OIDCUserPrefix + verified.Subject
	return Principal{ID: "user " + userID, Scopes: []Scope{Read, Write}, OnlyUser: userID}, nil
}

func (i *issuer) getSigningKeys() (oidc.KeySet, error) {
	if keys := i.discovered.Load(); keys != nil && time.Now().Before(keys.expiresAt) {
		return keys, nil
	}
	_, err, _ := i.discoveries.Do("", func() (any, error) {
		ctx := oidc.ClientContext(context.Background(), i.client)
		provider, err := oidc.NewProvider(ctx, i.config.OIDCIssuer)
		if err != nil {
			return nil, err
		}
		var document struct {
			KeysURL string `json:"jwks_uri"`
		}
		if err := provider.Claims(&document); err != nil {
			return nil, err
		}
		i.discovered.Store(&signingKeys{oidc.NewRemoteKeySet(ctx, document.KeysURL), time.Now().Add(discoveryTTL)})
		return nil, nil
	})
	return i.discovered.Load(), err
}

// signatureVerifier verifies one token, and records a failure to fetch the keys, which go-oidc would report like an invalid signature.
type signatureVerifier struct {
	issuer   *issuer
	fetchErr error
}

func (c *signatureVerifier) VerifySignature(ctx context.Context, token string) ([]byte, error) {
	keys, err := c.issuer.getSigningKeys()
	if err != nil {
		c.fetchErr = err
		return nil, err
	}
	payload, err := keys.VerifySignature(ctx, token)
	c.fetchErr = errors.Unwrap(err) // only a failure to fetch the keys wraps another error
	return payload, err
}

// rateLimitedTransport keeps forged tokens, each of which triggers a fetch of the keys, from flooding the issuer.
type rateLimitedTransport struct{ limiter *rate.Limiter }

func (t rateLimitedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.limiter.Wait(request.Context()); err != nil {
		return nil, err
	}
	return http.DefaultTransport.RoundTrip(request)
}
