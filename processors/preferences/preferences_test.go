package preferences_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/preferences"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

var (
	shoes = schemas.WornItem{ID: schemas.DeriveID("shoes"), Type: "dress_shoes", Colors: []string{"Black"}}
	coat  = schemas.WornItem{ID: schemas.DeriveID("coat"), Type: "coat", Colors: []string{"black", "Gray"}}
	shirt = schemas.WornItem{ID: schemas.DeriveID("shirt"), Type: "shirt"}
)

func buildNegativeFeedback(day int, version int64) *schemas.FeedbackSubmitted {
	wearID := schemas.DeriveID("wear", fmt.Sprint(day))
	return &schemas.FeedbackSubmitted{FeedbackEvent: schemas.FeedbackEvent{
		Envelope: schemas.Envelope{UserID: "u", AggregateID: wearID, AggregateVersion: version},
		Feedback: schemas.Feedback{
			ID: schemas.NewID(), WearID: wearID, Rating: 2, WornAt: time.Date(2026, 1, day, 9, 0, 0, 0, time.UTC),
			Items: []schemas.WornItem{shoes, coat, shirt},
			Reading: []schemas.Verdict{
				{ItemID: shoes.ID, Sentiment: -0.9, Source: schemas.FromComment, Text: "I hated these shoes"},
				{ItemID: coat.ID, Sentiment: 0.6, Source: schemas.FromComment},
			},
		},
	}}
}

func buildWithdrawal(day int) schemas.Event {
	event := buildNegativeFeedback(day, 2)
	event.Feedback.Withdrawn = true
	return &schemas.FeedbackWithdrawn{FeedbackEvent: event.FeedbackEvent}
}

func readPreferenceSet(t *testing.T, h *processortest.Harness, userID string) preferences.PreferenceSet {
	t.Helper()
	set, err := preferences.Reader{Pool: h.Pool}.GetAll(t.Context(), userID)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// readAllPages reads a whole list, two rows at a time.
func readAllPages[T any](t *testing.T, read func(after string, limit int) ([]T, string, error)) (all []T) {
	t.Helper()
	for after, first := "", true; first || after != ""; first = false {
		items, next, err := read(after, 2)
		if err != nil || items == nil {
			t.Fatal(items, err)
		}
		all, after = append(all, items...), next
	}
	return all
}

func listPreferences(t *testing.T, h *processortest.Harness, userID, kind string) []preferences.UserPreference {
	return readAllPages(t, func(after string, limit int) ([]preferences.UserPreference, string, error) {
		return preferences.Reader{Pool: h.Pool}.List(t.Context(), userID, kind, after, limit)
	})
}

func TestProcessor_Converges(t *testing.T) {
	t.Parallel()
	processortest.Converges(t, preferences.Processor, func(h *processortest.Harness) any {
		var view []any
		for _, userID := range processortest.Users {
			view = append(view, readPreferenceSet(t, h, userID), listPreferences(t, h, userID, "item"), listPreferences(t, h, userID, "color"))
		}
		return view
	})
}

func TestNegativeFeedback_AccumulatesAndIsWithdrawnExactly(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, preferences.Processor)
	h.Apply(buildNegativeFeedback(1, 1))
	afterOne, rows := readPreferenceSet(t, h, "u"), listPreferences(t, h, "u", "item")
	h.Apply(buildNegativeFeedback(8, 1), buildNegativeFeedback(15, 1))
	afterThree := readPreferenceSet(t, h, "u")
	if afterOne.Items[shoes.ID.String()].StrongDislike || !afterThree.Items[shoes.ID.String()].StrongDislike ||
		afterThree.Items[coat.ID.String()].Score <= 0 || len(afterThree.Items) != 2 ||
		afterThree.Colors["grey"].Score <= 0 || afterThree.Types["dress_shoes"].Score >= 0 || afterThree.Types["dress_shoes"].StrongDislike {
		t.Fatalf("after one feedback %+v, after three %+v", afterOne, afterThree)
	}

	h.Apply(buildWithdrawal(15), buildWithdrawal(8))
	if actual := readPreferenceSet(t, h, "u"); !reflect.DeepEqual(actual, afterOne) || !slices.Equal(listPreferences(t, h, "u", "item"), rows) {
		t.Fatalf("got %+v, expected %+v", actual, afterOne)
	}
	h.Emitted()
	h.Apply(buildWithdrawal(1))
	emitted := h.Emitted()
	neutral := schemas.Preference{Kind: "item", Subject: shoes.ID.String()}
	if len(emitted) != 2 || *emitted[0].State().(*schemas.Preference) != neutral || emitted[0].Meta().AggregateVersion != 4 {
		t.Fatalf("announced %+v", emitted)
	}
	if remaining := slices.Concat(listPreferences(t, h, "u", "item"), listPreferences(t, h, "u", "type")); len(remaining) > 0 {
		t.Fatalf("still listed: %+v", remaining)
	}
}

