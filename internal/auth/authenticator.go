package auth

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	"github.com/outfitguru/outfitguru/internal/admission"
)

// ErrRateLimited means that a credential exceeded its request rate. A retry after one second is always within the limit.
var ErrRateLimited = errors.New("the credential exceeded its limit of requests per second")

// Config holds the settings for OIDC tokens and for rate limits.
type Config struct {
	OIDCIssuer     string `name:"oidc-issuer" placeholder:"URL" help:"Accept end users' bearer tokens from this OpenID Connect issuer."`
	OIDCAudience   string `name:"oidc-audience" placeholder:"NAME" help:"The audience that those tokens must have."`
	OIDCUserPrefix string `name:"oidc-user-prefix" placeholder:"TEXT" help:"A token gives access to the user whose id is this prefix followed by the token's subject."`
	KeyRateLimit   uint32 `default:"50000" help:"Requests per second for each API key, in each process. 0 means no limit."`
	TokenRateLimit uint32 `default:"50" help:"Requests per second for each end user with a token, in each process. 0 means no limit."`
}

// Authenticator authenticates API keys and OIDC tokens, and applies a rate limit to each credential.
type Authenticator struct {
	config   Config
	keys     *Keys
	issuer   *issuer // nil unless OIDCIssuer is set
	limiters admission.RateLimiter
}

// NewAuthenticator validates config. It makes no request, so it succeeds while the issuer is unavailable.
func NewAuthenticator(config Config, keys *Keys, logger *slog.Logger) (authenticator *Authenticator, err error) {
	authenticator = &Authenticator{config: config, keys: keys, limiters: admission.NewRateLimiter()}
	if config.OIDCIssuer != "" || config.OIDCAudience != "" {
		authenticator.issuer, err = newIssuer(config, logger)
		if err != nil {
			return nil, err
		}
	}
	return authenticator, nil
}

// Authenticate returns the principal of a credential, or [ErrInvalidCredential], [ErrRateLimited] or [ErrIssuerUnavailable].
func (g *Authenticator) Authenticate(ctx context.Context, credential string) (principal Principal, err error) {
	rateLimit := g.config.KeyRateLimit
	if g.issuer == nil || strings.HasPrefix(credential, SecretPrefix) {
		principal, err = g.keys.Authenticate(ctx, credential)
	} else {
		principal, err = g.issuer.verifyToken(ctx, credential)
		rateLimit = g.config.TokenRateLimit
	}
	if err == nil && rateLimit > 0 && !g.limiters.Allow(principal.ID, int(rateLimit)) {
		return Principal{}, ErrRateLimited
	}
	return principal, err
}
