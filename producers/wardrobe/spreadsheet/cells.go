package spreadsheet

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var (
	placeholders = newStringSet("n/a, n.a., na, #n/a, none, null, nil, nan, unknown, tbd, -, --, ---, –, —, ?, ??, ???")
	// nonTextPattern matches what a spreadsheet would interpret as a formula, a number or a date.
	nonTextPattern = regexp.MustCompile(`^(?:[-=+@'＝＋－＠]|[(.$€£]?\d[-+\d .,:/%)eE]*$|(?i:true|false)$)`)
	// embeddedFormula matches what would start a formula if a spreadsheet split the file at another separator.
	embeddedFormula = regexp.MustCompile(`[;\t\n][\s"]*[-=+@]|[;\n]"*\t`)
	colorSeparator  = regexp.MustCompile(`[,;/|&+\n]| (?i:and) `)
)

// decodeCell returns the text of a trimmed cell, or "" for a placeholder. It reverses [encodeCell].
func decodeCell(cell string) string {
	if text, hasPrefix := strings.CutPrefix(cell, "'"); hasPrefix {
		if unquoted, err := strconv.Unquote(text); err == nil && encodeCell(unquoted) == cell {
			return unquoted
		} else if needsTextPrefix(text) {
			return text
		}
	}
	if isPlaceholder(cell) {
		return ""
	}
	return cell
}

// encodeCell escapes text so that a spreadsheet treats it as text, and [decodeCell] returns it exactly.
func encodeCell(text string) string {
	switch {
	case text != trimCell(text) || strings.Contains(text, "\r") || strings.HasPrefix(text, `"`) || embeddedFormula.MatchString(text):
		return "'" + strings.ReplaceAll(strconv.Quote(text), ";", `\x3b`)
	case needsTextPrefix(text):
		return "'" + text
	}
	return text
}

func needsTextPrefix(text string) bool {
	return isPlaceholder(text) || nonTextPattern.MatchString(text)
}

func isPlaceholder(text string) bool {
	return len(text) <= len("unknown") && placeholders[strings.ToLower(text)]
}

// trimCell removes spaces, and the invisible characters that pasting and concatenating files leave.
func trimCell(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a' })
}

// splitColors reads "Black, White" or "black/white", or a JSON list.
func splitColors(text string) (colors []string) {
	if strings.HasPrefix(text, "[") && json.Unmarshal([]byte(text), &colors) == nil {
		return colors
	}
	colors = nil
	for _, color := range colorSeparator.Split(text, -1) {
		color = trimCell(color)
		if color != "" {
			colors = append(colors, color)
		}
	}
	return colors
}

// joinColors returns the simplest text that [splitColors] parses back to colors.
func joinColors(colors []string) string {
	if plain := strings.Join(colors, ", "); slices.Equal(splitColors(plain), colors) {
		return plain
	}
	list, _ := json.Marshal(colors) // strings always marshal
	return string(list)
}

// splitWords splits text into lower-case words, whatever its spacing, punctuation and Unicode form.
func splitWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !unicode.Is(unicode.So, r)
	})
}

// normalizeKey returns the canonical form for comparison, which is the same for "Sub-Category" and "subcategory".
// Adjacent numbers stay separated, so that 1-10 differs from 11-0.
func normalizeKey(text string) string {
	parts := splitWords(text)
	for i := 1; i < len(parts); i++ {
		if before := parts[i-1]; hasDigit(before[len(before)-1:]) && hasDigit(parts[i][:1]) {
			parts[i-1] += " "
		}
	}
	return strings.Join(parts, "")
}

func hasDigit(text string) bool  { return strings.ContainsFunc(text, unicode.IsDigit) }
func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func newStringSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.SplitSeq(list, ", ") {
		set[word] = true
	}
	return set
}
