package main

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// generateFile returns a CSV file whose extra columns become each item's metadata.
func generateFile(rowCount, extraColumnCount, headingLength, cellLength int) []byte {
	file := []byte("name,type")
	for index := range extraColumnCount {
		file = fmt.Appendf(file, ",h%0*d", headingLength-1, index)
	}
	extraCells := strings.Repeat(","+strings.Repeat("x", cellLength), extraColumnCount)
	for index := range rowCount {
		file = fmt.Appendf(file, "\nCap %d,hat%s", index, extraCells)
	}
	return file
}

// overload is a request that is sent many times at once. {n} in its path becomes the index of each copy.
type overload struct {
	name           string
	count          int
	request        generatedRequest
	expectedStatus int
}

// sendOverloads sends every copy at once, spread over the callers, and returns how many of each load were admitted.
func (f *memoryFixture) sendOverloads(callers []client.Client, loads ...overload) map[string]int {
	var running sync.WaitGroup
	var mutex sync.Mutex
	admittedCounts := map[string]int{}
	for _, load := range loads {
		for index := range load.count {
			request := load.request
			request.path = strings.Replace(request.path, "{n}", fmt.Sprint(len(loads), "-", index), 1)
			running.Go(func() {
				reply, err := callers[index%len(callers)].Send(f.Context(), request.method, request.path, request.body,
					http.Header{"Idempotency-Key": {fmt.Sprint(load.name, len(loads), index)}})
				mutex.Lock()
				defer mutex.Unlock()
				// A client that is still sending a refused body may see its connection close first.
				if isCutOff := err != nil && request.body != nil; reply.Status == load.expectedStatus {
					admittedCounts[load.name]++
				} else if !isCutOff && !isRetryable(reply) {
					f.Errorf("%s: status %d, %.200s, %.200v", load.name, reply.Status, reply.Body, err)
				}
			})
		}
	}
	running.Wait()
	return admittedCounts
}

func TestPeakMemory_OverloadFromManyCallers(t *testing.T) {
	t.Parallel()
	f := newMemoryFixture(t)
	callers := make([]client.Client, 5)
	for index := range callers {
		_, key, err := f.stack.Keys.Create(t.Context(), fmt.Sprint("caller ", index), auth.Scopes, "")
		testutil.RequireNoError(t, err)
		callers[index] = client.Client{URL: f.stack.API.URL, Key: key}
	}
	itemIDs := f.addItems(chooseSize(100, 1000))
	newImport := func(query string, file []byte) generatedRequest {
		return generatedRequest{http.MethodPost, "/v1/users/importer{n}/wardrobe/imports" + query, file}
	}
	rowCount, importCount := chooseSize(500, 20_000), chooseSize(2, 5)
	loads := []overload{
		{"washes", chooseSize(5, 50), f.generateRequest("wash-items", map[string]any{"itemIds": itemIDs}), http.StatusOK},
		{"pages", chooseSize(20, 150), f.generateRequest("list-items", nil), http.StatusOK},
		{"recommendations", chooseSize(5, 50), f.generateRequest("recommend", map[string]any{"include": nil}), http.StatusOK},
		{"exports", chooseSize(2, 20), f.generateRequest("export-user", nil), http.StatusOK},
		{"JSON bodies", chooseSize(5, 50), generatedRequest{http.MethodPost, "/v1/users/{n}/wardrobe/items",
			[]byte(`{"colors":[` + strings.Repeat(`"`+strings.Repeat("x", 100)+`",`, 9990) + `""]}`)}, http.StatusUnprocessableEntity},
		{"imports with long headings", chooseSize(1, 5), newImport("?dryRun=true", generateFile(20_000, 75, 100, 1)), http.StatusRequestEntityTooLarge},
		{"imports with 200 columns", importCount, newImport("?dryRun=true", generateFile(rowCount/2, 198, 4, 3)), http.StatusOK},
		{"largest dry runs", importCount, newImport("?dryRun=true", generateFile(rowCount, 8, 100, 100)), http.StatusOK},
		{"largest imports", importCount, newImport("", generateFile(rowCount, 8, 100, 100)), http.StatusOK},
	}
	for _, load := range loads {
		admittedCount := f.sendOverloads(callers, load)[load.name]
		if admittedCount == 0 { // on a busy machine, every copy may time out
			single := load
			single.count = 1
			testutil.WaitUntil(t, "one of the "+load.name+" to be admitted", func() bool { return f.sendOverloads(callers, single)[load.name] == 1 })
		}
		t.Logf("%d %s: %d admitted, and the API's peak RSS is %d MiB", load.count, load.name, admittedCount, f.server.readPeakMiB())
	}
	if *memoryScale > 0 {
		t.Log("admitted when all are sent at once:", f.sendOverloads(callers, loads...))
	}
	f.server.stopAndCheck()
}
