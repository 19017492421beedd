package spreadsheet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/producers/wardrobe/spreadsheet"
)

func TestRead_ClassifiesGarments(t *testing.T) {
	t.Parallel()
	// Name, category, sub-category.
	for row, expected := range map[string]string{
		"Ribbed one,TOPS,Tanktop":              "tank top",
		"Sleeveless turtleneck,Top,Tank tops":  "tank top",
		"Faded jeans,Bottom,Pants":             "jeans bottom",
		"Boot-cut,Bottom,Pants":                "jeans bottom",
		"Wide leg,Bottom,Pant":                 "trousers bottom",
		"Shirt dress,Full Body,":               "dress one_piece",
		"Shirt dress,,":                        "dress one_piece",
		"Dress shirt,Top,Shirt":                "dress_shirt top",
		"Shirt jacket,Top,Shirt":               "shirt top",
		"Tie-dye top,,":                        "top top",
		"Short cap-sleeve blouse,,":            "blouse top",
		"Tee khaki,,":                          "t_shirt top",
		"Coat with belt,,":                     "coat outerwear",
		"Linen one,Top,Blazer":                 "blazer mid_layer",
		"Knitted one,Top,Vest":                 "vest mid_layer",
		"Grey sweater,Top,":                    "sweater mid_layer",
		"Long cardigan,Top,Sweater":            "cardigan mid_layer",
		"Quilted one,Outerwear,Vest":           "vest outerwear",
		"Jean jacket,Outerwear,Coat":           "jacket outerwear",
		"Green parka,Coats & Jackets,":         "parka outerwear",
		"Sheer,Accessory,Tight":                "tights base_layer",
		"Silk,Accessories,Scarves":             "scarf accessory",
		"Black pair,Shoes,Dress":               "dress_shoes footwear",
		"Gold sandal,Shoes,Heel":               "heeled_sandals footwear",
		"Baseball cap,Accessory,Hat":           "cap accessory",
		"Beanie,Accessory,Hat":                 "beanie accessory",
		"Bow,Accessory,Hat":                    "hair_accessory accessory",
		"Bow,Accessory,Tie":                    "tie accessory",
		"Striped one,Outerwear,Poncho":         "poncho outerwear",
		",Dresses,Midi":                        "dress one_piece",
		"Total 90 boots,,":                     "boots footwear",
		"Mesh one,Top,Workout":                 "sports_top top 0-0",
		"Leggings - Plum,Bottom,Workout":       "leggings bottom 0-0",
		"Gym tee,,":                            "t_shirt top 0-0",
		"White pair,Shoes,Workout":             "sneakers footwear 0-1",
		"Two-piece bikini,Full Body,Swimming":  "swimsuit one_piece",
		"Tweed sports jacket,Outerwear,Jacket": "jacket outerwear",
	} {
		draft := readDrafts(t, "Item,Category,Sub-Category\n"+row)[0]
		actual := draft.Type + " " + draft.Slot
		if f := draft.Formality; f != nil {
			actual += fmt.Sprintf(" %d-%d", f.Min, f.Max)
		}
		if actual != expected {
			t.Errorf("%s: got %s, expected %s", row, actual, expected)
		}
	}
}

// columnCase is a column's cells and what each becomes, both joined by "|". A rejected cell becomes "ambiguous" or "bad".
type columnCase struct {
	heading, cells, expected string
	options                  spreadsheet.Options
}

func (c columnCase) runCase(t *testing.T) {
	t.Helper()
	sheet := mustRead(t, "Name\t"+c.heading+"\nHat\t"+strings.ReplaceAll(c.cells, "|", "\nHat\t"), c.options)
	actual := make([]string, len(sheet.Entries)+len(sheet.Rejected))
	for _, entry := range sheet.Entries {
		if price := entry.Draft.Price; price != nil {
			actual[entry.Row-2] = strings.TrimSuffix(price.Amount+" "+price.Currency, " XXX")
		} else if date := entry.Draft.AcquiredOn; date != nil {
			actual[entry.Row-2] = *date
		}
	}
	for _, rejection := range sheet.Rejected {
		actual[rejection.Row-2] = "bad"
		if strings.Contains(rejection.Reason, "is ambiguous") {
			actual[rejection.Row-2] = "ambiguous"
		}
	}
	if actual := strings.Join(actual, "|"); actual != c.expected {
		t.Errorf("%s %q: got %s, expected %s", c.heading, c.cells, actual, c.expected)
	}
}

