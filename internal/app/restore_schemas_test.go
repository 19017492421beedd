package app_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	devregistry "github.com/outfitguru/outfitguru/internal/dev/registry"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// startWithReplaceableRegistry sets up a stack with sequential schema ids from 1. replaceRegistry changes the registry behind its URL.
func startWithReplaceableRegistry(t *testing.T) (s *apptest.Stack, replaceRegistry func(registryURL string)) {
	var target atomic.Pointer[url.URL]
	replaceRegistry = func(registryURL string) {
		parsed, err := url.Parse(registryURL)
		testutil.RequireNoError(t, err)
		target.Store(parsed)
	}
	replaceRegistry(testutil.StartRegistry(t, devregistry.WithSequentialIDs))
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target.Load()) }})
	t.Cleanup(proxy.Close)
	return apptest.New(t, func(config *app.Config) { config.RegistryURL = proxy.URL }), replaceRegistry
}

// registerForeignSchemas gives ids 1 to count to the schemas of another team, in shifted order.
func registerForeignSchemas(t *testing.T, registryURL string, count int) {
	client, err := registry.New(registryURL)
	testutil.RequireNoError(t, err)
	for i := range count {
		eventType := *schemas.DefaultCatalog.EventTypes()[(i+2)%len(schemas.DefaultCatalog.EventTypes())]
		eventType.Versions = []string{strings.ReplaceAll(eventType.Versions[0], eventType.Namespace, "com.example")}
		_, err := client.Register(t.Context(), &eventType, "others")
		testutil.RequireNoError(t, err)
	}
}

func confirmAll(string) error { return nil }

func waitForItemCount(t *testing.T, s *apptest.Stack, expected int64) {
	t.Helper()
	var userAnalytics analytics.UserAnalytics
	testutil.WaitUntil(t, fmt.Sprint(expected, " items"), func() bool {
		s.User("ann").Do(http.MethodGet, "/analytics", nil, &userAnalytics)
		return userAnalytics.ItemCount == expected
	})
}

// decodeWithRegistry returns the item names on the wardrobe topic as a new subscriber reads them, and "?" for a malformed record.
func decodeWithRegistry(t *testing.T, s *apptest.Stack) string {
	var names []string
	decoder := schemas.NewDecoder(schemas.DefaultCatalog, s.Registry)
	for _, record := range testutil.ReadRecords(t, s.Config.KafkaBrokers, schemas.WardrobeTopic.WithPrefix(s.Config.TopicPrefix)) {
		event, err := decoder.Decode(t.Context(), record.Value)
		if errors.Is(err, schemas.ErrMalformed) {
			names = append(names, "?")
			continue
		}
		testutil.RequireNoError(t, err)
		names = append(names, event.(*schemas.ClothingItemAdded).Item.Name)
	}
	return strings.Join(names, " ")
}

func TestSetup_RestoresIDsOfEmptyRegistryWithoutImportMode(t *testing.T) {
	t.Parallel()
	s, replaceRegistry := startWithReplaceableRegistry(t)
	s.Run(app.RoleAPI)
	s.User("ann").AddItem("pending", "coat")
	replaceRegistry(testutil.StartRegistryWithoutImport(t))
	testutil.RequireNoError(t, s.Setup(t.Context()))

	s.Run(app.RoleRelay)
	s.WaitUntilPublished()
	if names := decodeWithRegistry(t, s); names != "pending" {
		t.Errorf("a subscriber reads %q", names)
	}
	if count := testutil.QueryValue[int](t, s.Pool, `select count(*) from outbox.schema_aliases`); count != 0 {
		t.Errorf("setup stored %d aliases", count)
	}
}

