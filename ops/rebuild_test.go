package ops_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/ops/status"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/preferences"
	"github.com/outfitguru/outfitguru/schemas"
)

// expectConsistentState waits for every processor, and checks that a rebuild would change nothing and that verify finds no missing event.
func (w fixture) expectConsistentState() {
	w.t.Helper()
	w.waitUntilConsumed(app.ProcessorNames()...)
	for _, name := range app.ProcessorNames() {
		if result := runAction(w.Ops.Repair.Rebuild(name, repair.RebuildRequest{DryRun: true})).requireResult(w.t); result.Changed > 0 || result.Overall {
			w.t.Fatalf("%s disagrees with its publishers: %s", name, toJSON(result))
		}
	}
	w.expectMissingRanges()
}

func listOpenGaps(user *apptest.User) (categories []string) {
	for _, gap := range apptest.List[struct{ Category string }](user, "/gaps?status=open") {
		categories = append(categories, gap.Category)
	}
	return categories
}

// runFaultyPreferences runs a release that treats every negative sentiment as positive.
func (w fixture) runFaultyPreferences() (stop func()) {
	faulty := preferences.Processor
	faulty.Handler = func(ctx context.Context, batch *processors.Batch, events []schemas.Event) error {
		for _, event := range events {
			if feedback, isFeedback := event.State().(*schemas.Feedback); isFeedback {
				for i := range feedback.Reading {
					feedback.Reading[i].Sentiment = 1
				}
			}
		}
		return preferences.Processor.Handler(ctx, batch, events)
	}
	runner, err := processors.New(faulty, processors.Config{DB: w.Pool, Kafka: w.Kafka, Schemas: w.Decoder, Prefix: w.Config.TopicPrefix, Logger: w.Logger})
	testutil.RequireNoError(w.t, err)
	return testutil.RunInBackground(w.t, runner.Run)
}

func TestRepair_CorrectsFaultyReleaseUnderLoad(t *testing.T) {
	t.Parallel()
	for name, runRepair := range map[string]func(fixture) error{
		"rebuild": func(w fixture) error {
			return runAction(w.Ops.Repair.Rebuild("preferences", repair.RebuildRequest{})).err
		},
		"reapply": func(w fixture) error {
			return runAction(w.Ops.Repair.Replay(w.t.Context(), "preferences", repair.ReplayRequest{From: "start", Reapply: true})).err
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newFixture(t, "api", "relay", "gaps", "history", "analytics")
			stop := w.runFaultyPreferences()
			affected, unaffected, concurrent := w.User("affected"), w.User("unaffected"), w.User("concurrent")
			shoes := affected.SubmitNegativeShoeFeedback()[3]
			if slices.Contains(listOpenGaps(affected), "formal_footwear") {
				t.Fatal("the faulty release did not corrupt the state")
			}
			stop()
			w.Run("preferences")
			unaffected.SubmitNegativeShoeFeedback()
			w.waitUntilConsumed(app.ProcessorNames()...)
			countUnaffectedEvents := func() int {
				return testutil.QueryValue[int](t, w.Pool, `select count(*) from outbox.events where user_id = 'unaffected'`)
			}
			before := countUnaffectedEvents()
			runAction(w.Ops.Repair.Rebuild("preferences", repair.RebuildRequest{DryRun: true})).expectJSON(t, `{"users":2,"changed":1,"changedUsers":["affected"]}`)

			repaired := make(chan error, 1)
			go func() { repaired <- runRepair(w) }()
			concurrent.SubmitNegativeShoeFeedback()
			testutil.RequireNoError(t, <-repaired)
			w.expectConsistentState()

			for _, user := range []*apptest.User{affected, unaffected, concurrent} {
				if !slices.Contains(listOpenGaps(user), "formal_footwear") {
					t.Errorf("%s has no gap", user.ID)
				}
			}
			var lastPublished *schemas.Preference
			for _, event := range w.ReadEvents(schemas.PreferencesTopic) {
				if preference := event.State().(*schemas.Preference); preference.Subject == shoes.String() {
					lastPublished = preference
				}
			}
			if !lastPublished.StrongDislike || countUnaffectedEvents() != before {
				t.Errorf("the last published preference is %+v, and %d events of the unaffected user were added", lastPublished, countUnaffectedEvents()-before)
			}
		})
	}
}

