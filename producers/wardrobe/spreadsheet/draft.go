package spreadsheet

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

var totalWords = newStringSet("total, totals, subtotal, subtotals, sum, average")

// isTotal reports whether a row is a label such as "Grand total" followed only by numbers.
func (r *rowParser) isTotal(row row) bool {
	first := slices.IndexFunc(row.cells, hasLetter)
	if first < 0 {
		return false
	}
	for _, f := range []field{nameField, typeField, categoryField, slotField} {
		if value := r.getValue(row, f); r.columns[f] != first && hasLetter(value) && !hasDigit(value) {
			return false
		}
	}
	label := splitWords(row.cells[first])
	return len(label) > 0 && (totalWords[label[len(label)-1]] || totalWords[label[0]] && len(findTerms(label)) == 0)
}

// parseEntry parses one row. Its error is the reason for rejecting the row.
func (r *rowParser) parseEntry(row row) (entry Entry, err error) {
	entry.Row = row.number
	if row.splitErr != nil {
		return entry, row.splitErr
	}
	extras := map[string]any{}
	addToMetadata := func(column int) {
		if value := decodeCell(row.getCell(column)); value != "" {
			extras[r.labels[column]] = value
		}
	}
	for _, column := range r.metadataColumns {
		addToMetadata(column)
	}
	draft := &entry.Draft
	*draft, err = r.parseDescription(row, addToMetadata)
	if err != nil {
		return entry, err
	}
	if err := r.parseAcquiredOn(row, &entry, addToMetadata); err != nil {
		return entry, err
	}
	// The id is derived before the other values are validated, so that fixing a rejected row does not change its duplicates' ids.
	draft.ID, err = r.resolveID(row, entry)
	if err != nil {
		return entry, err
	}
	draft.Rain = strings.ToLower(r.getValue(row, rainField))
	draft.Laundry = strings.ToLower(r.getValue(row, laundryField))
	draft.Availability = strings.ToLower(r.getValue(row, availabilityField))
	if address := r.getValue(row, imageField); address != "" {
		draft.ImageURL = &address
	}
	err = cmp.Or(r.parsePrice(row, &entry, addToMetadata), r.parseNumbers(row, draft), r.buildMetadata(row, draft, extras))
	return entry, err
}

// parseDescription parses the name, type, slot and colours.
func (r *rowParser) parseDescription(row row, addToMetadata func(column int)) (draft wardrobe.ItemDraft, err error) {
	described := itemDescription{r.getValue(row, slotField), r.getValue(row, categoryField), r.getValue(row, typeField), r.getValue(row, nameField)}
	draft.Name, draft.Colors = cmp.Or(described.name, described.typeName, described.category), splitColors(r.getValue(row, colorsField))
	if r.getValue(row, idField) != "" && described.typeName != "" && slices.Contains(garment.Slots, described.slot) {
		draft.Type, draft.Slot = described.typeName, described.slot // as exported
		return draft, nil
	}
	if draft.Name == "" {
		return draft, r.newMissingNameError()
	}
	found := classifyItem(described)
	if found.slot == "" {
		return draft, r.newCellError(row, r.findFirstFilled(row, typeField, nameField, categoryField),
			"is not a known kind of garment: give a type such as shirt, or a category such as top, bottom or shoes")
	}
	if strings.Join(row.cells, "") == draft.Name && groupTitles[normalizeKey(draft.Name)] {
		return draft, r.newCellError(row, r.findFirstFilled(row, nameField, typeField, categoryField),
			"names a group and not an item: put it in a Category column beside each of its items")
	}
	for _, f := range []field{typeField, categoryField, slotField} {
		if _, isKnownTerm := termsByKey[normalizeKey(r.getValue(row, f))]; !isKnownTerm {
			addToMetadata(r.columns[f])
		}
	}
	draft.Type, draft.Slot, draft.Formality = found.typeName, found.slot, found.formality
	return draft, nil
}

