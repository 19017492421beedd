package spreadsheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

// Notes reports the skipped rows, the defaults applied to added rows, and the rows that may be a different item from
// the one that they matched. results has one element for each entry.
func (s Sheet) Notes(results []wardrobe.ImportResult) []string {
	var added, partialDateRows, defaultCurrencyRows, retired, priceMismatches []int
	var currency string
	for n, result := range results {
		switch entry := &s.Entries[n]; {
		case result.Err != nil:
		case !result.Existed:
			added = append(added, entry.Row)
			if entry.hasPartialDate {
				partialDateRows = append(partialDateRows, entry.Row)
			}
			if entry.hasDefaultCurrency {
				defaultCurrencyRows, currency = append(defaultCurrencyRows, entry.Row), entry.Draft.Price.Currency
			}
		case result.Item.RetiredAt != nil:
			retired = append(retired, entry.Row)
		case isPriceDifferent(entry.Draft.Price, result.Item.Price):
			priceMismatches = append(priceMismatches, entry.Row)
		}
	}

	notes := []string{}
	addNote := func(rows []int, summary, remediation string) {
		if len(rows) > 0 {
			notes = append(notes, strings.TrimSpace(summary+": "+formatRowList(rows)+". "+remediation))
		}
	}
	addNote(s.skippedRows, "Skipped as titles or totals", "")
	if len(added) > 0 && len(s.metadataLabels) > 0 {
		notes = append(notes, fmt.Sprintf("Kept in each item's metadata, unread: %s.", strings.Join(s.metadataLabels, ", ")))
	}
	addNote(partialDateRows, "Dates with no day are kept in the metadata", "")
	var remediation string
	if currency == noCurrency {
		remediation = "XXX means no currency; the option currency (--currency) names one for rows that are not yet imported."
	}
	addNote(defaultCurrencyRows, "Prices that name no one currency are recorded in "+currency, remediation)
	const otherGarmentRemediation = "If it is another garment, give the row a name or purchase date of its own, and no id, and import again."
	addNote(retired, "Matched a retired item, which was left unchanged", otherGarmentRemediation)
	addNote(priceMismatches, "Matched an item with another price or currency, which was left unchanged", "To change the price, edit the item. "+otherGarmentRemediation)
	return notes
}

// isPriceDifferent reports whether the row gives a price or currency that the stored item does not have.
func isPriceDifferent(row, item *schemas.Money) bool {
	if row == nil || item == nil {
		return row != nil
	}
	rowAmount, _ := strconv.ParseFloat(row.Amount, 64) // both are plain decimals
	itemAmount, _ := strconv.ParseFloat(item.Amount, 64)
	return rowAmount != itemAmount || !slices.Contains([]string{item.Currency, noCurrency}, row.Currency)
}

func formatRowList(rows []int) string {
	const maxListedRows = 5
	var numbers []string
	for _, row := range rows[:min(len(rows), maxListedRows)] {
		numbers = append(numbers, strconv.Itoa(row))
	}
	switch list := strings.Join(numbers, ", "); {
	case len(rows) == 1:
		return "row " + list
	case len(rows) > maxListedRows:
		return fmt.Sprintf("rows %s and %d more", list, len(rows)-maxListedRows)
	default:
		return "rows " + list
	}
}
