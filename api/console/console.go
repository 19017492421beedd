// Package console is the web console at /console, and the API reference at /docs.
//
//   - It is a client of the API. Every read and write goes through the API's own handler, in this process and with the
//     session's key, so scopes, limits and idempotency are implemented once, and the console can do nothing that the key cannot.
//   - Whole pages are rendered on the server. htmx morphs a new copy into the open one, which preserves focus and form input.
//   - A GET changes nothing, and a cross-origin request with any other method is rejected.
//   - The Content-Security-Policy allows no resource from another origin, and no inline script or style.
package console

import (
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/admission"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed templates assets
var embeddedFiles embed.FS

const (
	basePath     = "/console"
	maxFormBytes = 256 << 10
	// Forms above smallFormBytes share formQuotaBytes. They are read before their key is known, so the quota is by client address.
	smallFormBytes        = 4 << 10
	formQuotaBytes        = 4 << 20
	contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// Config holds the console's dependencies.
type Config struct {
	// API serves the routes of [api.Mount], and Auth is the authenticator that those use.
	API  http.Handler
	Auth api.Authenticator
	// Catalog has the event types and topics.
	Catalog *schemas.Catalog
	// Processors lists the subscribers and their topics. Prefix is the prefix of topic names.
	Processors []processors.Processor
	Prefix     string
	Logger     *slog.Logger
}

type console struct {
	Config
	history   statusHistory
	formQuota *admission.Quota
}

// Mount adds /console and /docs to a router.
func Mount(router chi.Router, config Config) {
	c := &console{Config: config, formQuota: admission.NewQuota(formQuotaBytes)}
	router.With(setSecurityHeaders).Get("/docs", serveAPIReference)
	router.With(setSecurityHeaders, http.NewCrossOriginProtection().Handler).Route(basePath, func(r chi.Router) {
		r.NotFound(c.handlePublic(func(rc *requestContext) {
			rc.renderError(newProblem(http.StatusNotFound, fmt.Sprintf("no page has the path %.200q", rc.URL.Path)))
		}))
		r.Get("/assets/*", serveAsset)
		r.Get("/sign-in", c.handlePublic(func(rc *requestContext) { rc.renderPage("sign-in", struct{}{}, nil) }))
		r.Post("/sign-in", c.handlePublic(signIn))
		r.Post("/sign-out", c.handlePublic(signOut))

		r.Get("/", c.handleAuthenticated(showOverview))
		r.Get("/remedies/{alert}", c.handlePage("remediation", loadRemediation))
		r.Get("/events", c.handlePage("events", loadEvents))
		r.Get("/trace", c.handlePage("trace", loadTrace))
		r.Get("/schemas", c.handlePage("schemas", loadSchemas))
		r.Get("/schemas/{name}", c.handlePage("schema", loadSchema))

		r.Get("/dead-letters", c.handlePage("dead-letters", loadDeadLetters))
		r.Get("/dead-letters/{processor}/{id}", c.handlePage("dead-letter", loadDeadLetter))
		r.Get("/dead-letters/discard", c.handlePage("discard", loadDiscard))
		r.Post("/dead-letters/discard", c.handleAction("/dead-letters/discard", buildDeadLetterSelection))
		r.Post("/dead-letters/redrive", c.handleAction("/dead-letters/redrive", buildDeadLetterSelection))
		r.Get("/repairs", c.handlePage("repairs", loadRepairs))
		r.Post("/repairs/replay", c.handleAction("/replay", buildReplayBody))
		r.Post("/repairs/rebuild", c.handleAction("/rebuild", buildRebuildBody))
		r.Post("/repairs/pause", c.handleAction("/pause", buildNoBody))
		r.Post("/repairs/resume", c.handleAction("/resume", buildResumeBody))
		r.Post("/repairs/recover", c.handleAction("/v1/ops/recover", buildRecoverBody))
		r.Post("/repairs/verify", c.handleAction("/v1/ops/verify", buildNoBody))
		r.Get("/actions/{id}", c.handlePage("action", loadAction))

		r.Get("/users", c.handlePage("users", loadUsers))
		r.Get("/user", c.handleUserPage("user", loadUser))
		r.Get("/user/analytics", c.handleUserPage("analytics", loadAnalytics))
		r.Get("/user/evidence/{id}", c.handleUserPage("evidence", loadEvidence))
		r.Get("/user/gaps/{id}", c.handleUserPage("gap", loadGap))
		r.Post("/user/items", c.handleUserWrite(http.MethodPost, "/wardrobe/items", buildItemBody))
		r.Post("/user/sample", c.handleUserWrite(http.MethodPost, "/wardrobe/imports", buildSampleBody))
		r.Post("/user/laundry", c.handleUserWrite(http.MethodPost, "/wardrobe/laundry", buildLaundryBody))
		r.Post("/user/wears", c.handleUserWrite(http.MethodPost, "/wears", buildWearBody))
		r.Post("/user/feedback", c.handleUserWrite(http.MethodPost, "/feedback", buildFeedbackBody))
		r.Post("/user/gaps/{id}/dismiss", c.handleUserWrite(http.MethodPut, "/gaps/{id}/dismissal", buildNoBody))
		r.Post("/user/gaps/{id}/undismiss", c.handleUserWrite(http.MethodDelete, "/gaps/{id}/dismissal", buildNoBody))
	})
}

func setSecurityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// handlePublic serves a request that needs no key. It rejects a form that is too large, malformed or not UTF-8.
func (c *console) handlePublic(serve func(*requestContext)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		rc := &requestContext{console: c, Request: r, writer: w}
		address, _, _ := net.SplitHostPort(r.RemoteAddr)
		lease := c.formQuota.NewLease(admission.Caller{Credential: address})
		defer lease.Release()
		isLarge := r.ContentLength < 0 || r.ContentLength > smallFormBytes
		if isLarge && lease.Grow(maxFormBytes) != nil {
			w.Header().Set("Retry-After", "1")
			rc.renderError(newProblem(http.StatusTooManyRequests, "too many large forms are in progress: retry the request"))
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
		if err := rc.parseUTF8Form(); err != nil {
			rc.renderError(newProblem(http.StatusBadRequest, "cannot parse the form: "+err.Error()))
			return
		}
		serve(rc)
	}
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := "assets/" + chi.URLParam(r, "*")
	if info, err := fs.Stat(embeddedFiles, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "max-age=300")
	http.ServeFileFS(w, r, embeddedFiles, name)
}

// serveAPIReference serves Swagger UI, which is vendored in assets/vendor and reads /openapi.json.
func serveAPIReference(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, embeddedFiles, "assets/docs.html")
}
