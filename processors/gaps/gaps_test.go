package gaps_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

var shoeGapID = schemas.DeriveID("gap", "u", "formal_footwear")

func newEnvelope(name string, version int64) schemas.Envelope {
	return schemas.Envelope{UserID: "u", AggregateID: schemas.DeriveID(name), AggregateVersion: version}
}

func buildFormalItemEvent(name, slot string, version int64, retired *time.Time) schemas.Event {
	return &schemas.ClothingItemUpdated{ItemEvent: schemas.ItemEvent{Envelope: newEnvelope(name, version), Item: schemas.Item{
		ID: schemas.DeriveID(name), Type: name, Slot: slot, Formality: schemas.Formality{Min: 3, Max: 5}, RetiredAt: retired,
	}}}
}

func buildWearEvent(name string, version int64) schemas.Event {
	return &schemas.OutfitWorn{WearEvent: schemas.WearEvent{Envelope: newEnvelope(name, version), Wear: schemas.Wear{
		ID: schemas.DeriveID(name), Occasion: name, WornAt: time.Unix(1.8e9, 0), Retracted: version > 1,
	}}}
}

func buildDislikeEvent(kind, subject string) schemas.Event {
	return &schemas.PreferenceChanged{PreferenceEvent: schemas.PreferenceEvent{
		Envelope: newEnvelope(kind+subject, 1), Preference: schemas.Preference{Kind: kind, Subject: subject, StrongDislike: true},
	}}
}

func buildDismissalEvent(version int64, reasons ...string) schemas.Event {
	return &schemas.GapDismissalChanged{DismissalEvent: schemas.DismissalEvent{
		Envelope: newEnvelope("dismissal", version), Dismissal: schemas.Dismissal{GapID: shoeGapID, Category: "formal_footwear", Reasons: reasons},
	}}
}

// listUnresolvedGaps omits what depends on the order of events: resolved gaps, versions and times.
func listUnresolvedGaps(t *testing.T, h *processortest.Harness, userIDs ...string) (all []gaps.WardrobeGap) {
	for _, userID := range userIDs {
		for after, first := "", true; first || after != ""; first = false {
			page, next, err := gaps.Reader{Pool: h.Pool}.List(t.Context(), userID, "", after, 5)
			if err != nil {
				t.Error(err)
			}
			for _, gap := range page {
				gap.Version, gap.ChangedAt = 0, time.Time{}
				if gap.Status != gaps.Resolved {
					all = append(all, gap)
				}
			}
			after = next
		}
	}
	return all
}

func TestProcessor_Converges(t *testing.T) {
	t.Parallel()
	processortest.Converges(t, gaps.Processor, func(h *processortest.Harness) any { return listUnresolvedGaps(t, h, processortest.Users...) })
}

func TestGap_TransitionsWithTheirCauses(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, gaps.Processor)
	h.Apply(buildFormalItemEvent("gown", "one_piece", 1, nil), buildFormalItemEvent("heels", "footwear", 1, nil), buildWearEvent("important_meeting", 1))
	heels, retiredAt := schemas.DeriveID("heels"), new(time.Unix(1.8e9, 0))
	steps := []struct {
		causeID  schemas.Event
		expected string
	}{
		{buildDislikeEvent("item", heels.String()), "Opened only_disliked"},
		{buildDismissalEvent(1, "only_disliked"), "Dismissed only_disliked"},
		{buildDismissalEvent(2), "Opened only_disliked"},
		{buildFormalItemEvent("loafers", "footwear", 1, nil), "Resolved only_disliked"},
		{buildFormalItemEvent("loafers", "footwear", 2, retiredAt), "Opened only_disliked"},
		{buildDismissalEvent(3, "only_disliked"), "Dismissed only_disliked"},
		{buildFormalItemEvent("heels", "footwear", 2, retiredAt), "Opened missing"},
		{buildFormalItemEvent("flats", "footwear", 1, nil), "Resolved missing"},
		{buildDismissalEvent(4), ""},
		{buildDislikeEvent("type", "flats"), "Opened only_disliked"},
		{buildWearEvent("wedding", 1), "Updated only_disliked"},
		{buildWearEvent("wedding", 2), "Updated only_disliked"},
		{buildWearEvent("important_meeting", 2), "Resolved only_disliked"},
	}
	var causes []schemas.ID
	for i, step := range steps {
		h.Apply(step.causeID, buildFormalItemEvent(fmt.Sprint("top", i), "top", 1, nil))
		actual := ""
		for _, event := range h.Emitted() {
			gap := event.State().(*schemas.Gap)
			actual += event.Meta().EventType[len("WardrobeGap"):] + " " + gap.Reason
			causes = append(causes, *event.Meta().CausationID)
			if gap.ID != shoeGapID || *event.Meta().CausationID != step.causeID.Meta().EventID {
				t.Errorf("step %d: the wrong gap or cause in %+v", i, event)
			}
			if i == 0 && (gap.Explanation != "The only shoes you have for important meetings are ones you dislike." ||
				gap.Priority != "high" || !slices.Equal(gap.ItemIDs, []schemas.ID{heels})) {
				t.Errorf("opened as %+v", gap)
			}
		}
		if actual != step.expected {
			t.Fatalf("step %d: got %q, expected %q", i, actual, step.expected)
		}
	}

	h.Rebuild([]string{"u"}, nil)
	reader := gaps.Reader{Pool: h.Pool}
	newer, next, _ := reader.ListTransitions(t.Context(), "u", shoeGapID, "", 10)
	older, end, err := reader.ListTransitions(t.Context(), "u", shoeGapID, next, 10)
	var logged []schemas.ID
	for _, entry := range slices.Backward(slices.Concat(newer, older)) {
		logged = append(logged, *entry.CausationID)
	}
	if err != nil || end != "" || !slices.Equal(logged, causes) {
		t.Errorf("after a rebuild the log has %v, expected %v (%v)", logged, causes, err)
	}
	if _, err := reader.Get(t.Context(), "other", shoeGapID); !reflect.DeepEqual(err, apierror.NotFound("the user has no gap %s", shoeGapID)) {
		t.Errorf("another user's gap gave %v", err)
	}
}

