package spreadsheet

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

// columnFormat is the choice between two formats of a column's values, such as day first or month first.
type columnFormat struct {
	names [2]string
	// parse returns a value's meaning in each format, or "" where it is invalid.
	parse func(value string) [2]string
	// description and option appear in rejection messages.
	description, option string
	// chosenIndex is an index into names, or -1.
	chosenIndex int
}

// chooseFormat picks the requested format, or else the only one that the column's unambiguous values use.
func (c *columnFormat) chooseFormat(requested string, values iter.Seq[string]) {
	c.chosenIndex = slices.Index(c.names[:], requested)
	if c.chosenIndex >= 0 {
		return
	}
	var seen [2]bool
	for value := range values {
		if meanings := c.parse(value); (meanings[0] == "") != (meanings[1] == "") {
			seen[1-slices.Index(meanings[:], "")] = true
		}
	}
	if seen[0] != seen[1] {
		c.chosenIndex = slices.Index(seen[:], true)
	}
}

// parseValue returns a value's unique meaning, or else a description of its problem.
func (c *columnFormat) parseValue(value string) (meaning, problem string) {
	switch meanings := c.parse(value); {
	case meanings == [2]string{}:
		return "", "is not " + c.description + ": correct it or leave it empty"
	case meanings[0] == meanings[1] || meanings[0] == "" || meanings[1] == "":
		return cmp.Or(meanings[0], meanings[1]), ""
	case c.chosenIndex >= 0:
		return meanings[c.chosenIndex], ""
	default:
		return "", fmt.Sprintf("is ambiguous: it could be %s or %s, and the column's other values do not determine which; set the option %s to %s or %s",
			meanings[0], meanings[1], c.option, c.names[0], c.names[1])
	}
}
