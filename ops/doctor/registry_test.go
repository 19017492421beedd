package doctor_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/registry"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

func connectToRegistry(s *apptest.Stack, url string) *app.App {
	config := s.Config
	config.RegistryURL = url
	return s.NewProcess(config)
}

func sendToRegistry(t *testing.T, method, url, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	testutil.RequireNoError(t, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	testutil.RequireNoError(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s %s: status = %d", method, url, response.StatusCode)
	}
}

func TestRegistry_WipedOrWithOtherIDs(t *testing.T) {
	t.Parallel()
	s := apptest.NewDurable(t)
	process := connectToRegistry(s, testutil.StartRegistry(t))
	waitForProblemsInStatus(t, process, "RegistryReset registry schema_ids")

	storedID := testutil.QueryValue[int](t, s.Pool, `select min(id) from outbox.schemas`)
	sendToRegistry(t, http.MethodPut, process.Config.RegistryURL+"/mode/others", `{"mode": "IMPORT"}`)
	sendToRegistry(t, http.MethodPost, process.Config.RegistryURL+"/subjects/others/versions", fmt.Sprintf(`{"schema": "\"string\"", "id": %d, "version": 1}`, storedID))
	for _, eventType := range schemas.DefaultCatalog.EventTypes() { // every other schema gets its old id, which the built-in registry derives from its text
		_, err := process.Registry.Register(t.Context(), eventType, s.Config.TopicPrefix)
		testutil.RequireNoError(t, err)
	}
	waitForProblems(t, process, "RegistryReset registry schema_ids")
}

func TestRegistry_RejectedCredentialsAndOutage(t *testing.T) {
	t.Parallel()
	handler, err := registry.New(t.Context(), testutil.OpenPool(t, testutil.CreateDatabase(t)))
	testutil.RequireNoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "secret" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s := apptest.NewDurable(t, func(config *app.Config) { config.RegistryURL = "http://guru:secret@" + server.Listener.Addr().String() })
	waitForProblems(t, s.App)
	waitForProblemsInStatus(t, connectToRegistry(s, "http://guru:wrong@"+server.Listener.Addr().String()), "AccessDenied registry connection")
	assertSummaryContains(t, waitForProblems(t, connectToRegistry(s, "")).Notices, "no URL is set")

	server.Close()
	waitForProblems(t, s.App, "ServiceUnreachable registry connection")
}

func TestRegistry_LoweredCompatibilityLevel(t *testing.T) {
	t.Parallel()
	s := apptest.NewDurable(t)
	subject := schemas.DefaultCatalog.EventTypes()[0].Subject(schemas.DefaultCatalog.EventTypes()[0].Topics[0], s.Config.TopicPrefix)
	sendToRegistry(t, http.MethodPut, s.Config.RegistryURL+"/config/"+subject, `{"compatibility": "NONE"}`)
	assertSummaryContains(t, waitForProblemsInStatus(t, s.App, "UnsafeSetting registry compatibility").Problems, subject)
	testutil.RequireNoError(t, s.Setup(t.Context()))
	waitForProblems(t, s.App)
}
