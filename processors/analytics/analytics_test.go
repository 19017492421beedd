package analytics_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

type reports struct {
	Users   []analytics.UserAnalytics
	Items   [][]analytics.ItemUsage
	Overall analytics.OverallAnalytics
}

func readReports(t *testing.T, h *processortest.Harness) (v reports) {
	t.Helper()
	reader := analytics.Reader{Pool: h.Pool}
	for _, userID := range processortest.Users {
		report, err := reader.GetUserReport(t.Context(), userID)
		testutil.RequireNoError(t, err)
		items := []analytics.ItemUsage{}
		for after, more := "", true; more; more = after != "" {
			var page []analytics.ItemUsage
			page, after, err = reader.ListItemUsage(t.Context(), userID, after, 7)
			testutil.RequireNoError(t, err)
			items = append(items, page...)
		}
		v.Users, v.Items = append(v.Users, report), append(v.Items, items)
	}
	var err error
	v.Overall, err = reader.GetOverallReport(t.Context())
	testutil.RequireNoError(t, err)
	return v
}

func requireReportsMatch(t *testing.T, h *processortest.Harness, events []schemas.Event) {
	t.Helper()
	var expected reports
	var users []userModel
	for _, userID := range processortest.Users {
		p := replayEvents(events, userID)
		users, expected.Users, expected.Items = append(users, p), append(expected.Users, p.computeReport()), append(expected.Items, p.computeUsage())
	}
	expected.Overall = computeOverall(users)
	if actual := readReports(t, h); !reflect.DeepEqual(actual, expected) {
		t.Fatalf("after %d events, readers see\n%+v\nexpected\n%+v", len(events), actual, expected)
	}
}

func generateEvents(seed uint64, length int) []schemas.Event {
	return processortest.History(rand.New(rand.NewPCG(seed, 0)), processortest.Users, length)
}

func TestProcessor_Converges(t *testing.T) {
	t.Parallel()
	processortest.Converges(t, analytics.Processor, func(h *processortest.Harness) any { return readReports(t, h) })
}

func TestFigures_MatchIndependentComputation(t *testing.T) {
	t.Parallel()
	h, events := processortest.New(t, analytics.Processor), generateEvents(1, 1500)
	requireReportsMatch(t, h, nil)
	for done := 0; done < 1500; done += 10 {
		h.Apply(events[done : done+10]...)
		if done%100 == 90 {
			requireReportsMatch(t, h, events[:done+10])
		}
	}
	for _, userID := range processortest.Users {
		events = append(events[:len(events):len(events)], &schemas.UserErased{Envelope: schemas.Envelope{UserID: userID, Generation: 100}})
		h.Apply(events[1500:]...)
		requireReportsMatch(t, h, events)
	}
}

func TestReapplyAndRebuild_RepairCorruptRows(t *testing.T) {
	t.Parallel()
	h, events := processortest.New(t, analytics.Processor), generateEvents(2, 300)
	h.Apply(events...)
	expected := h.Rows()
	for name, repair := range map[string]func(){
		"rebuild":                  func() { h.Rebuild(processortest.Users, events) },
		"reapply":                  func() { h.Reapply(len(events), events...) },
		"reapply in small batches": func() { h.Reapply(7, events...) },
	} {
		_, err := h.Pool.Exec(t.Context(), `
			update analytics.items set wears = wears + 3, known_type = 'hat', price = price * 2;
			update analytics.facts set rating = 1, worn_at = worn_at + '1 day';
			update analytics.tallies set count = count + 1, amount = amount - 5;
			delete from analytics.tallies where figure = 'added';
			insert into analytics.tallies values (-1, 'user-1', 'worn_by_day', '2099-01-01', 0)`)
		testutil.RequireNoError(t, err)
		repair()
		if !slices.Equal(h.Rows(), expected) {
			t.Errorf("a %s left other rows", name)
		}
		requireReportsMatch(t, h, events)
	}
}

func TestOpenTransaction_BlocksNoOtherUser(t *testing.T) {
	t.Parallel()
	h, events := processortest.New(t, analytics.Processor), generateEvents(3, 300)
	others := slices.DeleteFunc(slices.Clone(events), func(e schemas.Event) bool { return e.Meta().UserID == "user-1" })
	h.Apply(events[:200]...)
	erasure, err := h.Pool.Begin(t.Context())
	testutil.RequireNoError(t, err)
	defer erasure.Rollback(t.Context()) //nolint:errcheck // it has usually committed
	for _, table := range analytics.Processor.Tables {
		_, err = erasure.Exec(t.Context(), `delete from `+table+` where user_id = 'user-1'`)
		testutil.RequireNoError(t, err)
	}
	h.Apply(others...) // would hit the lock timeout if it shared a row with the erasure
	testutil.RequireNoError(t, erasure.Commit(t.Context()))
	requireReportsMatch(t, h, others)
}

func TestOverall_HidesCustomTypesAndKeepsMoneyExact(t *testing.T) {
	t.Parallel()
	h, now := processortest.New(t, analytics.Processor), time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	first := func(id schemas.ID) schemas.Envelope {
		return schemas.Envelope{UserID: "user-1", AggregateID: id, AggregateVersion: 1}
	}
	item := schemas.Item{ID: schemas.NewID(), Type: "secret", AddedAt: now, Price: &schemas.Money{Amount: "999999999999.9999", Currency: "XXX"}}
	h.Apply(&schemas.OutfitWorn{WearEvent: schemas.WearEvent{
		Envelope: first(schemas.NewID()), Wear: schemas.Wear{WornAt: now, Items: []schemas.WornItem{{ID: item.ID}}},
	}})
	h.Apply(&schemas.ClothingItemAdded{ItemEvent: schemas.ItemEvent{Envelope: first(item.ID), Item: item}})
	actual := readReports(t, h).Overall
	if !slices.Equal(actual.MostWornTypes, []analytics.TypeUsage{{Type: "other", Wears: 1}}) ||
		!slices.Equal(actual.Value, []analytics.CurrencyValue{{Currency: "XXX", Amount: item.Price.Amount, ItemCount: 1}}) {
		t.Errorf("the overall figures are %+v", actual)
	}
}

func TestItems_RejectsInvalidCursor(t *testing.T) {
	t.Parallel()
	_, _, err := analytics.Reader{}.ListItemUsage(t.Context(), "user-1", "x", 1)
	if apiError, ok := errors.AsType[*apierror.Error](err); !ok || apiError.Field != "cursor" {
		t.Error(err)
	}
}

func BenchmarkApply(b *testing.B) {
	const size, wardrobes = 2000, 10_000
	var userIDs []string
	for len(userIDs) < size {
		userIDs = append(userIDs, fmt.Sprint("user-", len(userIDs)))
	}
	h := processortest.New(b, analytics.Processor)
	events := processortest.History(rand.New(rand.NewPCG(1, 0)), userIDs, wardrobes+2*size*b.N)
	// Generated users change time zone every few events, and each change is a recount. Real users rarely do.
	for _, event := range events {
		if profile, ok := event.State().(*schemas.Profile); ok {
			profile.TimeZone = "Europe/Lisbon"
		}
	}
	h.Apply(events[:wardrobes]...)
	records := h.Records(events[wardrobes:]...)
	b.ResetTimer()
	for i := range b.N {
		if counts, err := h.Runner.Applier.Apply(b.Context(), records[i*size:][:size], processors.Options{}); err != nil || counts.Dead > 0 {
			b.Fatal(counts, err)
		}
	}
	b.ReportMetric(float64(size*b.N)/b.Elapsed().Seconds(), "events/s")
}
