package console

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/outfitguru/outfitguru/internal/auth"
)

const (
	signInPath      = basePath + "/sign-in"
	sessionLifetime = 12 * time.Hour
)

// keysByTicket maps the ticket of each unused sign-in link to its API key.
var keysByTicket sync.Map

// SignInLink returns a single-use URL that signs in to an API that this process serves. Browsers keep URLs in their
// history, so it has a ticket instead of the key. The ticket is in the fragment, so a link preview does not consume it.
func SignInLink(apiURL, key string) string {
	ticket := rand.Text()
	keysByTicket.Store(ticket, key)
	return apiURL + signInPath + "#ticket=" + ticket
}

// newSessionCookie returns a cookie that holds the key itself, so any API process can serve any request, and revoking a key ends its sessions.
// Browsers share cookies among a host's ports, so the name includes a hash of the host and port.
func newSessionCookie(r *http.Request, key string, lifetime time.Duration) *http.Cookie {
	hostHash := sha256.Sum256([]byte(r.Host))
	return &http.Cookie{
		Name: fmt.Sprintf("outfitguru_%x", hostHash[:4]), Value: key, Path: basePath, MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(r.Header.Get("Origin"), "https:"),
	}
}

// sessionKey is empty without a session.
func (rc *requestContext) sessionKey() string {
	if cookie, err := rc.Cookie(newSessionCookie(rc.Request, "", 0).Name); err == nil {
		return cookie.Value
	}
	return ""
}

// newSignedInClient serves a request that has a valid session, and redirects any other to the sign-in page.
func (c *console) handleAuthenticated(serve func(*requestContext)) http.HandlerFunc {
	return c.handlePublic(func(rc *requestContext) {
		rc.key = rc.sessionKey()
		var err error
		rc.principal, err = c.Auth.Authenticate(rc.Context(), rc.key)
		switch {
		case errors.Is(err, auth.ErrInvalidCredential) && rc.Method == http.MethodGet && !rc.isHTMXRequest():
			rc.redirectTo(buildURL(signInPath, "next", rc.URL.RequestURI()))
		case errors.Is(err, auth.ErrInvalidCredential):
			rc.redirectTo(signInPath)
		case err != nil:
			rc.renderError(convertAuthError(err))
		default:
			serve(rc)
		}
	})
}

// convertAuthError converts an authenticator's error to a problem for display.
func convertAuthError(err error) error {
	switch {
	case errors.Is(err, auth.ErrInvalidCredential):
		return newProblem(http.StatusUnauthorized, "that key is unknown or revoked")
	case errors.Is(err, auth.ErrRateLimited):
		return newProblem(http.StatusTooManyRequests, err.Error())
	}
	return newProblem(http.StatusServiceUnavailable, "authentication is temporarily unavailable: try again")
}

// takeSubmittedKey returns the key that was typed, or consumes a link's ticket. For a used ticket it returns the current session's key.
func (rc *requestContext) takeSubmittedKey() string {
	if !rc.PostForm.Has("ticket") {
		return strings.TrimSpace(rc.PostForm.Get("key"))
	}
	key, found := keysByTicket.LoadAndDelete(rc.PostForm.Get("ticket"))
	if found {
		return key.(string)
	}
	return rc.sessionKey()
}

func signIn(rc *requestContext) {
	key := rc.takeSubmittedKey()
	_, err := rc.Auth.Authenticate(rc.Context(), key)
	switch {
	case errors.Is(err, auth.ErrInvalidCredential) && rc.PostForm.Has("ticket"):
		rc.renderPage("sign-in", struct{}{}, newProblem(http.StatusUnauthorized, "a link signs in only once: paste the key that was printed with it"))
	case err != nil:
		rc.renderPage("sign-in", struct{}{}, convertAuthError(err))
	default:
		http.SetCookie(rc.writer, newSessionCookie(rc.Request, key, sessionLifetime))
		if next := rc.Form.Get("next"); strings.HasPrefix(next, basePath+"/") && !strings.ContainsAny(strings.Split(next, "?")[0], `.\`) {
			rc.redirectTo(next)
		} else {
			rc.redirectTo(basePath)
		}
	}
}

func signOut(rc *requestContext) {
	http.SetCookie(rc.writer, newSessionCookie(rc.Request, "", -time.Second))
	rc.redirectTo(signInPath)
}
