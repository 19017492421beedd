package registry_test

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	devregistry "github.com/outfitguru/outfitguru/internal/dev/registry"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

const prefix = "test"

// testEventTypes have the same encoding, so only their ids distinguish their records.
var testEventTypes = schemas.DefaultCatalog.EventTypes()[:3]

func buildEntries(ids []int) (entries []registry.Entry) {
	for i, eventType := range testEventTypes {
		entries = append(entries, registry.Entry{ID: ids[i], TypeName: eventType.Name, Version: 1, Schema: eventType.Versions[0]})
	}
	return entries
}

// restoreScenario is the state of a registry after a reset, and the expected outcome of restoring testEventTypes to it.
type restoreScenario struct {
	// storedIDs is 1, 2, 3 if nil.
	storedIDs []int
	// registered is what the registry has given ids 1, 2 and so on: an index of testEventTypes, or foreign.
	registered []int
	// The ids after a restore, with and without IMPORT mode.
	importedIDs, reregisteredIDs []int
}

const foreignSchema = -1

var restoreScenarios = map[string]restoreScenario{
	"empty":                {importedIDs: []int{1, 2, 3}, reregisteredIDs: []int{1, 2, 3}},
	"empty, with id gaps":  {storedIDs: []int{7, 3, 5}, importedIDs: []int{7, 3, 5}, reregisteredIDs: []int{7, 3, 5}},
	"empty, with high ids": {storedIDs: []int{5001, 5002, 5003}, importedIDs: []int{5001, 5002, 5003}, reregisteredIDs: []int{1, 2, 3}},
	"foreign schema":       {registered: []int{foreignSchema}, importedIDs: []int{4, 2, 3}, reregisteredIDs: []int{4, 2, 3}},
	"permuted ids":         {registered: []int{2, 0, 1}, importedIDs: []int{1, 2, 3}, reregisteredIDs: []int{4, 5, 6}},
	"foreign and shifted":  {registered: []int{foreignSchema, 0, 1, 2}, importedIDs: []int{5, 6, 4}, reregisteredIDs: []int{5, 6, 4}},
}

// populateRegistry fills the registry, and returns the stored entries.
func (s restoreScenario) populateRegistry(t *testing.T, client *registry.Client) []registry.Entry {
	for _, index := range s.registered {
		eventType := &schemas.EventType{Name: "Foreign", Topics: []schemas.Topic{"orders"}, Versions: []string{`"string"`}}
		if index != foreignSchema {
			eventType = testEventTypes[index]
		}
		_, err := client.Register(t.Context(), eventType, prefix)
		testutil.RequireNoError(t, err)
	}
	if s.storedIDs == nil {
		return buildEntries([]int{1, 2, 3})
	}
	return buildEntries(s.storedIDs)
}

// restoreEntries restores and registers as the command does, and returns the current ids.
func restoreEntries(t *testing.T, client *registry.Client, stored []registry.Entry) (ids []int, err error) {
	restored, err := client.Restore(t.Context(), schemas.DefaultCatalog, stored, prefix, func(string) error { return nil })
	if err != nil {
		return nil, err
	}
	for _, entry := range stored {
		if i := slices.IndexFunc(restored, func(other registry.Entry) bool { return other.TypeName == entry.TypeName }); i >= 0 {
			entry = restored[i]
		}
		ids = append(ids, entry.ID)
	}
	for _, eventType := range testEventTypes {
		if _, err := client.Register(t.Context(), eventType, prefix, buildEntries(ids)...); err != nil {
			return nil, err
		}
	}
	return ids, client.Verify(t.Context(), buildEntries(ids))
}

// startProxy forwards each request for which intercept returns status 0, and answers the others with that status.
func startProxy(t *testing.T, registryURL string, intercept func(*http.Request) (status int)) string {
	target, err := url.Parse(registryURL)
	testutil.RequireNoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	return startServer(t, func(w http.ResponseWriter, r *http.Request) {
		if status := intercept(r); status != 0 {
			w.WriteHeader(status)
			return
		}
		proxy.ServeHTTP(w, r)
	})
}

func TestRestore_WithImportMode(t *testing.T) {
	t.Parallel()
	for name, scenario := range restoreScenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			client := newClient(t, testutil.StartRegistry(t, devregistry.WithSequentialIDs))
			ids, err := restoreEntries(t, client, scenario.populateRegistry(t, client))
			if err != nil || !slices.Equal(ids, scenario.importedIDs) {
				t.Errorf("ids are %v (error %v), expected %v", ids, err, scenario.importedIDs)
			}
		})
	}
}

