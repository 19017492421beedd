package spreadsheet_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/producers/wardrobe/spreadsheet"
	"github.com/outfitguru/outfitguru/schemas"
)

func getNotesForNewItems(s spreadsheet.Sheet) []string {
	return s.Notes(make([]wardrobe.ImportResult, len(s.Entries)))
}

func TestDerivedID_DependsOnPurchaseDate(t *testing.T) {
	t.Parallel()
	id := func(date string) schemas.ID { return *readDrafts(t, "Name,Bought\nT-shirt,"+date)[0].ID }
	dates := map[schemas.ID]string{}
	for _, date := range []string{"", "2020-01-01", "2026-12-20", "2019", "March 2019"} {
		if other, isDuplicate := dates[id(date)]; isDuplicate {
			t.Errorf("%q and %q give one id", date, other)
		}
		dates[id(date)] = date
	}
	if id("20 Dec 2026") != id("2026-12-20") || id("Mar 2019") != id("March 2019") {
		t.Error("the spelling of a date changed an id")
	}
}

func TestNotes_DescribeEachOutcome(t *testing.T) {
	t.Parallel()
	existing := func(amount, currency string) (result wardrobe.ImportResult) {
		result.Existed, result.Item.Price = true, &schemas.Money{Amount: amount, Currency: currency}
		return result
	}
	retired := existing("10", "EUR")
	retired.Item.RetiredAt = &time.Time{}
	priceMismatches := []string{"Matched an item with another price or currency, which was left unchanged: row 2. To change"}
	for name, c := range map[string]struct {
		currency string
		result   wardrobe.ImportResult
		expected []string
	}{
		"added":            {"EUR", wardrobe.ImportResult{}, []string{"Kept in", "Dates with no day", "Prices that name no one currency are recorded in EUR: row 2."}},
		"refused":          {"EUR", wardrobe.ImportResult{Err: errors.New("refused")}, nil},
		"the same":         {"EUR", existing("10.00", "EUR"), nil},
		"no currency said": {"", existing("10", "EUR"), nil},
		"another price":    {"EUR", existing("45", "EUR"), priceMismatches},
		"another currency": {"EUR", existing("10", "XXX"), priceMismatches},
		"a first price":    {"EUR", wardrobe.ImportResult{Existed: true}, priceMismatches},
		"retired":          {"EUR", retired, []string{"Matched a retired item, which was left unchanged: row 2. If it is"}},
	} {
		actual := mustRead(t, "Name,Price,Bought,Room\nT-shirt,10,2019,hall", spreadsheet.Options{Currency: c.currency}).Notes([]wardrobe.ImportResult{c.result})
		if !slices.EqualFunc(actual, c.expected, strings.HasPrefix) {
			t.Errorf("%s: got %q, expected %q", name, actual, c.expected)
		}
	}
}
