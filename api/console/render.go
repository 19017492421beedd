package console

import (
	"bytes"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/auth"
)

// getTemplates returns a template for each file in templates/pages, each with the layout and the partials.
var getTemplates = sync.OnceValue(func() map[string]*template.Template {
	shared := template.Must(template.New("").Funcs(templateFuncs).ParseFS(embeddedFiles, "templates/*.html"))
	names, _ := fs.Glob(embeddedFiles, "templates/pages/*.html")
	parsed := map[string]*template.Template{}
	for _, name := range names {
		parsed[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(embeddedFiles, name))
	}
	return parsed
})

// templateData is the value that a template is executed with.
type templateData struct {
	// Data is specific to the page.
	Data      any
	Problem   *api.Problem
	Principal auth.Principal
	Query     url.Values
	path      string
}

// URLFor returns path with this page's query, overridden by pairs of names and values. An empty value removes its parameter.
func (d templateData) URLFor(path string, pairs ...any) string {
	return mergeQuery(path, d.Query, pairs...)
}

// CurrentURL is [templateData.URLFor] for this page's own path.
func (d templateData) CurrentURL(pairs ...any) string { return d.URLFor(d.path, pairs...) }

// IsUnder reports whether this page is at or under one of the paths.
func (d templateData) IsUnder(paths ...string) bool {
	for _, path := range paths {
		if d.path == path || path != basePath && strings.HasPrefix(d.path, path) {
			return true
		}
	}
	return false
}

// handlePage serves a template. If load returns data with its error, the partial page is rendered below the problem.
func (c *console) handlePage(name string, load func(*requestContext) (any, error)) http.HandlerFunc {
	return c.handleAuthenticated(func(rc *requestContext) {
		data, err := load(rc)
		rc.renderPage(name, data, err)
	})
}

// dropDataOnError is for a page that cannot be rendered in part.
func dropDataOnError(data any, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return data, nil
}

func (rc *requestContext) renderError(err error) { rc.renderPage("problem", nil, err) }

func (rc *requestContext) renderPage(name string, data any, err error) {
	pageData, templateName, status := templateData{Data: data, Principal: rc.principal, Query: rc.URL.Query(), path: rc.URL.Path}, "layout", http.StatusOK
	if err != nil {
		if !errors.As(err, &pageData.Problem) {
			rc.Logger.ErrorContext(rc.Context(), "console page failed", "page", name, "error", err)
			pageData.Problem = newProblem(http.StatusInternalServerError, "internal error: see the server log")
		}
		if retryAfter := pageData.Problem.GetHeaders().Get("Retry-After"); retryAfter != "" {
			rc.writer.Header().Set("Retry-After", retryAfter)
		}
		status = pageData.Problem.Status
		if data == nil || status == http.StatusForbidden {
			name = "problem"
		}
		if rc.isHTMXRequest() { // show a toast, and leave the page and its forms unchanged
			templateName = "errorToast"
			rc.writer.Header().Set("Hx-Retarget", "#error-toast")
			rc.writer.Header().Set("Hx-Reselect", ".toast")
			rc.writer.Header().Set("Hx-Reswap", "innerHTML")
			rc.writer.Header().Set("Hx-Replace-Url", "false")
		}
	}
	var html bytes.Buffer
	if err := getTemplates()[name].ExecuteTemplate(&html, templateName, pageData); err != nil {
		rc.Logger.ErrorContext(rc.Context(), "console template failed", "page", name, "error", err)
		http.Error(rc.writer, "This page could not be rendered: see the server log.", http.StatusInternalServerError)
		return
	}
	rc.writer.Header().Set("Content-Type", "text/html; charset=utf-8")
	rc.writer.WriteHeader(status)
	_, _ = html.WriteTo(rc.writer)
}
