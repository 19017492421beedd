package app_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sr"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/check"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// startSequentialRegistry returns a registry that assigned sequential ids, as most do, starting with the event type at firstIndex.
func startSequentialRegistry(t *testing.T, prefix string, firstIndex int) string {
	url := testutil.StartRegistry(t)
	var entries []registry.Entry
	for i := range schemas.DefaultCatalog.EventTypes() {
		eventType := schemas.DefaultCatalog.EventTypes()[(firstIndex+i)%len(schemas.DefaultCatalog.EventTypes())]
		for version, text := range eventType.Versions {
			entries = append(entries, registry.Entry{ID: len(entries) + 1, TypeName: eventType.Name, Version: version + 1, Schema: text})
		}
	}
	client, _ := registry.New(url)
	_, err := client.Restore(t.Context(), schemas.DefaultCatalog, entries, prefix, nil)
	testutil.RequireNoError(t, err)
	return url
}

func newStackWithSequentialRegistry(t *testing.T) *apptest.Stack {
	return apptest.New(t, func(config *app.Config) { config.RegistryURL = startSequentialRegistry(t, config.TopicPrefix, 0) })
}

// expectSubscribersToRead decodes the wardrobe topic with only the registry as the schema source.
func expectSubscribersToRead(t *testing.T, process *app.App, expected int) {
	t.Helper()
	records := testutil.ReadRecords(t, process.Config.KafkaBrokers, schemas.WardrobeTopic.WithPrefix(process.Config.TopicPrefix))
	for _, record := range records {
		_, err := schemas.NewDecoder(schemas.DefaultCatalog, process.Registry).Decode(t.Context(), record.Value)
		testutil.RequireNoError(t, err)
	}
	if len(records) != expected {
		t.Errorf("the topic has %d records, expected %d", len(records), expected)
	}
}

func TestRelay_StopsUntilResetRegistryIsRestored(t *testing.T) {
	t.Parallel()
	s := newStackWithSequentialRegistry(t)
	stop := s.Run(app.RoleAPI, app.RoleRelay)
	s.User("ann").AddItem("Published", "coat")
	testutil.WaitUntil(t, "the first row", func() bool { return len(s.ReadEvents(schemas.WardrobeTopic)) == 1 })
	stop()

	// The id of ClothingItemAdded now resolves to ClothingItemRetired, which has the same fields.
	s.Config.RegistryURL = startSequentialRegistry(t, s.Config.TopicPrefix, 2)
	operator := s.NewProcess(s.Config)
	s.Run(app.RoleAll)
	waitForItemCount(t, s, 1)
	s.User("ann").AddItem("Waiting", "coat")
	testutil.WaitUntil(t, "the relay to report the reset", func() bool {
		return strings.Contains(testutil.QueryValue[string](t, s.Pool, `select trouble from outbox.relay`), "run `outfitguru schemas restore`")
	})
	if err := operator.Setup(t.Context()); !errors.Is(err, registry.ErrReset) || len(s.ReadEvents(schemas.WardrobeTopic)) != 1 {
		t.Fatalf("setup returned %v, and the topic has %d events", err, len(s.ReadEvents(schemas.WardrobeTopic)))
	}

	_, err := operator.RestoreSchemas(t.Context(), confirmAll)
	testutil.RequireNoError(t, errors.Join(err, operator.Setup(t.Context())))
	waitForItemCount(t, s, 2)
	expectSubscribersToRead(t, operator, 2)
}

func TestRelay_PublishesAndWarnsIfRegistryRejectsCredentials(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	unauthorizedServer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	defer unauthorizedServer.Close()
	config := s.Config
	config.RegistryURL = unauthorizedServer.URL
	relay := s.NewProcess(config)
	var log bytes.Buffer
	relay.Logger = slog.New(slog.NewTextHandler(&log, nil))

	s.Run(app.RoleAPI)
	stop := s.RunIn(relay, app.RoleRelay)
	s.User("ann").AddItem("Navy coat", "coat")
	testutil.WaitUntil(t, "the row", func() bool { return len(s.ReadEvents(schemas.WardrobeTopic)) == 1 })
	stop()
	if !strings.Contains(log.String(), "cannot check the registry's ids") {
		t.Errorf("the log is:\n%s", &log)
	}
}