func TestReapply_RepairsCorruptRows(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, gaps.Processor)
	events := []schemas.Event{buildFormalItemEvent("gown", "one_piece", 1, nil), buildWearEvent("wedding", 1)}
	h.Apply(events...)
	rows, open := h.Rows(), listUnresolvedGaps(t, h, "u")
	if _, err := h.Pool.Exec(t.Context(), `
		update gaps.items set uses = 1; update gaps.announced set state = '{"category": "formal_footwear"}';
		update gaps.standings set standing = '{"acceptable": [9], "diary": {"date": [1800000000]}}'`); err != nil {
		t.Fatal(err)
	}
	h.Reapply(1, events...)
	if actual := listUnresolvedGaps(t, h, "u"); !slices.Equal(h.Rows(), rows) || !reflect.DeepEqual(actual, open) {
		t.Fatalf("got %q and %+v, expected %q and %+v", h.Rows(), actual, rows, open)
	}
}

// BenchmarkApply applies batches of 2,000 users' wears, washes and preference changes, in wardrobes that have no gap.
func BenchmarkApply(b *testing.B) {
	const size = 2000
	h := processortest.New(b, gaps.Processor)
	random := rand.New(rand.NewPCG(1, 0))
	var wardrobes, events []schemas.Event
	for i := range size * b.N {
		userID, version := fmt.Sprint("user-", i%size), int64(i+2)
		if i < size {
			wardrobes = append(wardrobes, buildFormalItemEvent("gown", "one_piece", 1, nil), buildFormalItemEvent("heels", "footwear", 1, nil))
			wardrobes[2*i].Meta().UserID, wardrobes[2*i+1].Meta().UserID = userID, userID
		}
		event := buildFormalItemEvent("gown", "one_piece", version, nil)
		switch random.IntN(3) {
		case 0:
			event = buildWearEvent([]string{"office", "date", "dinner", "party"}[random.IntN(4)], 1)
			state := event.State().(*schemas.Wear)
			state.ID, state.WornAt = schemas.NewID(), state.WornAt.AddDate(0, 0, i/size)
		case 1:
			event = buildDislikeEvent("item", schemas.DeriveID("heels").String())
			event.State().(*schemas.Preference).StrongDislike, event.Meta().AggregateVersion = false, version
		}
		event.Meta().UserID = userID
		events = append(events, event)
	}
	h.Apply(wardrobes...)
	records := h.Records(events...)
	b.ResetTimer()
	for batch := range slices.Chunk(records, size) {
		if counts, err := h.Runner.Applier.Apply(b.Context(), batch, processors.Options{}); err != nil || counts.Dead > 0 {
			b.Fatal(counts, err)
		}
	}
	b.ReportMetric(float64(len(records))/b.Elapsed().Seconds(), "events/s")
}
