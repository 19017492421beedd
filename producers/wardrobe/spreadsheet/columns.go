package spreadsheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

// field is the item attribute that a column holds.
type field int

const (
	nameField field = iota
	typeField
	categoryField
	slotField
	idField
	colorsField
	priceField
	currencyField
	dateField
	formalityMinField
	formalityMaxField
	cloField
	rainField
	wearsField
	laundryField
	availabilityField
	imageField
	metadataField
	// These are stored in the metadata, and are also part of a derived item id.
	brandField
	patternField
	sizeField
	materialField
	fieldCount
)

// fields gives each field's normalized headings, in order of preference, and a predicate on its values,
// which distinguishes "Cost: 25" from "Cost: cheap".
var fields = [fieldCount]struct {
	headings string
	isMatch  func(value string) bool
}{
	nameField:         {"name itemname productname garmentname item items clothingitem garment piece product article title clothing clothes description itemdescription", nil},
	typeField:         {"subcategory subcategories subcat subtype type itemtype garmenttype clothingtype producttype kind garment item", nil},
	categoryField:     {"category categories maincategory itemcategory type group section", nil},
	slotField:         {"slot", nil},
	idField:           {"id itemid uuid", func(value string) bool { _, err := schemas.ParseID(value); return err == nil }},
	colorsField:       {"colors colours color colour maincolor maincolour primarycolor primarycolour color1 colour1", nil},
	priceField:        {"price purchaseprice pricepaid paid amountpaid cost purchasecost priceamount amount value", looksLikePrice},
	currencyField:     {"currency currencycode pricecurrency", nil},
	dateField:         {"acquiredon acquired dateacquired acquireddate purchasedate datepurchased dateofpurchase purchasedon purchased datebought boughton bought whenbought date", hasDigit},
	formalityMinField: {"formalitymin minformality", hasDigit},
	formalityMaxField: {"formalitymax maxformality", hasDigit},
	cloField:          {"clo", hasDigit},
	rainField:         {"rain", isOneOf(garment.RainRatings...)},
	wearsField:        {"wearsbeforewash", hasDigit},
	laundryField:      {"laundry", isOneOf(wardrobe.Clean, wardrobe.Dirty)},
	availabilityField: {"availability", isOneOf(wardrobe.Availabilities...)},
	imageField:        {"imageurl image imagelink photourl photo picture", func(value string) bool { return strings.HasPrefix(strings.ToLower(value), "http") }},
	metadataField:     {"metadata", func(value string) bool { return strings.HasPrefix(value, "{") }},
	brandField:        {"brand designer label make", nil},
	patternField:      {"pattern print", nil},
	sizeField:         {"size", nil},
	materialField:     {"material fabric", nil},
}

var (
	fieldsByHeading = func() map[string]field {
		index := map[string]field{}
		for f := range fieldCount {
			for heading := range strings.FieldsSeq(fields[f].headings) {
				index[heading] = f
			}
		}
		return index
	}()
	parenthetical = regexp.MustCompile(`[(\[].*`)
)

func isOneOf(allowed ...string) func(string) bool {
	return func(value string) bool { return slices.Contains(allowed, strings.ToLower(value)) }
}

// normalizeHeading returns a heading as [fields] lists it: without its currency, or a parenthetical such as "(optional)".
func normalizeHeading(heading string) string {
	if rest, _ := cutCurrency(heading); fieldsByHeading[rest] == priceField {
		return rest
	}
	// A parenthetical may change the meaning of a price, as "(per wear)" does.
	if plain := normalizeKey(parenthetical.ReplaceAllString(heading, "")); fieldsByHeading[plain] != priceField && !strings.Contains(heading, "#") {
		return plain
	}
	return ""
}

func findField(heading string) (f field, known bool) {
	if len(heading) <= maxHeadingLength {
		f, known = fieldsByHeading[normalizeHeading(heading)]
	}
	return f, known
}

func isHeading(cell string) bool {
	_, known := findField(cell)
	return known
}

// scoreHeader counts the fields that a row names, or returns 0 if it has no name, type or category field.
func scoreHeader(cells []string) (score int) {
	var named [fieldCount]bool
	for _, cell := range cells {
		if f, known := findField(cell); known && !named[f] {
			named[f] = true
			score++
		}
	}
	if !named[nameField] && !named[typeField] && !named[categoryField] {
		return 0
	}
	return score
}

// maxHeadingLength bounds a heading, which each item's metadata repeats as a key.
const maxHeadingLength = 100

// columnLayout maps a table's columns to fields.
type columnLayout struct {
	// columns holds -1 for a field that the table lacks.
	columns [fieldCount]int
	// labels are the headings, made distinct to serve as metadata keys.
	labels []string
	// metadataColumns are the non-empty columns that go into the metadata, and metadataLabels their labels.
	metadataColumns []int
	metadataLabels  []string
}

func newColumnLayout(t table) (l columnLayout) {
	keys := make([]string, min(t.header.width, MaxColumns))
	for column := range keys {
		label := fmt.Sprintf("%.*s", maxHeadingLength, strings.Join(strings.Fields(t.header.getCell(column)), " "))
		keys[column] = normalizeHeading(label)
		if label == "" || slices.Contains(l.labels, label) {
			label = strings.TrimSpace(fmt.Sprintf("%s (column %d)", label, column+1))
		}
		l.labels = append(l.labels, label)
	}
	for f := range fieldCount {
		l.columns[f] = findColumn(t, keys, f)
		if l.columns[f] >= 0 {
			keys[l.columns[f]] = ""
		}
	}
	for column, label := range l.labels {
		if filled, _ := t.countValues(column, nil); filled > 0 && !slices.Contains(l.columns[:brandField], column) {
			l.metadataColumns, l.metadataLabels = append(l.metadataColumns, column), append(l.metadataLabels, label)
		}
	}
	return l
}

// findColumn returns the column with a field's most preferred heading, among those where at least half the values match, or -1.
func findColumn(t table, keys []string, f field) int {
	for heading := range strings.FieldsSeq(fields[f].headings) {
		isMatch := fields[f].isMatch
		if heading == "item" || heading == "article" {
			isMatch = hasLetter // otherwise the column holds row numbers
		}
		for column := range keys {
			if keys[column] != heading {
				continue
			}
			if filledCount, matchCount := t.countValues(column, isMatch); filledCount > 0 && 2*matchCount >= filledCount || f == rainField && filledCount == 0 {
				return column
			}
		}
	}
	return -1
}

func (t table) countValues(column int, isMatch func(string) bool) (filledCount, matchCount int) {
	for value := range t.iterateValues(column) {
		filledCount++
		if isMatch == nil || isMatch(value) {
			matchCount++
		}
	}
	return filledCount, matchCount
}

func (l *columnLayout) getHeading(f field) string {
	if l.columns[f] < 0 {
		return ""
	}
	return l.labels[l.columns[f]]
}

func (l *columnLayout) getValue(r row, f field) string {
	cell := r.getCell(l.columns[f])
	if f == rainField && strings.EqualFold(cell, garment.RainNone) {
		return cell // a valid rain rating, not a placeholder
	}
	return decodeCell(cell)
}
