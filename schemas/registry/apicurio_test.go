//go:build kafka

package registry_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

// sendRequest returns the body of the response, whose status must be expectedStatus.
func sendRequest(t *testing.T, method, url, contentType string, body []byte, expectedStatus int) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, bytes.NewReader(body))
	testutil.RequireNoError(t, err)
	request.Header.Set("Content-Type", contentType)
	response, err := http.DefaultClient.Do(request)
	testutil.RequireNoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != expectedStatus {
		t.Fatalf("%s %s: status %d, body %s, error %v", method, url, response.StatusCode, text, err)
	}
	return string(text)
}

func TestApicurio_ErrorCodesAndLookups(t *testing.T) {
	t.Parallel()
	url := testutil.StartApicurio(t)
	client, nativeURL := newClient(t, url), strings.Replace(url, "ccompat/v6", "registry/v2", 1)
	expectMissing := func(errorCode string) {
		t.Helper()
		if body := sendRequest(t, http.MethodGet, url+"/schemas/ids/50", "application/json", nil, http.StatusNotFound); !strings.Contains(body, errorCode) {
			t.Errorf("Apicurio answered %s, expected code %s", body, errorCode)
		}
		if _, err := client.Schema(t.Context(), 50); !errors.Is(err, schemas.ErrNoSuchSchema) {
			t.Errorf("code %s: error is %v", errorCode, err)
		}
	}

	// A file that another client registered byte for byte keeps its id.
	eventType := testEventTypes[0]
	body, err := json.Marshal(map[string]string{"schema": eventType.Versions[0]})
	testutil.RequireNoError(t, err)
	sendRequest(t, http.MethodPost, url+"/subjects/"+eventType.Subject(eventType.Topics[0], prefix)+"/versions", "application/json", body, http.StatusOK)
	if ids, err := client.Register(t.Context(), eventType, prefix); err != nil || !slices.Equal(ids, []int{1}) {
		t.Errorf("ids are %v (error %v), expected [1]", ids, err)
	}

	// Content that belongs to no subject.
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, file := range [][2]string{{"json", `{"contentId": 50, "contentHash": "orphan", "canonicalHash": "orphan"}`}, {"data", `"null"`}} {
		entry, err := writer.Create("content/orphan.Content." + file[0])
		testutil.RequireNoError(t, err)
		_, err = io.WriteString(entry, file[1])
		testutil.RequireNoError(t, err)
	}
	testutil.RequireNoError(t, writer.Close())
	sendRequest(t, http.MethodPost, nativeURL+"/admin/import", "application/zip", archive.Bytes(), http.StatusNoContent)
	sendRequest(t, http.MethodGet, nativeURL+"/ids/contentIds/50", "application/json", nil, http.StatusOK)
	expectMissing("40403")

	sendRequest(t, http.MethodPut, nativeURL+"/admin/config/properties/registry.ccompat.legacy-id-mode.enabled",
		"application/json", []byte(`{"value": "true"}`), http.StatusNoContent)
	expectMissing("40401")

	// A wrong base path is an outage.
	if _, err := newClient(t, url+"/wrong").Schema(t.Context(), 1); err == nil || errors.Is(err, schemas.ErrNoSuchSchema) {
		t.Errorf("with a wrong path: error is %v", err)
	}
}