func TestSetup_ImportsStoredIDsIntoEmptyRegistry(t *testing.T) {
	t.Parallel()
	s := newStackWithSequentialRegistry(t)
	s.Config.RegistryURL = testutil.StartRegistry(t)
	operator := s.NewProcess(s.Config)
	testutil.RequireNoError(t, operator.Setup(t.Context()))
	s.Run(app.RoleAPI, app.RoleRelay)
	s.User("ann").AddItem("Navy coat", "coat")
	testutil.WaitUntil(t, "the row", func() bool { return len(s.ReadEvents(schemas.WardrobeTopic)) == 1 })
	expectSubscribersToRead(t, operator, 1)
	if problems, err := check.ReadEmbeddedFiles().CheckRegistry(t.Context(), operator.Registry, schemas.DefaultCatalog, s.Config.TopicPrefix); err != nil || len(problems) > 0 {
		t.Errorf("the check found %v, %v", problems, err)
	}
}

// In a rolling upgrade, the next release has registered a version and writes it while this one's processors still run.
func TestProcessors_ApplyEventsOfNextRelease(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	next := *schemas.DefaultCatalog.TypeOf(&schemas.ClothingItemAdded{})
	latest := next.Versions[len(next.Versions)-1]
	next.Versions = append(next.Versions[:len(next.Versions):len(next.Versions)],
		strings.Replace(latest, `"fields": [`, `"fields": [{"name": "gift", "type": "boolean", "default": false},`, 1))
	ids, err := s.Registry.Register(t.Context(), &next, s.Config.TopicPrefix)
	testutil.RequireNoError(t, err)

	user := s.User("ann")
	user.AddItem("Navy coat", "coat")
	user.Do(http.MethodGet, "/analytics", nil, nil)
	event := s.ReadEvents(schemas.WardrobeTopic)[0].(*schemas.ClothingItemAdded)
	event.EventID, event.AggregateID = schemas.NewID(), schemas.NewID()
	event.Item.ID = event.AggregateID
	value, err := schemas.Encoder{Catalog: schemas.DefaultCatalog, SchemaIDs: map[string]int{next.Name: ids[len(ids)-1]}}.Encode(event)
	testutil.RequireNoError(t, err)
	const gift = "\x01"
	record := &kgo.Record{Topic: schemas.WardrobeTopic.WithPrefix(s.Config.TopicPrefix), Key: []byte("ann"), Value: []byte(string(value[:5]) + gift + string(value[5:]))}
	testutil.RequireNoError(t, testutil.NewKafkaClient(t, s.Config.KafkaBrokers).ProduceSync(t.Context(), record).FirstErr())

	user.AddItem("Grey coat", "coat")
	var userAnalytics analytics.UserAnalytics
	if user.Do(http.MethodGet, "/analytics", nil, &userAnalytics); userAnalytics.ItemCount != 3 {
		t.Errorf("analytics has %d items", userAnalytics.ItemCount)
	}
}

func TestCheckRegistry_NamesIncompatibleFields(t *testing.T) {
	t.Parallel()
	url, eventType := testutil.StartRegistry(t), schemas.DefaultCatalog.TypeOf(&schemas.OutfitWorn{})
	foreign, _ := sr.NewClient(sr.URLs(url))
	_, err := foreign.RegisterSchema(t.Context(), eventType.Subject(schemas.WearsTopic, "p"), sr.Schema{Schema: strings.Replace(eventType.Versions[0], `"occasion"`, `"purpose"`, 1)}, -1, -1)
	testutil.RequireNoError(t, err)
	client, _ := registry.New(url)
	problems, err := check.ReadEmbeddedFiles().CheckRegistry(t.Context(), client, schemas.DefaultCatalog, "p")
	for _, expected := range []string{"wear.occasion", "wear.purpose", "not FULL_TRANSITIVE"} {
		if err != nil || !strings.Contains(fmt.Sprint(problems), expected) {
			t.Errorf("no %s in %v, %v", expected, problems, err)
		}
	}
}
