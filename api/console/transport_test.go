package console

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestInProcessTransport_ReturnsHandlerResponse(t *testing.T) {
	t.Parallel()
	router := chi.NewRouter()
	transport := inProcessTransport{router}
	router.Post("/empty", func(http.ResponseWriter, *http.Request) {})
	router.Post("/echo/{name}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Name", chi.URLParam(r, "name"))
		w.WriteHeader(http.StatusCreated)
		_, _ = io.Copy(w, r.Body)
		w.WriteHeader(http.StatusInternalServerError)
	})
	// Like a console page, this calls the router from inside one of its subrouters.
	router.Route("/outer", func(subrouter chi.Router) {
		subrouter.Post("/page", func(w http.ResponseWriter, r *http.Request) {
			request, err := http.NewRequestWithContext(r.Context(), http.MethodPost, "/echo/inner", nil)
			testutil.RequireNoError(t, err)
			response, err := transport.RoundTrip(request)
			testutil.RequireNoError(t, err)
			defer response.Body.Close()
			w.Header().Set("Name", response.Header.Get("Name"))
			w.WriteHeader(response.StatusCode)
		})
	})

	type result struct {
		status     int
		name, body string
	}
	for path, expected := range map[string]result{
		"/empty":      {http.StatusOK, "", ""},
		"/echo/ada":   {http.StatusCreated, "ada", "payload"},
		"/outer/page": {http.StatusCreated, "inner", ""},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, path, strings.NewReader("payload"))
		testutil.RequireNoError(t, err)
		response, err := transport.RoundTrip(request)
		testutil.RequireNoError(t, err)
		body, err := io.ReadAll(response.Body)
		testutil.RequireNoError(t, err)
		testutil.RequireNoError(t, response.Body.Close())
		if actual := (result{response.StatusCode, response.Header.Get("Name"), string(body)}); actual != expected {
			t.Errorf("POST %s: expected %+v, actual %+v", path, expected, actual)
		}
	}
}
