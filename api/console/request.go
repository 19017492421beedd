package console

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/auth"
)

// requestContext holds the state of one request from a browser.
type requestContext struct {
	*console
	*http.Request
	writer    http.ResponseWriter
	key       string
	principal auth.Principal
}

// parseUTF8Form rejects invalid UTF-8, which JSON encoding would silently replace before the API saw it.
func (rc *requestContext) parseUTF8Form() error {
	if err := rc.ParseForm(); err != nil {
		return err
	}
	for name, values := range rc.Form {
		if !utf8.ValidString(strings.Join(values, " ")) {
			return fmt.Errorf("the value of %.60q is not valid UTF-8", name)
		}
	}
	return nil
}

// isHTMXRequest reports whether htmx sent the request, and will swap the response into the open page.
func (rc *requestContext) isHTMXRequest() bool { return rc.Header.Get("Hx-Request") != "" }

// redirectTo sends the browser to another page.
func (rc *requestContext) redirectTo(location string) {
	if rc.isHTMXRequest() {
		rc.writer.Header().Set("Hx-Redirect", location)
		return
	}
	http.Redirect(rc.writer, rc.Request, location, http.StatusSeeOther)
}

// escapedPathParam returns a path parameter, escaped for use in a path of the API.
func (rc *requestContext) escapedPathParam(name string) string {
	return url.PathEscape(chi.URLParam(rc.Request, name))
}

func newProblem(status int, detail string) *api.Problem {
	return &api.Problem{Status: status, Title: http.StatusText(status), Detail: detail}
}