func TestLostRange_IsReportedAndClearedByRebuild(t *testing.T) {
	w := newFixture(t, "api", "relay", "history")
	user := w.User("ada")
	coat := user.AddItem("Navy coat", "coat")
	user.LogWear("office", 9, coat)
	w.waitUntilConsumed("history")
	runAction(w.Ops.Groups.Pause("history")).requireResult(t)
	w.waitForStatus("the members to leave", func(report status.SystemStatus) bool { return *report.Processors[2].Members == 0 })
	for day := range 3 {
		user.LogWear("office", day, coat)
	}
	w.waitUntilConsumed()
	partition := testutil.ReadRecords(t, w.Config.KafkaBrokers, w.getTopicName(schemas.WearsTopic))[0].Partition
	w.deleteRecordsBefore(ops.Offset{Topic: w.getTopicName(schemas.WearsTopic), Partition: partition, Offset: 3})
	runAction(w.Ops.Groups.Resume("history", groups.ResumeRequest{})).requireResult(t)
	w.waitUntilConsumed("history")

	report := w.waitForStatus("the loss", func(report status.SystemStatus) bool { return len(report.Processors[2].LostRanges) > 0 })
	if lost := report.Processors[2].LostRanges[0]; lost.From != 1 || lost.To != 3 || !strings.Contains(toJSON(report.Problems), "outfitguru rebuild history") {
		t.Fatalf("got %s", toJSON(report))
	}
	replayed := runAction(w.Ops.Repair.Replay(t.Context(), "history", repair.ReplayRequest{From: fmt.Sprintf("wears:%d:1", partition)})).requireResult(t)
	if !slices.Equal(replayed.Cut, report.Processors[2].LostRanges) || replayed.Skipped != 1 {
		t.Errorf("got %s", toJSON(replayed))
	}

	countLostRanges := func() int { return testutil.QueryValue[int](t, w.Pool, `select count(*) from processing.lost_ranges`) }
	runAction(w.Ops.Repair.Rebuild("history", repair.RebuildRequest{UserID: "nobody"})).requireResult(t)
	if countLostRanges() != 1 {
		t.Error("a partial rebuild cleared the loss")
	}
	runAction(w.Ops.Repair.Rebuild("history", repair.RebuildRequest{})).expectJSON(t, `{"users":1,"changed":1,"changedUsers":["ada"]}`)
	if wears := apptest.List[struct{}](user, "/history"); len(wears) != 4 || countLostRanges() != 0 {
		t.Errorf("there are %d wears and %d lost ranges", len(wears), countLostRanges())
	}
}

func TestRebuild_CoversAllUsersDespiteOneFailure(t *testing.T) {
	w := newFixture(t, "api")
	for _, id := range []string{"ada", "bob"} {
		user := w.User(id)
		user.LogWear("office", 1, user.AddItem("Navy coat", "coat"))
	}
	w.execSQL(`insert into writes.users select 'quiet' || generate_series(1, 2500);
		insert into history.feedback values (gen_random_uuid(), 1, 5, 'orphan', '');
		alter table history.wears add constraint fault check (user_id <> 'ada')`)

	failed := runAction(w.Ops.Repair.Rebuild("history", repair.RebuildRequest{}))
	if actual := toJSON(failed.result); failed.err == nil || actual != `{"users":2502,"changed":2,"changedUsers":["bob","orphan"],"failedUsers":["ada"]}` {
		t.Fatalf("got %s, %v", actual, failed.err)
	}
	w.execSQL(`alter table history.wears drop constraint fault`)
	runAction(w.Ops.Repair.Rebuild("history", repair.RebuildRequest{})).expectJSON(t, `{"users":2503,"changed":1,"changedUsers":["ada"]}`)
}

