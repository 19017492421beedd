// Package apptest runs the application inside a test, on real Postgres and whichever broker the tests use.
package apptest

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

// Stack is an application that has been set up. No role runs until [Stack.Run].
type Stack struct {
	*app.App
	// API has a key with every scope, and the address of the API that was started last.
	API client.Client
	t   testing.TB
}

// New sets up an application on its own services. changes modify the configuration first.
func New(t testing.TB, changes ...func(*app.Config)) *Stack {
	t.Helper()
	brokers, prefix := testutil.GetKafkaCluster(t)
	config := app.Config{
		Connections: app.Connections{DatabaseURL: testutil.CreateDatabase(t), KafkaBrokers: brokers, RegistryURL: testutil.StartRegistry(t)},
		Topics:      app.Topics{TopicPrefix: prefix, TopicPartitions: 2, TopicRetention: time.Hour},
	}
	for _, change := range changes {
		change(&config)
	}
	s := &Stack{t: t}
	s.App = s.NewProcess(config)
	testutil.RequireNoError(t, s.Setup(t.Context()))
	var err error
	_, s.API.Key, err = s.Keys.Create(t.Context(), "test", auth.Scopes, "")
	testutil.RequireNoError(t, err)
	return s
}

// NewDurable is [New] on [testutil.CreateDurableDatabase], for a test that expects a healthy status.
func NewDurable(t testing.TB, changes ...func(*app.Config)) *Stack {
	t.Helper()
	return New(t, append(changes, func(config *app.Config) { config.DatabaseURL = testutil.CreateDurableDatabase(t) })...)
}

// Start is [New] with every role running.
func Start(t testing.TB) *Stack {
	t.Helper()
	s := New(t)
	s.Run(app.RoleAll)
	return s
}

// NewProcess returns a separate application instance, as another process with config would have.
func (s *Stack) NewProcess(config app.Config, kafka ...kgo.Opt) *app.App {
	s.t.Helper()
	process, err := app.New(config, slog.New(slog.NewTextHandler(s.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})), kafka...)
	testutil.RequireNoError(s.t, err)
	s.t.Cleanup(process.Close)
	return process
}

// Run runs roles in a new application instance, until the test ends or stop is called.
func (s *Stack) Run(roles ...string) (stop func()) {
	s.t.Helper()
	return s.RunIn(s.NewProcess(s.Config), roles...)
}

// RunIn is [Stack.Run] in a process that the test has altered.
func (s *Stack) RunIn(process *app.App, names ...string) (stop func()) {
	s.t.Helper()
	roles, err := app.ParseRoles(names)
	testutil.RequireNoError(s.t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testutil.RequireNoError(s.t, err)
	if roles[0] == app.RoleAPI {
		s.API.URL = "http://" + listener.Addr().String()
	}
	return testutil.RunInBackground(s.t, func(ctx context.Context) {
		defer process.Close()
		if err := process.Run(ctx, roles, listener); err != nil {
			s.t.Error(err)
		}
	})
}

// WaitUntilPublished waits until no outbox row is pending.
func (s *Stack) WaitUntilPublished() {
	s.t.Helper()
	testutil.WaitUntil(s.t, "every event to be published", func() bool {
		return testutil.QueryValue[int](s.t, s.Pool, `select count(*) from outbox.pending`) == 0
	})
}

// ReadEvents decodes everything on a topic.
func (s *Stack) ReadEvents(topic schemas.Topic) (events []schemas.Event) {
	s.t.Helper()
	for _, record := range testutil.ReadRecords(s.t, s.Config.KafkaBrokers, topic.WithPrefix(s.Config.TopicPrefix)) {
		event, err := s.Decoder.Decode(s.t.Context(), record.Value)
		testutil.RequireNoError(s.t, err)
		events = append(events, event)
	}
	return events
}

// Fields is a JSON object.
type Fields = map[string]any

// User calls the API as one user, and fails the test on anything but success.
type User struct {
	client.User
	stack *Stack
}

// User returns a user of the API that was started last.
func (s *Stack) User(id string) *User { return &User{client.User{ID: id}, s} }

// Try sends one request, and returns its response regardless of the status.
func (u *User) Try(method, path string, body any, header http.Header) client.Response {
	u.stack.t.Helper()
	u.Client = u.stack.API
	reply, err := u.Call(u.stack.t.Context(), method, path, body, header)
	testutil.RequireNoError(u.stack.t, err)
	return reply
}

// Do repeats a request until no processor is stale, and decodes the response into result, which may be nil.
func (u *User) Do(method, path string, body, result any) {
	u.stack.t.Helper()
	var reply client.Response
	testutil.WaitUntil(u.stack.t, "the processors to catch up with "+path, func() bool {
		reply = u.Try(method, path, body, nil)
		return reply.Header.Get("Stale-Processors") == ""
	})
	if err := reply.Decode(result); err != nil {
		u.stack.t.Fatalf("%s %s: %v", method, path, err)
	}
}

// Create posts a draft, and returns the id of the new resource.
func (u *User) Create(path string, draft Fields) schemas.ID {
	u.stack.t.Helper()
	var created struct{ ID schemas.ID }
	u.Do(http.MethodPost, path, draft, &created)
	return created.ID
}

// AddItem adds an item of itemType.
func (u *User) AddItem(name, itemType string) schemas.ID {
	u.stack.t.Helper()
	return u.Create("/wardrobe/items", Fields{"name": name, "type": itemType})
}

// LogWear logs a wear dated daysAgo days in the past.
func (u *User) LogWear(occasion string, daysAgo int, items ...schemas.ID) schemas.ID {
	u.stack.t.Helper()
	return u.Create("/wears", Fields{"itemIds": items, "occasion": occasion, "wornAt": time.Now().AddDate(0, 0, -daysAgo)})
}

// SubmitNegativeShoeFeedback gives the user a formal outfit, and three wears with negative feedback on its shoes.
// That opens the gap formal_footwear. It returns the shirt, trousers, coat and shoes.
func (u *User) SubmitNegativeShoeFeedback() []schemas.ID {
	u.stack.t.Helper()
	outfit := []schemas.ID{
		u.AddItem("White shirt", "dress_shirt"), u.AddItem("Grey trousers", "dress_trousers"), u.AddItem("Navy coat", "coat"), u.AddItem("Black oxfords", "dress_shoes"),
	}
	for _, daysAgo := range []int{21, 14, 7} {
		wear := u.LogWear("important_meeting", daysAgo, outfit...)
		u.Create("/feedback", Fields{"wearId": wear, "rating": 2, "comment": "The coat worked, but I hated these shoes"})
	}
	return outfit
}

// List returns the first page of a list.
func List[Item any](u *User, path string) []Item {
	u.stack.t.Helper()
	var page struct{ Items []Item }
	u.Do(http.MethodGet, path, nil, &page)
	return page.Items
}
