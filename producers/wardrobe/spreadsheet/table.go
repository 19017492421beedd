package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/outfitguru/outfitguru/internal/apierror"
)

const (
	// maxHeaderRow is the last row at which the header may be.
	maxHeaderRow = 30
	// maxRowBytes is checked as a row is read, since splitting it takes many times its size.
	maxRowBytes = 1 << 20
	// maxNormalizationGrowthBytes bounds how much Unicode normalization may enlarge a file. One character can expand
	// to 11 times its size, and the time and memory of parsing depend on the normalized text.
	maxNormalizationGrowthBytes = 1 << 20
)

var (
	lineEndings   = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t]*\n`)

	errMisplacedQuote = errors.New(`a misplaced quotation mark (") joins two cells: remove it, or quote the whole cell and double the marks inside`)
	errLongRow        = errors.New(`longer than 1 MiB: shorten it, or close its quotation mark (")`)
	errUnclosedQuote  = errors.New(`a quotation mark (") is not closed, so its cell would include the following rows: close it or remove it`)
)

// table is the rows under a header.
type table struct {
	header    row
	rows      []row
	separator rune
	// skippedRows lists the rows that are not items.
	skippedRows []int
}

type row struct {
	number int
	// cells are trimmed, and end at the last non-empty one. width also counts the trailing empty cells.
	cells []string
	width int
	// splitErr is set if the cells may not line up with their headings.
	splitErr error
}

func (r row) getCell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// iterateValues yields a column's non-empty values, from the rows without a splitErr.
func (t table) iterateValues(column int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, row := range t.rows {
			if value := decodeCell(row.getCell(column)); value != "" && row.splitErr == nil && !yield(value) {
				return
			}
		}
	}
}

// containsRows reports whether a cell appears to contain whole rows, as it does between two misplaced quotation marks.
func (t table) containsRows(cell string) bool {
	return strings.Contains(cell, "\n") && strings.Count(cell, string(t.separator)) >= t.header.width-1
}

func parseTable(data []byte) (t table, err error) {
	text, err := decodeText(data)
	if err != nil {
		return t, err
	}
	if strings.TrimSpace(text) == "" {
		return t, apierror.Invalid("", "the file is empty")
	}
	separators := ",;\t|"
	if line := separatorLine.FindStringSubmatch(text); line != nil {
		text, separators = text[len(line[0]):], line[1]
	}
	t.header, t.separator = findHeader(text, separators)
	for row := range splitRows(text, t.separator) {
		switch {
		case errors.Is(row.splitErr, errUnclosedQuote), errors.Is(row.splitErr, errLongRow):
			return t, apierror.Invalid("", "row %d: %v", row.number, row.splitErr)
		case t.header.number == 0 && row.number > maxHeaderRow:
			return t, newNoHeaderError()
		case len(row.cells) > MaxColumns:
			return t, apierror.New(apierror.CodeTooLarge, "", "row %d has more than %d columns", row.number, MaxColumns)
		case row.number < t.header.number:
			t.skippedRows = append(t.skippedRows, row.number)
		case slices.EqualFunc(row.cells, t.header.cells, strings.EqualFold):
		case t.header.number > 0 && isHeading(row.getCell(0)) && scoreHeader(row.cells) > 2:
			return t, apierror.Invalid("", "row %d is a second header, starting with %.60q, with other columns: import each table as a separate file",
				row.number, row.getCell(0))
		case len(t.rows) == MaxRows:
			return t, apierror.New(apierror.CodeTooLarge, "", "the file has more than %d rows", MaxRows)
		default:
			if row.width > t.header.width {
				row.splitErr = addCellToError(
					fmt.Errorf("has %d cells and the header has %d: quote any value that contains %q", row.width, t.header.width, t.separator),
					t.header.width, row.getCell(t.header.width))
			}
			t.rows = append(t.rows, row)
		}
	}
	if t.header.number == 0 {
		return t, newNoHeaderError()
	}
	return t, nil
}