func TestBackfill_PublishesStateAndTombstonesOnEveryTopic(t *testing.T) {
	w := newFixture(t, app.RoleAll)
	ada, erased := w.User("ada"), w.User("erased")
	outfit := ada.SubmitNegativeShoeFeedback()
	ada.Do(http.MethodPut, "/profile", apptest.Fields{"likes": []string{"navy"}}, nil)
	ada.Do(http.MethodDelete, "/wardrobe/items/"+outfit[2].String(), nil, nil)
	erased.AddItem("Scarf", "scarf")
	erased.Do(http.MethodDelete, "", nil, nil)
	w.waitUntilConsumed(app.ProcessorNames()...)

	result := runAction(w.Ops.Repair.Backfill(repair.BackfillRequest{})).requireResult(t)
	w.expectConsistentState()
	snapshotCount := 0
	for _, topic := range schemas.DefaultCatalog.Topics() {
		versions := map[bool]map[schemas.ID]int64{false: {}, true: {}}
		for _, event := range w.ReadEvents(topic) {
			meta := event.Meta()
			if meta.Snapshot {
				snapshotCount++
			}
			if meta.UserID == "ada" || meta.Generation > 0 {
				versions[meta.Snapshot][meta.AggregateID] = meta.AggregateVersion
			}
		}
		if len(versions[true]) < 2 || toJSON(versions[true]) != toJSON(versions[false]) {
			t.Errorf("on %s the snapshots have versions %v, and the changes %v", topic, versions[true], versions[false])
		}
	}
	if int64(snapshotCount) != result.Events {
		t.Errorf("%d events were published, and %d counted", snapshotCount, result.Events)
	}
	runAction(w.Ops.Repair.Backfill(repair.BackfillRequest{Topic: "wears", UserID: "erased"})).expectJSON(t, `{"events":1}`)
}

func TestRepublish_CopiesRowsUnderUserLocks(t *testing.T) {
	w := newFixture(t, "api", "relay")
	for range 3 {
		w.addItem("ada")
	}
	w.addItem("bob")
	w.waitUntilConsumed()
	republish := func(request repair.RepublishRequest) actionOutcome[repair.RepublishResult] {
		return runAction(w.Ops.Repair.Republish(t.Context(), request))
	}
	records := testutil.ReadRecords(t, w.Config.KafkaBrokers, w.getTopicName(schemas.WardrobeTopic))
	first := records[slices.IndexFunc(records, func(record *kgo.Record) bool { return string(record.Key) == "ada" })]

	// An erasure is in progress, so bob's row must not be republished.
	erasure := testutil.BeginTransaction(t, w.Pool, `select from writes.users where user_id = 'bob' for update`)
	done := make(chan actionOutcome[repair.RepublishResult])
	go func() { done <- republish(repair.RepublishRequest{From: "start"}) }()
	testutil.WaitUntil(t, "the republish to wait", func() bool {
		return testutil.QueryValue[bool](t, w.Pool, `select exists (select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock')`)
	})
	_, err := erasure.Exec(t.Context(), `delete from outbox.events where user_id = 'bob'`)
	testutil.RequireNoError(t, errors.Join(err, erasure.Commit(t.Context())))
	(<-done).expectJSON(t, `{"events":3}`)

	republish(repair.RepublishRequest{From: "end"}).expectJSON(t, `{"events":0}`)
	republish(repair.RepublishRequest{From: "1h", Topic: "wears"}).expectJSON(t, `{"events":0}`)
	republish(repair.RepublishRequest{From: fmt.Sprintf("wardrobe:%d:0", 1-first.Partition)}).expectJSON(t, `{"events":0}`)
	republish(repair.RepublishRequest{From: fmt.Sprintf("wardrobe:%d:1", first.Partition)}).expectJSON(t, `{"events":3}`)
	w.waitUntilConsumed()
	copies := slices.DeleteFunc(testutil.ReadRecords(t, w.Config.KafkaBrokers, first.Topic), func(record *kgo.Record) bool { return !bytes.Equal(record.Value, first.Value) })
	if len(copies) != 3 {
		t.Errorf("the first event is on its topic %d times", len(copies))
	}
}
