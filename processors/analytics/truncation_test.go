package analytics_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

func buildItemEvent(userID, acquiredOn, currency string) schemas.Event {
	id := schemas.NewID()
	return &schemas.ClothingItemAdded{ItemEvent: schemas.ItemEvent{
		Envelope: schemas.Envelope{UserID: userID, AggregateID: id, AggregateVersion: 1},
		Item:     schemas.Item{ID: id, Type: "hat", AddedAt: time.Now(), AcquiredOn: &acquiredOn, Price: &schemas.Money{Amount: "1", Currency: currency}},
	}}
}

func TestOverall_FutureDatesDisplaceNoPeriod(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, analytics.Processor)
	events := []schemas.Event{buildItemEvent("victim", "2025-03-14", "EUR")}
	for i := range 100 {
		events = append(events,
			buildItemEvent("other", fmt.Sprint(2100+i, "-01-01"), "EUR"),
			buildItemEvent("other", time.Now().AddDate(0, 0, 62+i).Format(time.DateOnly), "EUR"))
	}
	h.Apply(events...)
	actual, err := analytics.Reader{Pool: h.Pool}.GetOverallReport(t.Context())
	testutil.RequireNoError(t, err)
	expected := [][]analytics.GrowthPeriod{{{Period: "2025-03-14", Added: 1, ItemCount: 1}}, {{Period: "2025-03", Added: 1, ItemCount: 1}}}
	if !reflect.DeepEqual([][]analytics.GrowthPeriod{actual.Growth, actual.MonthlyGrowth}, expected) ||
		actual.ItemCount != 201 || !slices.Equal(actual.Truncated, []string{"growth", "monthlyGrowth"}) {
		t.Errorf("overall figures: %+v", actual)
	}

	h.Apply(buildItemEvent("other", time.Now().AddDate(0, 0, 4).Format(time.DateOnly), "EUR"))
	actual, err = analytics.Reader{Pool: h.Pool}.GetOverallReport(t.Context())
	testutil.RequireNoError(t, err)
	if !reflect.DeepEqual(actual.Growth, expected[0]) {
		t.Errorf("growth with an item acquired in 4 days: %+v", actual.Growth)
	}
}

func TestOverall_StoredInventedCurrenciesDisplaceNoISOCode(t *testing.T) {
	t.Parallel()
	h := processortest.New(t, analytics.Processor)
	events := []schemas.Event{buildItemEvent("victim", "2025-03-14", "EUR")}
	for i := range 26 * 26 {
		suffix := fmt.Sprintf("%c%c", 'A'+i/26, 'A'+i%26)
		events = append(events, buildItemEvent("other", "2025-03-14", "A"+suffix), buildItemEvent("other", "2025-03-14", "Z"+suffix))
	}
	h.Apply(events...)
	actual, err := analytics.Reader{Pool: h.Pool}.GetOverallReport(t.Context())
	testutil.RequireNoError(t, err)
	if !slices.Contains(actual.Value, analytics.CurrencyValue{Currency: "EUR", Amount: "1.00", ItemCount: 1}) ||
		!slices.Contains(actual.CostPerWear, analytics.CurrencyCost{Currency: "EUR", Spent: "1.00"}) {
		t.Error("EUR is missing from value or costPerWear")
	}
	if len(actual.Value) != 500 || !slices.Equal(actual.Truncated, []string{"costPerWear", "value"}) {
		t.Errorf("value has %d entries, and truncated is %v", len(actual.Value), actual.Truncated)
	}
}