func TestRestoreSchemas_ReplacesReassignedIDs(t *testing.T) {
	t.Parallel()
	s, replaceRegistry := startWithReplaceableRegistry(t)
	s.Run(app.RoleAll) // It caches the original ids, and is never restarted.
	user := s.User("ann")
	user.AddItem("published", "coat")
	waitForItemCount(t, s, 1)

	wipedURL := testutil.StartRegistryWithoutImport(t)
	registerForeignSchemas(t, wipedURL, 5)
	replaceRegistry(wipedURL)
	// The relay consults its check only when it has rows to publish.
	testutil.WaitUntil(t, "the relay to stop", func() bool {
		s.User("bob").Do(http.MethodPut, "/profile", apptest.Fields{"dislikes": []string{schemas.NewID().String()[:8]}}, nil)
		return strings.Contains(testutil.QueryValue[string](t, s.Pool, `select trouble from outbox.relay`), "run `outfitguru schemas restore`")
	})
	user.AddItem("pending", "coat")
	if err := s.Setup(t.Context()); !errors.Is(err, registry.ErrReset) || !strings.Contains(err.Error(), "run `outfitguru schemas restore`") {
		t.Fatalf("setup returned %v", err)
	}

	schemaCount := testutil.QueryValue[int](t, s.Pool, `select count(*) from outbox.schemas`)
	result, err := s.RestoreSchemas(t.Context(), confirmAll)
	if err != nil || len(result.Replaced) != 5 || result.Replaced[0] != (app.ReplacedSchemaID{Type: "ClothingItemAdded", Version: 1, PreviousID: 1, CurrentID: schemaCount + 1}) {
		t.Fatalf("restore returned %+v, %v", result, err)
	}
	repeated, err := s.RestoreSchemas(t.Context(), nil)
	if err != nil || repeated.RestoredCount != 0 || !repeated.ReplacedAt.Equal(*result.ReplacedAt) {
		t.Fatalf("a second restore returned %+v, %v", repeated, err)
	}
	testutil.RequireNoError(t, s.Setup(t.Context()))
	user.AddItem("new", "coat")
	waitForItemCount(t, s, 3)

	republish, err := s.Ops.Repair.Republish(t.Context(), repair.RepublishRequest{From: "start", UserID: "ann"})
	testutil.RequireNoError(t, err)
	_, err = republish.Run(t.Context(), "test", nil)
	testutil.RequireNoError(t, err)
	s.WaitUntilPublished()
	if names := decodeWithRegistry(t, s); names != "? pending new published pending new" {
		t.Errorf("a subscriber reads %q", names)
	}
	// Debezium publishes rows as they were inserted.
	if count := testutil.QueryValue[int](t, s.Pool, `select count(*) from outbox.events where substring(value from 2 for 4) = int4send($1)`, schemaCount+1); count != 4 {
		t.Errorf("%d outbox rows have the current id, expected the new row and three copies", count)
	}

	// A second reset reassigns both the original and the current ids.
	replaceRegistry(testutil.StartRegistry(t, devregistry.WithSequentialIDs, devregistry.WithoutImport))
	registerForeignSchemas(t, s.Config.RegistryURL, len(s.Catalog.EventTypes()))
	_, err = s.RestoreSchemas(t.Context(), confirmAll)
	testutil.RequireNoError(t, err)
	user.AddItem("last", "coat")
	waitForItemCount(t, s, 4)
	if names := decodeWithRegistry(t, s); !strings.HasSuffix(names, " last") {
		t.Errorf("a subscriber reads %q", names)
	}
	s.App = s.NewProcess(s.Config) // with an empty schema cache
	for _, event := range s.ReadEvents(schemas.WardrobeTopic) {
		if _, isAdded := event.(*schemas.ClothingItemAdded); !isAdded {
			t.Errorf("a processor reads a %T", event)
		}
	}
	verification, err := s.Ops.Verifier.Verify().Run(t.Context(), "test", nil)
	if err != nil || len(verification.MissingRanges) > 0 {
		t.Errorf("verify returned %+v, %v", verification, err)
	}
	if count := testutil.QueryValue[int](t, s.Pool, `select count(*) from processing.dead_letters`); count != 0 {
		t.Errorf("processors made %d dead letters", count)
	}
}

func TestProcessor_DeadLettersUnknownSchemaID(t *testing.T) {
	t.Parallel()
	s := apptest.New(t, func(config *app.Config) { config.RegistryURL = testutil.StartRegistryWithoutImport(t) })
	record := &kgo.Record{Topic: schemas.WardrobeTopic.WithPrefix(s.Config.TopicPrefix), Key: []byte("ann"), Value: []byte{0, 0, 0, 1, 0, 0}}
	testutil.RequireNoError(t, testutil.NewKafkaClient(t, s.Config.KafkaBrokers).ProduceSync(t.Context(), record).FirstErr())
	s.Run(app.RoleAPI, app.RoleRelay, "analytics")
	s.User("ann").AddItem("Navy coat", "coat")
	waitForItemCount(t, s, 1)
	if message := testutil.QueryValue[string](t, s.Pool, `select error from processing.dead_letters`); !strings.Contains(message, "id 256: no such schema") {
		t.Errorf("the dead letter's error is %q", message)
	}
}
