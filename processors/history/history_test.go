package history_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

func listAll(t *testing.T, h *processortest.Harness, userID string, filter history.Filter) (all []history.HistoryEntry) {
	t.Helper()
	for after := ""; ; {
		page, next, err := history.Reader{Pool: h.Pool}.List(t.Context(), userID, filter, after, 3)
		if err != nil || page == nil || len(page) > 3 {
			t.Fatalf("a page of %v, %v", page, err)
		}
		all, after = append(all, page...), next
		if next == "" {
			return all
		}
	}
}

// computeExpectedEntries replays one user's events in order, and lists what matches the filter.
func computeExpectedEntries(events []schemas.Event, filter history.Filter) (entries []history.HistoryEntry) {
	wears, feedback := map[schemas.ID]*schemas.Wear{}, map[schemas.ID]*schemas.Feedback{}
	for _, event := range events {
		switch state := event.State().(type) {
		case nil:
			clear(wears)
		case *schemas.Wear:
			wears[state.ID] = state
		case *schemas.Feedback:
			feedback[state.WearID] = state
		}
	}
	for _, w := range wears {
		hasItem := filter.ItemID == nil || slices.ContainsFunc(w.Items, func(i schemas.WornItem) bool { return i.ID == *filter.ItemID })
		inRange := !w.WornAt.Before(filter.From) && (filter.To.IsZero() || w.WornAt.Before(filter.To))
		if w.Retracted || !hasItem || !inRange || cmp.Or(filter.Occasion, w.Occasion) != w.Occasion {
			continue
		}
		entry := history.HistoryEntry{WearID: w.ID, WornAt: w.WornAt, Occasion: w.Occasion, Items: w.Items, Weather: w.Weather}
		if f := feedback[w.ID]; f != nil && !f.Withdrawn {
			entry.Rating, entry.Comment = &f.Rating, f.Comment
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b history.HistoryEntry) int {
		return cmp.Or(b.WornAt.Compare(a.WornAt), b.WearID.Compare(a.WearID))
	})
	return entries
}

func TestProcessor_Converges(t *testing.T) {
	t.Parallel()
	processortest.Converges(t, history.Processor, func(h *processortest.Harness) any {
		return listAll(t, h, processortest.Users[0], history.Filter{})
	})
}

func TestReader_MatchesReplayOfEvents(t *testing.T) {
	t.Parallel()
	events := processortest.History(rand.New(rand.NewPCG(1, 0)), []string{"ann"}, 600)
	for _, event := range events {
		if wear, ok := event.State().(*schemas.Wear); ok {
			wear.WornAt = wear.WornAt.Truncate(30 * 24 * time.Hour) // so that pages end among equal times
		}
	}
	h := processortest.New(t, history.Processor)
	h.Apply(events...)
	all := computeExpectedEntries(events, history.Filter{})
	if len(all) < 20 {
		t.Fatalf("only %d wears are not retracted", len(all))
	}
	middle := all[len(all)/2]
	from, to, itemID := middle.WornAt, all[0].WornAt, &middle.Items[0].ID
	for _, filter := range []history.Filter{
		{}, {From: from}, {To: to}, {Occasion: middle.Occasion}, {ItemID: itemID}, {ItemID: new(schemas.NewID())},
		{From: from, To: to, ItemID: itemID, Occasion: middle.Occasion},
	} {
		if actual, expected := listAll(t, h, "ann", filter), computeExpectedEntries(events, filter); !reflect.DeepEqual(actual, expected) {
			t.Errorf("%+v lists\n%+v\nexpected\n%+v", filter, actual, expected)
		}
	}

	expected := map[schemas.ID]time.Time{}
	for _, entry := range slices.Backward(computeExpectedEntries(events, history.Filter{From: from, To: to})) {
		for _, item := range entry.Items {
			expected[item.ID] = entry.WornAt
		}
	}
	if actual, err := (history.Reader{Pool: h.Pool}).GetLastWornTimes(t.Context(), "ann", from, to); err != nil || !maps.Equal(actual, expected) {
		t.Errorf("last worn: %v, %v; expected %v", actual, err, expected)
	}
}

func TestReapply_RepairsCorruptRows(t *testing.T) {
	t.Parallel()
	events := processortest.History(rand.New(rand.NewPCG(2, 0)), processortest.Users, 200)
	h := processortest.New(t, history.Processor)
	h.Apply(events...)
	expected := h.Rows()
	if _, err := h.Pool.Exec(t.Context(), `
		update history.wears set worn_at = worn_at + '1 day', items = '[]';
		update history.worn_items set worn_at = worn_at + '1 day';
		update history.feedback set rating = 1`); err != nil {
		t.Fatal(err)
	}
	h.Reapply(len(events), events...)
	if actual := h.Rows(); !slices.Equal(actual, expected) {
		t.Errorf("rows are\n%q\nexpected\n%q", actual, expected)
	}
}

func TestList_RejectsInvalidInput(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ field, occasion, after string }{
		{"occasion", "brunch", ""}, {"cursor", "", "x"}, {"cursor", "", "2025-01-01T00:00:00Z x"},
	} {
		_, _, err := history.Reader{}.List(t.Context(), "ann", history.Filter{Occasion: test.occasion}, test.after, 1)
		if apiError, ok := errors.AsType[*apierror.Error](err); !ok || apiError.Field != test.field {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func BenchmarkApply(b *testing.B) {
	userIDs := make([]string, 2000)
	for i := range userIDs {
		userIDs[i] = fmt.Sprint("user-", i)
	}
	h := processortest.New(b, history.Processor)
	// About two events in five are on history's topics, once the wardrobes are filled.
	records := h.Records(processortest.History(rand.New(rand.NewPCG(1, 0)), userIDs, 10_000+6000*b.N)...)[:2000*b.N]
	b.ResetTimer()
	for batch := range slices.Chunk(records, 2000) {
		if counts, err := h.Runner.Applier.Apply(b.Context(), batch, processors.Options{}); err != nil || counts.Dead > 0 {
			b.Fatal(counts, err)
		}
	}
	b.ReportMetric(float64(len(records))/b.Elapsed().Seconds(), "events/s")
}
