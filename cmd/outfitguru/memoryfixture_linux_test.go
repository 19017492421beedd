package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"
	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

var (
	memoryScale = flag.Float64("memory-scale", 0, "the size of the peak memory tests, from 0 (a quick check) to 1 (full size)")
	memorySeed  = flag.Uint64("memory-seed", 1, "the seed of the peak memory tests' input")
)

// The limits of docs/limits.md, in MiB of peak resident memory.
const apiLimitMiB, processorLimitMiB, commandLimitMiB = 512, 400, 200

func chooseSize(small, full int) int { return small + int(*memoryScale*float64(full-small)) }

// memoryFixture is an API process under the memory cap, and generated input for it.
type memoryFixture struct {
	*testing.T
	stack      *apptest.Stack
	launcher   cappedLauncher
	server     cappedProcess
	operations map[string]*huma.Operation
	generator  inputGenerator
	userID     string
}

func newMemoryFixture(t *testing.T) *memoryFixture {
	f := &memoryFixture{T: t, stack: apptest.New(t), operations: map[string]*huma.Operation{}}
	f.launcher = newCappedLauncher(t, buildEnvironment(f.stack))
	address := reserveAddress(t)
	f.server, f.stack.API.URL = f.launcher.startCommand(t, apiLimitMiB, "run", "api", "--listen", address), "http://"+address
	f.server.waitForOutput(`"running"`)

	document := api.Mount(chi.NewRouter(), api.Config{})
	for _, path := range document.Paths {
		for _, operation := range []*huma.Operation{path.Get, path.Post, path.Put, path.Patch, path.Delete} {
			if operation != nil {
				f.operations[operation.OperationID] = operation
			}
		}
	}
	f.generator = inputGenerator{t: t, random: rand.New(rand.NewPCG(*memorySeed, 0)), registry: document.Components.Schemas}
	f.userID = f.generator.generateText(schemas.MaxUserIDBytes/4, false)
	f.generator.overrides = map[string]any{
		"userId": f.userID, "amount": "999999999999.9999", "currency": "EUR", "timeZone": "America/Argentina/ComodRivadavia", "version": nil, "cleared": nil,
	}
	return f
}

// generatedRequest is a request to one operation.
type generatedRequest struct {
	method, path string
	body         any
}

// generateRequest fills in an operation's path, its page size, its required parameters and its whole body. Filters
// are left out, since they only shrink a response.
func (f *memoryFixture) generateRequest(operationID string, overrides map[string]any) generatedRequest {
	operation, generator := f.operations[operationID], f.generator.withOverrides(overrides)
	request, query := generatedRequest{method: operation.Method, path: operation.Path}, url.Values{}
	for _, parameter := range operation.Parameters {
		if parameter.In == "path" {
			value := fmt.Sprint(generator.generateValue(parameter.Name, parameter.Schema))
			request.path = strings.Replace(request.path, "{"+parameter.Name+"}", url.PathEscape(value), 1)
		} else if parameter.In == "query" && (parameter.Required || parameter.Name == "limit" || parameter.Name == "kind") {
			query.Set(parameter.Name, fmt.Sprint(generator.generateValue(parameter.Name, parameter.Schema)))
		}
	}
	request.path += "?" + query.Encode()
	if body := operation.RequestBody; body != nil && body.Content["application/json"] != nil {
		request.body = generator.generateValue("", body.Content["application/json"].Schema)
	} else if body != nil {
		request.body = overrides["file"]
	}
	return request
}

// sendOnce makes one attempt, with headers of the maximum size.
func (f *memoryFixture) sendOnce(caller client.Client, request generatedRequest, token string) client.Response {
	headerValue := fmt.Sprintf("%0255s", schemas.NewID().String())
	reply, err := caller.Send(f.Context(), request.method, request.path, request.body,
		http.Header{"Idempotency-Key": {headerValue}, "X-Correlation-Id": {headerValue}, "Consistency-Token": {token}})
	if err != nil {
		f.Errorf("%s %.80s: %.200v", request.method, request.path, err)
	}
	return reply
}

func isRetryable(reply client.Response) bool { return reply.Header.Get("Retry-After") != "" }

// sendUntilAdmitted retries a request while it is rejected with Retry-After.
func (f *memoryFixture) sendUntilAdmitted(request generatedRequest) (reply client.Response) {
	testutil.WaitUntil(f, "the request to be admitted", func() bool {
		reply = f.sendOnce(f.stack.API, request, "")
		return !isRetryable(reply)
	})
	return reply
}

// createAll sends count requests to an operation, and returns the ids that they create.
func (f *memoryFixture) createAll(operationID string, count int, getOverrides func(index int) map[string]any) []schemas.ID {
	ids := make([]schemas.ID, count)
	var running errgroup.Group
	running.SetLimit(4)
	for index := range count {
		request := f.generateRequest(operationID, getOverrides(index))
		running.Go(func() error { return f.sendUntilAdmitted(request).Decode(&struct{ ID *schemas.ID }{&ids[index]}) })
	}
	if err := running.Wait(); err != nil {
		f.Fatalf("%s: %.500v", operationID, err)
	}
	return ids
}

func (f *memoryFixture) addItems(count int) []schemas.ID {
	return f.createAll("add-item", count, func(int) map[string]any { return nil })
}

// waitUntilProcessed returns when every processor has applied all of the user's events.
func (f *memoryFixture) waitUntilProcessed(processes ...cappedProcess) {
	token := f.sendUntilAdmitted(f.generateRequest("add-plan", nil)).Header.Get("Consistency-Token")
	deadline := time.Now().Add(time.Duration(chooseSize(3, 20)) * time.Minute)
	for _, operationID := range []string{"list-gaps", "list-history", "get-analytics"} {
		for request := f.generateRequest(operationID, nil); ; {
			reply := f.sendOnce(f.stack.API, request, token)
			if reply.Status == http.StatusOK && reply.Header.Get("Stale-Processors") == "" {
				break
			}
			for _, process := range processes {
				if process.HasExited() {
					f.Fatalf("%s ended with %v\n%.3000s", process.name, process.Wait(), process.readOutput())
				}
			}
			if f.server.HasExited() || time.Now().After(deadline) {
				f.Fatalf("%s got %d, with Stale-Processors %q", operationID, reply.Status, reply.Header.Get("Stale-Processors"))
			}
		}
	}
}

func (f *memoryFixture) startRole(role string) cappedProcess {
	return f.launcher.startCommand(f.T, processorLimitMiB, "run", role, "--listen", reserveAddress(f.T))
}
