//go:build kafka

package examples_test

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/schemas"
)

// produceEveryEventType erases a user, and then makes requests that produce every event type.
func produceEveryEventType(user *apptest.User) {
	user.AddItem("Erased", "coat")
	user.Do(http.MethodDelete, "", nil, nil)
	outfit := user.SubmitNegativeShoeFeedback()
	user.SubmitNegativeShoeFeedback()
	gap := "/gaps/" + apptest.List[schemas.Gap](user, "/gaps?status=open")[0].ID.String()
	do := func(method, path string, body any) {
		user.Do(method, path, body, nil)
		apptest.List[schemas.Gap](user, "/gaps") // waits for the processors, so that each change of the gap is emitted
	}
	do(http.MethodPatch, "/wardrobe/items/"+outfit[3].String(), apptest.Fields{"name": "Old oxfords"})
	do(http.MethodDelete, "/wardrobe/items/"+outfit[3].String(), nil)
	do(http.MethodPut, gap+"/dismissal", nil)
	do(http.MethodDelete, gap+"/dismissal", nil)
	user.AddItem("Brown loafers", "loafers")
	do(http.MethodPut, "/profile", apptest.Fields{"timeZone": "Europe/London"})
	plan := user.Create("/plans", apptest.Fields{"occasion": "interview", "startsAt": time.Now().AddDate(0, 0, 3)})
	do(http.MethodDelete, "/plans/"+plan.String(), nil)
	wear := user.LogWear("interview", 1, outfit[0])
	do(http.MethodDelete, "/feedback/"+user.Create("/feedback", apptest.Fields{"wearId": wear, "rating": 4}).String(), nil)
	do(http.MethodDelete, "/wears/"+wear.String(), nil)
}

func installPython(t *testing.T) (directory string) {
	return testutil.InstallPackages(t, "python/requirements.txt", "python3 -m venv venv && venv/bin/pip install --quiet -r requirements.txt")
}

func TestPythonExample_AgreesWithAnalytics(t *testing.T) {
	t.Parallel()
	venv := installPython(t)
	s, dir := apptest.New(t, func(config *app.Config) { config.RegistryURL = testutil.StartRegistryWithoutImport(t) }), t.TempDir()
	s.Run(app.RoleAll)
	python := func(args ...string) string {
		return runCommand(t, newCommand(t, s, filepath.Join(venv, "venv", "bin", "python"), args...))
	}
	query := func(file, sql string) string {
		return python("-c", "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchone())", filepath.Join(dir, file), sql)
	}
	expectAgreement := func(file string, items, wears int64) {
		t.Helper()
		waitUntilCaughtUp(t, s)
		python("python/subscriber.py", filepath.Join(dir, file), "--no-follow", "--group", s.Config.TopicPrefix+"."+file)
		var all analytics.OverallAnalytics
		reply, err := s.API.Send(t.Context(), http.MethodGet, "/v1/analytics", nil, nil)
		testutil.RequireNoError(t, errors.Join(err, reply.Decode(&all)))
		actual := query(file, "select (select count(*) from items), (select count(*) from wears)")
		if actual != fmt.Sprint(all.ItemCount, all.WearCount) || actual != fmt.Sprint(items, wears) {
			t.Fatalf("Python counts %s items and wears, and analytics %d %d; expected %d %d", actual, all.ItemCount, all.WearCount, items, wears)
		}
	}

	produceEveryEventType(s.User("ann"))
	bob := s.User("bob")
	bob.SubmitNegativeShoeFeedback()
	expectAgreement("first", 12, 9)
	const selectChanges = "select count(*), group_concat(distinct type) from changes"
	changes := query("first", selectChanges)
	for _, eventType := range schemas.DefaultCatalog.EventTypes() {
		if !strings.Contains(changes, eventType.Name) {
			t.Errorf("Python read no %s, only %s", eventType.Name, changes)
		}
	}

	backfill, err := s.Ops.Repair.Backfill(repair.BackfillRequest{})
	testutil.RequireNoError(t, err)
	runAction(t, backfill)
	republishAll(t, s)
	expectAgreement("first", 12, 9)
	if after := query("first", selectChanges); after != changes {
		t.Errorf("repairs turned the changes from %s into %s", changes, after)
	}

	writer, err := s.OpenOutbox(t.Context())
	testutil.RequireNoError(t, err)
	for _, envelope := range []schemas.Envelope{{Generation: 1 << 62}, {AggregateVersion: 1 << 62}} {
		envelope.EventID, envelope.UserID, envelope.OccurredAt = schemas.NewID(), "bob", time.Now()
		value, err := writer.Encoder.Encode(&schemas.OutfitWorn{WearEvent: schemas.WearEvent{Envelope: envelope}})
		testutil.RequireNoError(t, err)
		foreign := &kgo.Record{Topic: schemas.WearsTopic.WithPrefix(s.Config.TopicPrefix), Key: []byte("bob"), Value: value}
		testutil.RequireNoError(t, testutil.NewKafkaClient(t, s.Config.KafkaBrokers).ProduceSync(t.Context(), foreign).FirstErr())
	}
	expectAgreement("first", 12, 9)

	bob.Do(http.MethodDelete, "", nil, nil)
	expectAgreement("first", 8, 6)
	expectAgreement("second", 8, 6)
	if rowCount := query("second", "select count(*) from aggregates where user_id = 'bob' or state like '%Erased%'"); rowCount != "0" {
		t.Errorf("%s rows remain after the erasure", rowCount)
	}
}
