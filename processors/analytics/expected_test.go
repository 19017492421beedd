package analytics_test

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/processors/analytics"
	"github.com/outfitguru/outfitguru/schemas"
)

// userModel is a user's state after their events, replayed in order. The expected figures are computed from it independently.
type userModel struct {
	zone     *time.Location
	items    map[schemas.ID]*schemas.Item
	wears    map[schemas.ID]*schemas.Wear
	feedback map[schemas.ID]*schemas.Feedback
	gaps     map[schemas.ID]string
}

func replayEvents(events []schemas.Event, userID string) userModel {
	p := userModel{time.UTC, map[schemas.ID]*schemas.Item{}, map[schemas.ID]*schemas.Wear{}, map[schemas.ID]*schemas.Feedback{}, map[schemas.ID]string{}}
	for _, event := range events {
		if event.Meta().UserID != userID {
			continue
		}
		switch state := event.State().(type) {
		case nil:
			p = replayEvents(nil, userID)
		case *schemas.Item:
			p.items[state.ID] = state
		case *schemas.Wear:
			p.wears[state.ID] = state
		case *schemas.Feedback:
			p.feedback[state.WearID] = state
		case *schemas.Gap:
			p.gaps[state.ID] = state.Status
		case *schemas.Profile:
			p.zone, _ = time.LoadLocation(state.TimeZone)
		}
	}
	maps.DeleteFunc(p.wears, func(_ schemas.ID, w *schemas.Wear) bool { return w.Retracted })
	maps.DeleteFunc(p.feedback, func(_ schemas.ID, f *schemas.Feedback) bool { return f.Withdrawn })
	return p
}

func parseRational(text string) *big.Rat {
	r, _ := new(big.Rat).SetString(cmp.Or(text, "0"))
	return r
}

func addAmounts(a, b string) string {
	return new(big.Rat).Add(parseRational(a), parseRational(b)).FloatString(2)
}

func divideAmount(a string, n int64) string {
	return new(big.Rat).Quo(parseRational(a), big.NewRat(n, 1)).FloatString(2)
}

func (p userModel) computeUsage() []analytics.ItemUsage {
	all := []analytics.ItemUsage{}
	for _, id := range slices.SortedFunc(maps.Keys(p.items), schemas.ID.Compare) {
		item := p.items[id]
		u := analytics.ItemUsage{ItemID: id, Name: item.Name, Type: item.Type, Retired: item.RetiredAt != nil, Price: item.Price}
		for _, wear := range p.wears {
			if slices.ContainsFunc(wear.Items, func(worn schemas.WornItem) bool { return worn.ID == id }) {
				u.Wears++
			}
		}
		if u.Price != nil && u.Wears > 0 {
			u.CostPerWear = &schemas.Money{Amount: divideAmount(u.Price.Amount, u.Wears), Currency: u.Price.Currency}
		}
		all = append(all, u)
	}
	return all
}

type rowsByKey[Row any] map[string]*Row

func (t rowsByKey[Row]) getRow(key string) *Row {
	t[key] = cmp.Or(t[key], new(Row))
	return t[key]
}

func (t rowsByKey[Row]) listSorted(finish func(key string, row *Row)) []Row {
	rows := []Row{}
	for _, key := range slices.Sorted(maps.Keys(t)) {
		finish(key, t[key])
		rows = append(rows, *t[key])
	}
	return rows
}

func computeGrowth(users []userModel, layout string) []analytics.GrowthPeriod {
	periods := rowsByKey[analytics.GrowthPeriod]{}
	for _, p := range users {
		for _, wear := range p.wears {
			periods.getRow(wear.WornAt.In(p.zone).Format(layout)).Wears++
		}
		for _, item := range p.items {
			addedOn := item.AddedAt.In(p.zone).Format(layout)
			if item.AcquiredOn != nil {
				addedOn = (*item.AcquiredOn)[:len(layout)]
			}
			if item.RetiredAt != nil {
				retiredOn := item.RetiredAt.In(p.zone).Format(layout)
				addedOn = min(addedOn, retiredOn)
				periods.getRow(retiredOn).Retired++
			}
			periods.getRow(addedOn).Added++
		}
	}
	var owned int64
	rows := periods.listSorted(func(key string, row *analytics.GrowthPeriod) {
		owned += row.Added - row.Retired
		row.Period, row.ItemCount = key, owned
	})
	return rows
}