// resolveID returns the row's id column, or else derives an id. Changing the derivation would duplicate every re-imported item.
func (r *rowParser) resolveID(row row, entry Entry) (*schemas.ID, error) {
	if given := r.getValue(row, idField); given != "" {
		id, err := schemas.ParseID(given)
		if err != nil {
			return nil, r.newCellError(row, idField, "is not a UUID: leave it empty for a new item")
		}
		if first, isDuplicate := r.rowsByID[id]; isDuplicate {
			return nil, r.newCellError(row, idField, fmt.Sprintf("is also the id of row %d: leave it empty for a new item", first))
		}
		r.rowsByID[id] = row.number
		return &id, nil
	}
	draft := entry.Draft
	var colors []string
	for _, color := range draft.Colors {
		colors = append(colors, normalizeKey(garment.NormalizeColor(color)))
	}
	slices.Sort(colors)
	attributes := []string{normalizeKey(draft.Name), normalizeKey(draft.Type), strings.Join(colors, ",")}
	for f := brandField; f < fieldCount; f++ {
		attributes = append(attributes, normalizeKey(r.getValue(row, f)))
	}
	if entry.hasPartialDate {
		attributes = append(attributes, normalizeDateParts(r.getValue(row, dateField)))
	} else if draft.AcquiredOn != nil {
		attributes = append(attributes, *draft.AcquiredOn)
	}
	identity := strings.Join(attributes, "/")
	r.occurrences[identity]++
	return new(schemas.DeriveID("sheet", identity, strconv.Itoa(r.occurrences[identity]))), nil
}

func (r *rowParser) parseAcquiredOn(row row, entry *Entry, addToMetadata func(column int)) error {
	value := r.getValue(row, dateField)
	if value == "" {
		return nil
	}
	if lacksDay(value) {
		addToMetadata(r.columns[dateField])
		entry.hasPartialDate = true
		return nil
	}
	date, problem := r.dateFormat.parseValue(value)
	entry.Draft.AcquiredOn = &date
	return r.newCellError(row, dateField, problem)
}

// parseNumbers parses the small numbers, in which a comma can only be a decimal mark.
func (r *rowParser) parseNumbers(row row, draft *wardrobe.ItemDraft) (err error) {
	parseInteger := func(f field) *int {
		value := r.getValue(row, f)
		if value == "" {
			return nil
		}
		number, parseErr := strconv.Atoi(value)
		if parseErr != nil {
			err = r.newCellError(row, f, "is not a whole number")
		}
		return &number
	}
	draft.WearsBeforeWash = parseInteger(wearsField)
	if minLevel, maxLevel := parseInteger(formalityMinField), parseInteger(formalityMaxField); minLevel != nil && maxLevel != nil {
		draft.Formality = &schemas.Formality{Min: *minLevel, Max: *maxLevel}
	} else if minLevel != nil || maxLevel != nil {
		return r.newCellError(row, r.findFirstFilled(row, formalityMinField, formalityMaxField),
			"is one end of a formality range: give both formalityMin and formalityMax, or neither")
	}
	if value := r.getValue(row, cloField); value != "" {
		clo, parseErr := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
		if parseErr != nil || math.IsNaN(clo) || math.IsInf(clo, 0) {
			return r.newCellError(row, cloField, "is not a number such as 0.25")
		}
		draft.Clo = &clo
	}
	return err
}

// buildMetadata merges the extra columns into the metadata column's JSON object, if there is one.
func (r *rowParser) buildMetadata(row row, draft *wardrobe.ItemDraft, extras map[string]any) error {
	if given := r.getValue(row, metadataField); given != "" {
		var object map[string]json.RawMessage
		if json.Unmarshal([]byte(given), &object) != nil {
			return r.newCellError(row, metadataField, "is not a JSON object")
		}
		if len(extras) == 0 {
			draft.Metadata = new(schemas.JSON(given))
			return nil
		}
		for name, value := range object {
			if _, isDuplicate := extras[name]; isDuplicate {
				return r.newCellError(row, metadataField, fmt.Sprintf("has %.60q, which is also a column: keep one of them", name))
			}
			extras[name] = value
		}
	}
	if len(extras) == 0 {
		return nil
	}
	object, err := json.Marshal(extras)
	if len(object) > wardrobe.MaxMetadataBytes {
		return r.newMetadataSizeError(row)
	}
	draft.Metadata = new(schemas.JSON(object))
	return err
}