func TestEvidence_IsListedForEveryKind(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, preferences.Processor)
	cold := buildNegativeFeedback(8, 1)
	cold.Feedback.Warmth = -1
	h.Apply(buildNegativeFeedback(1, 1), cold, buildNegativeFeedback(15, 1))
	reader := preferences.Reader{Pool: h.Pool}
	for target, expected := range map[[2]string]int{{"item", shoes.ID.String()}: 3, {"color", "Black"}: 6, {"type", "oxfords"}: 3, {"warmth", "warmth"}: 1} {
		actual := readAllPages(t, func(after string, limit int) ([]preferences.PreferenceEvidence, string, error) {
			return reader.ListEvidence(t.Context(), "u", target[0], target[1], after, limit)
		})
		if len(slices.Compact(actual)) != expected || target[0] == "item" && (actual[1].FeedbackID != cold.Feedback.ID || actual[0].Words != "I hated these shoes") {
			t.Errorf("%v: got %+v", target, actual)
		}
	}
	if clo := readPreferenceSet(t, h, "u").WarmthClo; clo != 0.0857 {
		t.Errorf("after one cold day the offset is %v", clo)
	}
	_, _, listErr := reader.List(t.Context(), "u", "item", "nonsense", 2)
	_, _, evidenceErr := reader.ListEvidence(t.Context(), "u", "color", "black", "a b c", 2)
	if !reflect.DeepEqual(listErr, apierror.InvalidCursor()) || !reflect.DeepEqual(evidenceErr, apierror.InvalidCursor()) {
		t.Errorf("bad cursors gave %v and %v", listErr, evidenceErr)
	}
}

func TestStatedPreferences_OverrideEvidenceAndAreAnnounced(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, preferences.Processor)
	h.Apply(buildNegativeFeedback(1, 1), buildNegativeFeedback(8, 1), buildNegativeFeedback(15, 1))
	h.Emitted()
	h.Apply(&schemas.ProfileUpdated{ProfileEvent: schemas.ProfileEvent{
		Envelope: schemas.Envelope{UserID: "u", AggregateVersion: 1},
		Profile:  schemas.Profile{Likes: []string{shoes.ID.String()}, Dislikes: []string{"grey", "heels"}},
	}})
	set := readPreferenceSet(t, h, "u")
	if set.Items[shoes.ID.String()] != (preferences.Opinion{Score: 1, Confidence: 1}) ||
		!set.Colors["grey"].StrongDislike || !set.Types["heels"].StrongDislike || len(h.Emitted()) != 3 {
		t.Fatalf("got %+v", set)
	}
}

func TestReapply_RepairsCorruptRows(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, preferences.Processor)
	events := []schemas.Event{buildNegativeFeedback(1, 1), buildNegativeFeedback(8, 1)}
	h.Apply(events...)
	rows, listed := h.Rows(), listPreferences(t, h, "u", "item")
	if _, err := h.Pool.Exec(t.Context(), `
		update preferences.evidence set value = 1; update preferences.tallies set leaning = 'NaN', pieces = 9;
		update preferences.announced set score = 1; insert into preferences.tallies values ('u', 'warmth', 1, 1, 1, now(), '', '') on conflict do nothing`); err != nil {
		t.Fatal(err)
	}
	if counts, err := h.Runner.Applier.Apply(t.Context(), h.Records(events...), processors.Options{Reapply: true, DryRun: true}); err != nil || counts.Applied != 2 {
		t.Fatalf("a dry run gave %+v, %v", counts, err)
	}
	h.Reapply(1, events...)
	if !slices.Equal(h.Rows(), rows) || !slices.Equal(listPreferences(t, h, "u", "item"), listed) {
		t.Fatalf("got %q, expected %q", h.Rows(), rows)
	}
}

// BenchmarkApply applies batches of one feedback for each of 2,000 users, which changes two of their items.
func BenchmarkApply(b *testing.B) {
	const size = 2000
	h := processortest.New(b, preferences.Processor)
	var events []schemas.Event
	for i := range size * b.N {
		event := buildNegativeFeedback(i/size, 1)
		event.UserID = fmt.Sprint("user-", i%size)
		events = append(events, event)
	}
	records := h.Records(events...)
	b.ResetTimer()
	for batch := range slices.Chunk(records, size) {
		if counts, err := h.Runner.Applier.Apply(b.Context(), batch, processors.Options{}); err != nil || counts.Dead > 0 {
			b.Fatal(counts, err)
		}
	}
	b.ReportMetric(float64(len(records))/b.Elapsed().Seconds(), "events/s")
}

func TestTypeOfItem_FollowsNewestWearInAnyOrder(t *testing.T) {
	t.Parallel()
	// Events 1 and 2 have the same time, so the higher wear id is the newest.
	buildEvents := func(userID string) (events []schemas.Event) {
		for i, day := range []int{1, 2, 2} {
			event := buildNegativeFeedback(day, 1)
			event.UserID, event.AggregateID = userID, schemas.ID{byte(i + 1)}
			event.Feedback.Items = []schemas.WornItem{{ID: shoes.ID, Type: fmt.Sprint("type", i)}}
			events = append(events, event)
		}
		return events
	}
	h := processortest.New(t, preferences.Processor)
	for _, batches := range [][][]int{{{0}, {1}, {2}}, {{2}, {1}, {0}}, {{0, 1, 2}}, {{2, 1, 0}}, {{0}, {2, 1}}, {{1}, {2, 0}}} {
		userID := fmt.Sprint(batches)
		events := buildEvents(userID)
		for _, indexes := range batches {
			var batch []schemas.Event
			for _, index := range indexes {
				batch = append(batch, events[index])
			}
			h.Apply(batch...)
		}
		if actual := readPreferenceSet(t, h, userID).Types; len(actual) != 1 || actual["type2"].Score >= 0 {
			t.Errorf("batches %v: types are %v, expected only type2", batches, actual)
		}
	}
}