func computeFigures(users ...userModel) analytics.WardrobeFigures {
	f := analytics.WardrobeFigures{Growth: computeGrowth(users, time.DateOnly), MonthlyGrowth: computeGrowth(users, "2006-01"), Truncated: []string{}}
	if len(f.Growth) > 90 { // the histories span fewer than 60 months
		f.Growth, f.Truncated = f.Growth[len(f.Growth)-90:], []string{"growth"}
	}
	values, costs, ratings := rowsByKey[analytics.CurrencyValue]{}, rowsByKey[analytics.CurrencyCost]{}, rowsByKey[analytics.OccasionRatings]{}
	for _, p := range users {
		f.WearCount += int64(len(p.wears))
		for _, u := range p.computeUsage() {
			if u.Price != nil {
				cost := costs.getRow(u.Price.Currency)
				cost.Spent, cost.ItemWears = addAmounts(cost.Spent, u.Price.Amount), cost.ItemWears+u.Wears
			}
			if u.Retired {
				f.RetiredCount++
				continue
			}
			f.ItemCount++
			f.NeverWornCount += 1 - min(u.Wears, 1)
			if u.Price != nil {
				value := values.getRow(u.Price.Currency)
				value.Amount, value.ItemCount = addAmounts(value.Amount, u.Price.Amount), value.ItemCount+1
			}
		}
		for _, feedback := range p.feedback {
			ratings.getRow(feedback.Occasion).Count++
			ratings.getRow(feedback.Occasion).Average += float64(feedback.Rating)
		}
		for _, status := range p.gaps {
			f.Gaps.Opened++
			*map[string]*int64{"open": &f.Gaps.Open, "resolved": &f.Gaps.Resolved, "dismissed": &f.Gaps.Dismissed}[status]++
		}
	}
	f.Value = values.listSorted(func(key string, row *analytics.CurrencyValue) { row.Currency = key })
	f.CostPerWear = costs.listSorted(func(key string, row *analytics.CurrencyCost) {
		row.Currency = key
		if row.ItemWears > 0 {
			row.Amount = new(divideAmount(row.Spent, row.ItemWears))
		}
	})
	f.Ratings = ratings.listSorted(func(key string, row *analytics.OccasionRatings) {
		row.Occasion, row.Average = key, math.Round(row.Average*100/float64(row.Count))/100
	})
	return f
}

func takeFirstTen[T any](f *analytics.WardrobeFigures, listName string, list []T) []T {
	if len(list) > 10 {
		f.Truncated = slices.Sorted(slices.Values(append(f.Truncated, listName)))
	}
	return append([]T{}, list[:min(10, len(list))]...)
}

func (p userModel) computeReport() analytics.UserAnalytics {
	owned := slices.DeleteFunc(p.computeUsage(), func(u analytics.ItemUsage) bool { return u.Retired })
	slices.SortStableFunc(owned, func(a, b analytics.ItemUsage) int { return cmp.Compare(a.Wears, b.Wears) })
	r := analytics.UserAnalytics{WardrobeFigures: computeFigures(p), TimeZone: p.zone.String()}
	worn := owned[r.NeverWornCount:]
	r.NeverWorn, r.LeastWorn = takeFirstTen(&r.WardrobeFigures, "neverWorn", owned[:r.NeverWornCount]), takeFirstTen(&r.WardrobeFigures, "leastWorn", worn)
	slices.Reverse(worn)
	r.MostWorn = takeFirstTen(&r.WardrobeFigures, "mostWorn", worn)
	return r
}

func computeOverall(users []userModel) analytics.OverallAnalytics {
	o, types := analytics.OverallAnalytics{WardrobeFigures: computeFigures(users...)}, rowsByKey[analytics.TypeUsage]{}
	for _, p := range users {
		o.UserCount += int64(min(len(p.items), 1))
		for _, u := range p.computeUsage() {
			if u.Wears > 0 {
				types.getRow(u.Type).Wears += u.Wears
			}
		}
	}
	ranked := types.listSorted(func(key string, row *analytics.TypeUsage) { row.Type = key })
	slices.SortStableFunc(ranked, func(a, b analytics.TypeUsage) int { return cmp.Compare(b.Wears, a.Wears) })
	o.MostWornTypes = takeFirstTen(&o.WardrobeFigures, "mostWornTypes", ranked)
	return o
}