func newNoHeaderError() error {
	return apierror.Invalid("", "no header found: one of the first %d rows must name the columns, with Name, Item, Type or Category among them", maxHeaderRow)
}

// decodeText returns a file's text, with every line ended by "\n".
func decodeText(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", apierror.New(apierror.CodeTooLarge, "", "the file is larger than %d MiB", MaxBytes>>20)
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", apierror.Invalid("", "the file is a workbook (xlsx, xls, ods or Numbers), not CSV: save it as CSV UTF-8")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return "", apierror.Invalid("", "the file is not UTF-8 text, or has NUL characters: save it as CSV UTF-8")
	}
	maxNormalizedBytes := int64(len(data) + maxNormalizationGrowthBytes)
	normalizedBytes, _ := io.CopyN(io.Discard, norm.NFKC.Reader(bytes.NewReader(data)), maxNormalizedBytes+1) // fails only with io.EOF
	if normalizedBytes > maxNormalizedBytes {
		return "", apierror.New(apierror.CodeTooLarge, "",
			"the file grows by more than %d MiB under Unicode NFKC normalization: remove its ligatures and other compatibility characters", maxNormalizationGrowthBytes>>20)
	}
	return lineEndings.Replace(string(data) + "\n"), nil
}

// findHeader returns the early row, and the separator, that give the most known headings.
func findHeader(text, separators string) (header row, separator rune) {
	best, separator := 0, rune(separators[0])
	for _, candidate := range separators {
		seen := 0
		for row := range splitRows(text, candidate) {
			// A title such as "Clothes" is also a heading, but stands alone.
			if score := scoreHeader(row.cells); score > best || score == best && len(header.cells) == 1 && len(row.cells) > 1 {
				best, header, separator = score, row, candidate
			}
			seen++
			if seen == maxHeaderRow {
				break
			}
		}
	}
	return header, separator
}

// splitRows yields the non-empty rows.
func splitRows(text string, separator rune) iter.Seq[row] {
	return func(yield func(row) bool) {
		source := &io.LimitedReader{R: strings.NewReader(text)}
		records := csv.NewReader(source)
		records.Comma, records.FieldsPerRecord, records.ReuseRecord = separator, -1, true
		records.LazyQuotes = true // as in: 3" heels
		records.TrimLeadingSpace = separator != '\t'
		for breaksInCells := 0; ; {
			start := records.InputOffset()
			source.N = maxRowBytes
			cells, err := records.Read()
			if source.N == 0 {
				yield(row{number: strings.Count(text[:start], "\n") + 1 - breaksInCells, splitErr: errLongRow})
				return
			} else if err != nil {
				return // with lazy quotes, the one error is the end of the file
			}
			line, _ := records.FieldPos(0)
			next := row{number: line - breaksInCells, width: len(cells), splitErr: checkQuotes(text[start:records.InputOffset()], cells, separator)}
			filled := 0
			for n, cell := range cells {
				breaksInCells += strings.Count(cell, "\n")
				cells[n] = trimCell(cell)
				if cells[n] != "" {
					filled = n + 1
				}
			}
			next.cells = slices.Clone(cells[:min(filled, MaxColumns+1)])
			if (filled > 0 || next.splitErr != nil) && !yield(next) {
				return
			}
		}
	}
}

// checkQuotes verifies that each cell that contains a separator or a line break was quoted in source.
func checkQuotes(source string, cells []string, separator rune) (splitErr error) {
	for column, cell := range cells {
		spansLines := strings.Contains(cell, "\n")
		if !spansLines && (splitErr != nil || !strings.ContainsRune(cell, separator)) {
			continue
		}
		if _, rest, found := strings.Cut(source, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`); found {
			source = rest
		} else if spansLines {
			return addCellToError(errUnclosedQuote, column, cell)
		} else {
			splitErr = addCellToError(errMisplacedQuote, column, cell)
		}
	}
	return splitErr
}