func TestRead_ParsesPrices(t *testing.T) {
	t.Parallel()
	for _, c := range []columnCase{
		{heading: "Price", cells: "12|012.50|.5|0,125|1,234.5|1.234,5|1\u00a0234|1'234.00|1,23,456|45,-", expected: "12|12.50|0.5|0.125|1234.5|1234.5|1234|1234.00|123456|45"},
		{heading: "Price", cells: "1.234|1,234|15", expected: "ambiguous|ambiguous|15"},
		{heading: "Price", cells: "1.234|1,234|9.99", expected: "1.234|1234|9.99"},
		{heading: "Price", cells: "1.234|1,234|9,99", expected: "1234|1.234|9.99"},
		{heading: "Price", cells: "1.234|9,99|9.99", expected: "ambiguous|9.99|9.99"},
		{"Price", "1.234|9.99", "1234|9.99", spreadsheet.Options{Decimal: "comma"}},
		{heading: "Price", cells: "-5|(5)|10-20|1,2,3|about 5|5k|lots|N/A|Gift", expected: "bad|bad|bad|bad|bad|bad|bad||"},
		{heading: "Cost", cells: "€5|5 €|£ 5|5 usd|CHF 5|US$5|$5 CAD|R$ 5|$5|¥5|Rs. 5|5 kr.|€5 USD", expected: "5 EUR|5 EUR|5 GBP|5 USD|5 CHF|5 USD|5 CAD|5 BRL|5|5|5|5|bad"},
		{"Price", "$5|5|€5", "5 CAD|5 CAD|5 EUR", spreadsheet.Options{Currency: "cad"}},
		{heading: "Price (€)", cells: "5|£5|$5", expected: "5 EUR|5 GBP|5"},
		{heading: "price_in_aud", cells: "5|$5", expected: "5 AUD|5 AUD"},
		{heading: "Price\tCurrency", cells: "5\teur|$5\tNZD|5\t£|5\t$", expected: "5 EUR|5 NZD|5 GBP|5"},
	} {
		c.runCase(t)
	}
}

func TestRead_ParsesDates(t *testing.T) {
	t.Parallel()
	for _, cell := range []string{
		"2024-02-01", "2024/2/1", "20240201", "2024-02-01T23:30:00-05:00", "2024-02-01 9:30 PM", "1 Feb 2024", "1-FEB-24",
		"Thursday, February 1st, 2024", "2024年2月1日",
	} {
		columnCase{heading: "Bought", cells: cell, expected: "2024-02-01"}.runCase(t)
	}
	for _, c := range []columnCase{
		{heading: "Bought", cells: "01/02/2024|03/03/2024|2024-12-25", expected: "ambiguous|2024-03-03|2024-12-25"},
		{heading: "Bought", cells: "01/02/2024|25.12.23", expected: "2024-02-01|2023-12-25"},
		{heading: "Bought", cells: "1/2/24|12/25/99", expected: "2024-01-02|1999-12-25"},
		{heading: "Bought", cells: "01/02/2024|25/12/2023|12/25/2023", expected: "ambiguous|2023-12-25|2023-12-25"},
		{heading: "Bought (dd/mm/yyyy)", cells: "01/02/2024", expected: "2024-02-01"},
		{"Bought", "01/02/2024", "2024-01-02", spreadsheet.Options{DateOrder: "mdy"}},
		{heading: "Bought", cells: "31/02/2024|24-02-01|45323|soon|2019|Mar 2021|?", expected: "bad|bad|bad|bad|||"},
	} {
		c.runCase(t)
	}
}

func TestRejection_NamesValueCauseAndFix(t *testing.T) {
	t.Parallel()
	actual := mustRead(t, "Name,Price,Bought\nHat,5,01/02/2024\nCoat,$5,\nBelt,7,\n", spreadsheet.Options{})
	expected := spreadsheet.Rejection{Row: 2, Reason: `Bought: "01/02/2024" is ambiguous: it could be 2024-02-01 or 2024-01-02, ` +
		"and the column's other values do not determine which; set the option dateOrder (--date-order) to dmy or mdy"}
	if !slices.Equal(actual.Rejected, []spreadsheet.Rejection{expected}) {
		t.Errorf("rejected %v, expected %v", actual.Rejected, expected)
	}
	if notes := getNotesForNewItems(actual); len(notes) != 1 || !strings.Contains(notes[0], "recorded in XXX: rows 3, 4.") {
		t.Errorf("notes: %q", notes)
	}
}