func TestRestore_WithoutImportModeDeletesNothing(t *testing.T) {
	t.Parallel()
	for name, scenario := range restoreScenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			client := newClient(t, startProxy(t, testutil.StartRegistryWithoutImport(t), func(r *http.Request) int {
				if r.Method == http.MethodDelete {
					t.Errorf("unexpected request DELETE %s", r.URL)
				}
				return 0
			}))
			ids, err := restoreEntries(t, client, scenario.populateRegistry(t, client))
			if err != nil || !slices.Equal(ids, scenario.reregisteredIDs) {
				t.Errorf("ids are %v (error %v), expected %v", ids, err, scenario.reregisteredIDs)
			}
		})
	}
}

func TestRestore_DeletesNothingWithoutConfirmationOrWorkingImport(t *testing.T) {
	t.Parallel()
	for _, modeStatus := range []int{0, http.StatusForbidden, http.StatusUnprocessableEntity, http.StatusServiceUnavailable} {
		client := newClient(t, startProxy(t, testutil.StartRegistry(t, devregistry.WithSequentialIDs), func(r *http.Request) int {
			if strings.HasPrefix(r.URL.Path, "/mode") {
				return modeStatus
			}
			return 0
		}))
		question, errDeclined := "", errors.New("declined")
		_, err := client.Restore(t.Context(), schemas.DefaultCatalog, restoreScenarios["permuted ids"].populateRegistry(t, client), prefix, func(asked string) error {
			question = asked
			return errDeclined
		})
		// An outage must not be classified as a registry that cannot import.
		if err == nil || errors.Is(err, errDeclined) == (modeStatus == http.StatusServiceUnavailable) || strings.Contains(question, "Delete") != (modeStatus == 0) {
			t.Errorf("/mode status %d: question %q, error %v", modeStatus, question, err)
		}
		testutil.RequireNoError(t, client.Verify(t.Context(), buildEntries([]int{2, 3, 1})))
	}
}

// Every request from the nth write onwards fails, so the registry is left as a killed process would leave it.
func TestRestore_CanBeRepeatedAfterInterruption(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"empty, with id gaps", "permuted ids"} {
		for _, canImport := range []bool{true, false} {
			t.Run(fmt.Sprint(name, ", import ", canImport), func(t *testing.T) {
				t.Parallel()
				scenario, options := restoreScenarios[name], []devregistry.Option{devregistry.WithSequentialIDs}
				expectedIDs := scenario.importedIDs
				if !canImport {
					options, expectedIDs = append(options, devregistry.WithoutImport), scenario.reregisteredIDs
				}
				pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
				handler, err := devregistry.New(t.Context(), pool, options...)
				testutil.RequireNoError(t, err)
				directURL := startServer(t, handler.ServeHTTP)
				var remainingWrites atomic.Int32
				direct, interrupted := newClient(t, directURL), newClient(t, startProxy(t, directURL, func(r *http.Request) int {
					isLookup := r.Method == http.MethodPost && !strings.HasSuffix(r.URL.Path, "/versions")
					if r.Method != http.MethodGet && !isLookup {
						remainingWrites.Add(-1)
					}
					if remainingWrites.Load() < 0 {
						return http.StatusBadGateway
					}
					return 0
				}))

				for writeCount := int32(0); ; writeCount++ {
					testutil.Exec(t, pool, `delete from dev_registry.versions; delete from dev_registry.schemas;
						delete from dev_registry.importing; delete from dev_registry.levels`)
					stored := scenario.populateRegistry(t, direct)
					remainingWrites.Store(writeCount)
					_, interruptedErr := restoreEntries(t, interrupted, stored)
					ids, err := restoreEntries(t, direct, stored)
					if err != nil || !slices.Equal(ids, expectedIDs) {
						t.Fatalf("after %d writes: ids are %v (error %v), expected %v", writeCount, ids, err, expectedIDs)
					}
					testutil.RequireNoError(t, cmp.Or(registerNextVersion(t, direct, testEventTypes[0]), registerNextVersion(t, direct, testEventTypes[2])))
					if interruptedErr == nil {
						return
					}
				}
			})
		}
	}
}

// registerNextVersion fails if the event type's subject is left in IMPORT mode.
func registerNextVersion(t *testing.T, client *registry.Client, eventType *schemas.EventType) error {
	next := *eventType
	next.Versions = []string{strings.Replace(eventType.Versions[0], `"fields": [`, `"fields": [{"name": "gift", "type": "boolean", "default": false},`, 1)}
	_, err := client.Register(t.Context(), &next, prefix)
	return err
}

func TestRegister_SkipsReplacedIDs(t *testing.T) {
	t.Parallel()
	client := newClient(t, testutil.StartRegistry(t, devregistry.WithSequentialIDs))
	ids, err := client.Register(t.Context(), testEventTypes[0], prefix, registry.Entry{ID: 2, TypeName: "Other", Version: 1, PreviousIDs: []int{1}})
	if err != nil || !slices.Equal(ids, []int{3}) {
		t.Errorf("ids are %v (error %v), expected [3]", ids, err)
	}
}
