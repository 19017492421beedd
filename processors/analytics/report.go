package analytics

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/outfitguru/outfitguru/internal/domain/currency"
)

// The maximum lengths of lists.
const (
	maxDays   = 90
	maxMonths = 60
	maxRanked = 10
	// maxKeys is more than there are ISO 4217 codes, occasions or built-in types.
	maxKeys = 500
)

// keyLimitsByFigure lists the figures of a report, except those by currency, with how many of the highest keys each needs.
var keyLimitsByFigure = map[string]int{
	itemsAdded: 1, itemsAdded + byDay: maxDays, itemsAdded + byMonth: maxMonths,
	itemsRetired: 1, itemsRetired + byDay: maxDays, itemsRetired + byMonth: maxMonths,
	outfitsWorn: 1, outfitsWorn + byDay: maxDays, outfitsWorn + byMonth: maxMonths,
	itemsNeverWorn: 1, usersCounted: 1,
	ratingsGiven: maxKeys, gapsByStatus: maxKeys, typeWears: maxKeys,
}

// reportCounters holds the counters of one user, or of all, by figure and key.
type reportCounters map[string]map[string]counter

func (s reportCounters) getTotal(figure string) int64 { return s[figure][""].count }

func (s reportCounters) itemCount() int64 { return s.getTotal(itemsAdded) - s.getTotal(itemsRetired) }

// mapSortedCounters converts each of a figure's counters to an entry, in key order.
func mapSortedCounters[Entry any](byKey map[string]counter, entry func(key string, t counter) Entry) []Entry {
	entries := make([]Entry, 0, len(byKey))
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		entries = append(entries, entry(key, byKey[key]))
	}
	return entries
}

func (s reportCounters) buildFigures() WardrobeFigures {
	gaps := s[gapsByStatus]
	open, resolved, dismissed := gaps["open"].count, gaps["resolved"].count, gaps["dismissed"].count
	f := WardrobeFigures{
		Truncated:      []string{},
		ItemCount:      s.itemCount(),
		RetiredCount:   s.getTotal(itemsRetired),
		NeverWornCount: s.getTotal(itemsNeverWorn),
		WearCount:      s.getTotal(outfitsWorn),
		Ratings: mapSortedCounters(s[ratingsGiven], func(occasion string, t counter) OccasionRatings {
			return OccasionRatings{occasion, t.count, t.amount.DivRound(decimal.NewFromInt(max(t.count, 1)), 2).InexactFloat64()}
		}),
		Gaps: GapCounts{open + resolved + dismissed, open, resolved, dismissed},
	}
	futureMonthItems := s.getTotal(itemsAdded + byMonth + futureSuffix)
	f.Growth = s.computeGrowth(&f, "growth", byDay, maxDays, futureMonthItems+s.getTotal(itemsAdded+byDay+futureSuffix))
	f.MonthlyGrowth = s.computeGrowth(&f, "monthlyGrowth", byMonth, maxMonths, futureMonthItems)
	f.Value = mapSortedCounters(truncateCurrencies(&f, "value", s[valueOwned]), func(code string, t counter) CurrencyValue {
		return CurrencyValue{code, formatMoney(t.amount), t.count}
	})
	f.CostPerWear = mapSortedCounters(truncateCurrencies(&f, "costPerWear", s[costOfWears]), func(code string, t counter) CurrencyCost {
		return CurrencyCost{code, formatMoney(t.amount), t.count, formatCostPerWear(t.amount, t.count)}
	})
	return f
}

func (f *WardrobeFigures) markTruncated(listName string) {
	f.Truncated = append(f.Truncated, listName)
	slices.Sort(f.Truncated)
}

func truncateList[Entry any](f *WardrobeFigures, listName string, entries []Entry, limit int) []Entry {
	if len(entries) > limit {
		f.markTruncated(listName)
	}
	return entries[:min(len(entries), limit)]
}

// truncateCurrencies keeps maxKeys counters, and drops only those whose key is not an ISO 4217 code.
func truncateCurrencies(f *WardrobeFigures, listName string, byCode map[string]counter) map[string]counter {
	if len(byCode) > maxKeys {
		f.markTruncated(listName)
	}
	for _, code := range slices.Backward(slices.Sorted(maps.Keys(byCode))) {
		if len(byCode) > maxKeys && !currency.IsCode(code) {
			delete(byCode, code)
		}
	}
	return byCode
}

// computeGrowth works backward from the current item count, so that it needs no period older than those that it returns.
func (s reportCounters) computeGrowth(f *WardrobeFigures, listName, periodSuffix string, limit int, futureItems int64) []GrowthPeriod {
	added, retired, worn := s[itemsAdded+periodSuffix], s[itemsRetired+periodSuffix], s[outfitsWorn+periodSuffix]
	active := map[string]counter{}
	for _, byPeriod := range []map[string]counter{added, retired, worn} {
		maps.Copy(active, byPeriod)
	}
	periods := mapSortedCounters(active, func(period string, _ counter) GrowthPeriod {
		return GrowthPeriod{Period: period, Added: added[period].count, Retired: retired[period].count, Wears: worn[period].count}
	})
	if len(periods) > limit || futureItems != 0 {
		f.markTruncated(listName)
	}
	periods = periods[max(0, len(periods)-limit):]
	owned := s.itemCount() - futureItems
	for i, period := range slices.Backward(periods) {
		periods[i].ItemCount = owned
		owned -= period.Added - period.Retired
	}
	return periods
}

func (s reportCounters) mostWornTypes() []TypeUsage {
	types := mapSortedCounters(s[typeWears], func(name string, t counter) TypeUsage { return TypeUsage{name, t.count} })
	slices.SortStableFunc(types, func(a, b TypeUsage) int { return cmp.Compare(b.Wears, a.Wears) })
	return types
}

// formatMoney formats an amount exactly, with at least two decimal places.
func formatMoney(amount decimal.Decimal) string {
	if amount.Equal(amount.Round(2)) {
		return amount.StringFixed(2)
	}
	return amount.String()
}

// formatCostPerWear rounds to two decimal places, and returns nil if wears is 0.
func formatCostPerWear(price decimal.Decimal, wears int64) *string {
	if wears == 0 {
		return nil
	}
	return new(formatMoney(price.DivRound(decimal.NewFromInt(wears), 2)))
}
