package app_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/schemas"
)

const selectUserTables = `select array_agg(table_schema || '.' || table_name) from information_schema.columns where column_name = 'user_id'`

func TestUserData_CoversEveryTableWithUserID(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	// The platform modules erase the first four. The last two hold only an id and its generation.
	covered := append(s.APIConfig(nil).UserData.Tables(), "outbox.events", "writes.replies", "writes.previous_states", "processing.dead_letters", "writes.users", "processing.users")
	for _, table := range testutil.QueryValue[[]string](t, s.Pool, selectUserTables) {
		if !slices.Contains(covered, table) {
			t.Errorf("neither export nor erasure reaches %s", table)
		}
	}
}

func TestErasure_LeavesNoDataAndReusedIDStartsEmpty(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Run(app.RoleAPI, app.RoleRelay)
	stopProcessors := s.Run(app.ProcessorNames()...)
	user, otherUser := s.User("leaver"), s.User("bystander")
	otherUser.AddItem("Scarf", "scarf")

	sendFirstRequest := func() int {
		return user.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Secret hat", "type": "hat"}, http.Header{"Idempotency-Key": {"first"}}).Status
	}
	sendFirstRequest()
	outfit := user.SubmitNegativeShoeFeedback()
	user.Do(http.MethodPut, "/profile", apptest.Fields{"likes": []string{"secret"}, "timeZone": "Asia/Tokyo"}, nil)
	poison := &kgo.Record{Topic: schemas.WearsTopic.WithPrefix(s.Config.TopicPrefix), Key: []byte(user.ID), Value: []byte("Secret poison")}
	testutil.RequireNoError(t, testutil.NewKafkaClient(t, s.Config.KafkaBrokers).ProduceSync(t.Context(), poison).FirstErr())
	user.LogWear("office", 1, outfit...)
	var export struct {
		Tables                       map[string][]any
		Events, Replies, DeadLetters []any
	}
	user.Do(http.MethodGet, "/export", nil, &export)
	if len(export.Tables["wardrobe.items"]) != 5 || len(export.Events) == 0 || len(export.Replies) == 0 || len(export.DeadLetters) == 0 {
		t.Fatalf("the export is %+v", export)
	}

	stopProcessors()
	user.LogWear("office", 0, outfit...) // which the processors will consume after the erasure
	user.Do(http.MethodDelete, "", nil, nil)
	expectNoUserData := func(when string) {
		t.Helper()
		for _, table := range testutil.QueryValue[[]string](t, s.Pool, selectUserTables) {
			rows := testutil.QueryValue[string](t, s.Pool, `select coalesce(string_agg(t::text, ''), '') from `+table+` t where user_id = 'leaver'`)
			for _, marker := range []string{"Secret", "536563726574" /* the same, as bytes */, "secret", "oxfords", "Tokyo", outfit[3].String()} {
				if strings.Contains(rows, marker) {
					t.Errorf("%s, %s holds %q", when, table, marker)
				}
			}
		}
	}
	expectNoUserData("immediately after the erasure")
	if status := sendFirstRequest(); status != http.StatusGone {
		t.Errorf("a retry from before the erasure got %d", status)
	}

	user.AddItem("New shirt", "shirt")
	s.Run(app.ProcessorNames()...)
	var userAnalytics analytics.UserAnalytics
	user.Do(http.MethodGet, "/analytics", nil, &userAnalytics)
	for _, runner := range s.Runners {
		for _, topic := range runner.Topics() {
			_, err := runner.Applier.Apply(t.Context(), testutil.ReadRecords(t, s.Config.KafkaBrokers, topic), processors.Options{Reapply: true})
			testutil.RequireNoError(t, err)
		}
	}
	expectNoUserData("after a replay")
	if user.Do(http.MethodGet, "/analytics", nil, &userAnalytics); userAnalytics.ItemCount != 1 || userAnalytics.WearCount != 0 {
		t.Errorf("the new user has %d items and %d wears", userAnalytics.ItemCount, userAnalytics.WearCount)
	}
	if otherUser.Do(http.MethodGet, "/analytics", nil, &userAnalytics); userAnalytics.ItemCount != 1 {
		t.Errorf("the bystander has %d items", userAnalytics.ItemCount)
	}
	for _, topic := range []schemas.Topic{schemas.WardrobeTopic, schemas.FeedbackTopic, schemas.ProfilesTopic, schemas.PreferencesTopic, schemas.GapsTopic} {
		if !slices.ContainsFunc(s.ReadEvents(topic), func(event schemas.Event) bool { return event.Meta().EventType == "UserErased" }) {
			t.Errorf("the subscribers of %s received no UserErased", topic)
		}
	}
}
