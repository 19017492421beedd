// Package spreadsheet parses users' wardrobe spreadsheets, and exports one that parses back exactly.
//
//   - An ambiguous value is resolved by an option or by the rest of its column, or else rejected. It is never guessed.
//   - Every non-empty row becomes an entry or a rejection, or is named in a note, unless it repeats the header.
//   - An item's id depends on its attributes, not on its position in the file or on the file's encoding and format.
package spreadsheet

import (
	"cmp"
	"slices"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

// The limits of a file. Empty rows, and empty columns on the right, do not count.
const (
	MaxRows    = 20_000
	MaxColumns = 200
	MaxBytes   = 16 << 20
	// MaxTextBytes bounds the text of the items and rejections that a file expands to, as JSON. Each item repeats its extra headings.
	MaxTextBytes = 32 << 20
)

// Options resolve what a file leaves ambiguous.
type Options struct {
	// Currency is the ISO 4217 code of prices that name none.
	Currency string
	// DateOrder is "dmy" or "mdy". If empty, the column decides what 01/02/2024 is.
	DateOrder string
	// Decimal is "point" or "comma". If empty, the column decides what 1.234 is.
	Decimal string
}

// Entry is a row that describes an item. The wardrobe has not yet validated it.
type Entry struct {
	// Row is the number that a spreadsheet shows.
	Row int
	// Draft always has an id.
	Draft wardrobe.ItemDraft

	hasDefaultCurrency bool // its price took the default currency
	hasPartialDate     bool // its date is only a month or a year
}

// Rejection is a row that was not imported, with the reason.
type Rejection struct {
	Row    int    `json:"row"`
	Reason string `json:"reason"`
}

// Sheet is a parsed file.
type Sheet struct {
	Entries        []Entry
	Rejected       []Rejection
	skippedRows    []int    // titles and totals
	metadataLabels []string // headings of the columns that go into the metadata
}

// Read parses a CSV file into drafts. An error is an *apierror.Error that rejects the whole file.
func Read(data []byte, options Options) (Sheet, error) {
	if err := options.checkValues(); err != nil {
		return Sheet{}, err
	}
	t, err := parseTable(data)
	if err != nil {
		return Sheet{}, err
	}
	r := newRowParser(t, options)
	sheet := Sheet{Entries: make([]Entry, 0, len(t.rows)), skippedRows: t.skippedRows, metadataLabels: r.metadataLabels}
	textBytes := 0
	for index, row := range t.rows {
		t.rows[index].cells = nil // so that the table and the drafts are not both in memory whole
		if r.getValue(row, idField) == "" && t.containsRows(r.getValue(row, nameField)) {
			return Sheet{}, apierror.Invalid("", "row %d: %v", row.number,
				addCellToError(errUnclosedQuote, r.columns[nameField], r.getValue(row, nameField)))
		}
		if r.isTotal(row) {
			sheet.skippedRows = append(sheet.skippedRows, row.number)
		} else if entry, err := r.parseEntry(row); err != nil {
			sheet.Rejected = append(sheet.Rejected, Rejection{row.number, err.Error()})
			textBytes += measureJSON(err.Error())
		} else {
			sheet.Entries = append(sheet.Entries, entry)
			textBytes += measureDraft(entry.Draft)
		}
		if textBytes > MaxTextBytes {
			return Sheet{}, apierror.New(apierror.CodeTooLarge, "",
				"the items exceed %d MiB of text at row %d, counting the extra headings that each one's metadata repeats: split the file, or shorten the headings", MaxTextBytes>>20, row.number)
		}
	}
	return sheet, nil
}

func (o Options) checkValues() error {
	switch {
	case o.Currency != "" && parseISOCode(o.Currency) == "":
		return apierror.Invalid("currency", "must be an ISO 4217 code such as EUR; got %.60q", o.Currency)
	case o.DateOrder != "" && !slices.Contains(dateOrders[:], o.DateOrder):
		return apierror.Invalid("dateOrder", "must be dmy or mdy; got %.60q", o.DateOrder)
	case o.Decimal != "" && !slices.Contains(decimalMarks[:], o.Decimal):
		return apierror.Invalid("decimal", "must be point or comma; got %.60q", o.Decimal)
	}
	return nil
}

// rowParser holds the file-wide state that parsing a row needs.
type rowParser struct {
	columnLayout
	amountFormat, dateFormat columnFormat
	headingCurrency          string
	defaultCurrency          string

	occurrences map[string]int
	rowsByID    map[schemas.ID]int
}

func newRowParser(t table, options Options) *rowParser {
	r := &rowParser{
		columnLayout:    newColumnLayout(t),
		amountFormat:    columnFormat{names: decimalMarks, parse: parseAmountCandidates, description: "an amount such as 12.50", option: "decimal (--decimal)"},
		dateFormat:      columnFormat{names: dateOrders, parse: parseDateCandidates, description: "a date such as 2024-02-01", option: "dateOrder (--date-order)"},
		defaultCurrency: cmp.Or(parseISOCode(options.Currency), noCurrency),
		occurrences:     map[string]int{},
		rowsByID:        map[schemas.ID]int{},
	}
	_, r.headingCurrency = cutCurrency(r.getHeading(priceField))
	r.amountFormat.chooseFormat(options.Decimal, t.iterateValues(r.columns[priceField]))
	r.dateFormat.chooseFormat(cmp.Or(options.DateOrder, parseDateOrder(r.getHeading(dateField))), t.iterateValues(r.columns[dateField]))
	return r
}
