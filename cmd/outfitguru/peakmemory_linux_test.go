package main

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestPeakMemory_MaximumInputThroughEveryRouteProcessorAndRepair(t *testing.T) {
	t.Parallel()
	f := newMemoryFixture(t)
	const itemsPerWear = 30
	itemIDs := f.addItems(chooseSize(60, 1000))
	accessoryIDs := f.createAll("add-item", 12, func(int) map[string]any { return map[string]any{"slot": "accessory", "wearsBeforeWash": 0} })
	getWornIDs := func(index int) []schemas.ID { return itemIDs[index%(len(itemIDs)-itemsPerWear):][:itemsPerWear] }
	wearIDs := f.createAll("log-wear", chooseSize(12, 1500), func(index int) map[string]any { return map[string]any{"itemIds": getWornIDs(index)} })
	getFeedbackOverrides := func(index int) map[string]any {
		var sentiments []apptest.Fields
		for _, id := range getWornIDs(index) {
			sentiments = append(sentiments, apptest.Fields{"itemId": id, "sentiment": -1})
		}
		return map[string]any{"wearId": wearIDs[index], "items": sentiments}
	}
	feedbackIDs := f.createAll("submit-feedback", len(wearIDs), getFeedbackOverrides)
	planIDs := f.createAll("add-plan", 10, func(int) map[string]any { return nil })
	f.createAll("set-profile", chooseSize(2, 40), func(int) map[string]any { return nil })

	// Each processor starts with all of that as its backlog.
	var roles []cappedProcess
	for _, role := range append(app.ProcessorNames(), app.RoleRelay) {
		roles = append(roles, f.startRole(role))
	}
	f.waitUntilProcessed(roles...)

	var gaps struct{ Items []struct{ ID schemas.ID } }
	testutil.RequireNoError(t, f.sendUntilAdmitted(f.generateRequest("list-gaps", nil)).Decode(&gaps))
	if len(gaps.Items) == 0 {
		t.Fatal("the generated wardrobe has no gap, which the gap routes need")
	}
	overridesByPath := map[string]map[string]any{
		"/wardrobe/items/{id}": {"id": itemIDs[0]}, "/wears/{id}": {"id": wearIDs[0]}, "/feedback/{id}": {"id": feedbackIDs[1]}, "/plans/{id}": {"id": planIDs[0]},
		"/gaps/{id}": {"id": gaps.Items[0].ID}, "/gaps/{id}/log": {"id": gaps.Items[0].ID}, "/gaps/{id}/dismissal": {"id": gaps.Items[0].ID},
		"/wardrobe/laundry": {"itemIds": itemIDs}, "/wardrobe/imports": {"file": generateFile(chooseSize(100, 5000), 1, 8, 800)},
		"/wears": {"itemIds": getWornIDs(0)}, "/feedback": getFeedbackOverrides(2), "/recommendations": {"include": accessoryIDs},
		"/preferences/{kind}/{subject}/evidence": {"kind": "item", "subject": itemIDs[10]},
	}
	operatorOverrides := map[string]any{
		"processor": "history", "group": "history", "topic": "wears", "from": "start", "to": "end", "topics": nil, "ids": nil, "all": true,
		"error": nil, "exactError": nil, "type": nil,
	}
	for _, operation := range sortOperations(f.operations) {
		userPath, isUserRoute := strings.CutPrefix(operation.Path, "/v1/users/{userId}")
		if !isUserRoute {
			operatorOverrides["dryRun"] = operation.OperationID == "reset-offsets" || operation.OperationID == "recover"
			f.runOperatorRoute(operation, operatorOverrides)
		} else if operation.OperationID != "erase-user" {
			f.runUserRoute(operation, overridesByPath[userPath])
		}
	}
	f.waitUntilProcessed(roles...)

	commands := [][]string{{"status", "--json"}, {"verify"}}
	for _, processor := range app.ProcessorNames() {
		commands = append(commands, []string{"rebuild", processor}, []string{"replay", processor, "--from", "start", "--reapply"})
	}
	for _, args := range append(commands, []string{"recover", "--dry-run"}) {
		f.launcher.startCommand(t, commandLimitMiB, args...).checkExit()
	}
	for _, role := range roles {
		role.stopAndCheck()
	}
	f.launcher.startCommand(t, commandLimitMiB, "republish", "--from", "start").checkExit()
	f.launcher.startCommand(t, commandLimitMiB, "backfill").checkExit()
	all := f.startRole(app.RoleAll)
	f.waitUntilProcessed(all)
	f.runUserRoute(f.operations["erase-user"], nil)
	all.stopAndCheck()
	f.server.stopAndCheck()
}

// sortOperations puts reads first and deletions last, so that each finds what it names, and a resume right after its pause.
func sortOperations(operations map[string]*huma.Operation) []*huma.Operation {
	methods := []string{http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodPost, http.MethodDelete}
	getKey := func(o *huma.Operation) string { return strings.Replace(o.Path, "/resume", "/pause/resume", 1) }
	return slices.SortedFunc(maps.Values(operations), func(a, b *huma.Operation) int {
		return cmp.Or(slices.Index(methods, a.Method)-slices.Index(methods, b.Method), strings.Compare(getKey(a), getKey(b)))
	})
}

// runUserRoute sends concurrent requests, each of which must succeed or be told to retry, and then one that must succeed.
func (f *memoryFixture) runUserRoute(operation *huma.Operation, overrides map[string]any) {
	var running sync.WaitGroup
	for range chooseSize(1, 50) {
		request := f.generateRequest(operation.OperationID, overrides)
		running.Go(func() {
			if reply := f.sendOnce(f.stack.API, request, ""); !isRetryable(reply) && reply.Decode(nil) != nil {
				f.Errorf("%s: %.300v", operation.OperationID, reply.Decode(nil))
			}
		})
	}
	running.Wait()
	if err := f.sendUntilAdmitted(f.generateRequest(operation.OperationID, overrides)).Decode(nil); err != nil {
		f.Errorf("%s: %.300v", operation.OperationID, err)
	}
	f.Logf("%s: the API's peak RSS is %d MiB", operation.OperationID, f.server.readPeakMiB())
}

// runOperatorRoute waits for the action that a request starts. A 4xx passes, since there is no dead letter to name.
func (f *memoryFixture) runOperatorRoute(operation *huma.Operation, overrides map[string]any) {
	reply := f.sendUntilAdmitted(f.generateRequest(operation.OperationID, overrides))
	if reply.Status >= http.StatusInternalServerError {
		f.Errorf("%s: %v", operation.OperationID, reply.Decode(nil))
	}
	for isRunning := reply.Status == http.StatusAccepted; isRunning; time.Sleep(50 * time.Millisecond) {
		var action struct{ State, Error string }
		testutil.RequireNoError(f, f.sendUntilAdmitted(generatedRequest{method: http.MethodGet, path: reply.Header.Get("Location")}).Decode(&action))
		isRunning = action.State == "running"
		if !isRunning && action.State != "done" {
			f.Errorf("%s is %s: %.300s", operation.OperationID, action.State, action.Error)
		}
	}
	f.Logf("%s: status %d, and the API's peak RSS is %d MiB", operation.OperationID, reply.Status, f.server.readPeakMiB())
}
