package spreadsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/outfitguru/outfitguru/producers/wardrobe"
)

// These errors name the column and the value. [Read] adds the row number.

// newCellError returns the error for a field's cell, or nil if problem is empty.
func (r *rowParser) newCellError(row row, f field, problem string) error {
	if problem == "" {
		return nil
	}
	return fmt.Errorf("%s: %.60q %s", r.getHeading(f), r.getValue(row, f), problem)
}

// findFirstFilled returns the first of candidates that has a value in row. At least one must have.
func (r *rowParser) findFirstFilled(row row, candidates ...field) field {
	return candidates[slices.IndexFunc(candidates, func(f field) bool { return r.getValue(row, f) != "" })]
}

func (r *rowParser) newMissingNameError() error {
	headings := slices.DeleteFunc([]string{r.getHeading(nameField), r.getHeading(typeField), r.getHeading(categoryField)},
		func(heading string) bool { return heading == "" })
	if len(headings) == 0 { // findColumn ignores a column with no values
		headings = []string{"Name"}
	}
	return fmt.Errorf("has no name, type or category: fill in the column %s", strings.Join(headings, " or "))
}

func (r *rowParser) newMetadataSizeError(row row) error {
	longestColumn := 0
	for column := range r.labels {
		if len(row.getCell(column)) > len(row.getCell(longestColumn)) {
			longestColumn = column
		}
	}
	return fmt.Errorf("%s: %.60q is the longest value of a row whose metadata has more than %d bytes: shorten or remove some columns",
		r.labels[longestColumn], row.getCell(longestColumn), wardrobe.MaxMetadataBytes)
}

// addCellToError identifies a cell by its number, for a row whose cells may not line up with the headings. column starts at 0.
func addCellToError(err error, column int, value string) error {
	return fmt.Errorf("%w (column %d: %.60q)", err, column+1, value)
}
