package console

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
)

// templateFuncs are the functions that templates may call. None returns trusted HTML, so every result is escaped.
var templateFuncs = template.FuncMap{
	"buildURL":          buildURL,
	"newIdempotencyKey": rand.Text,
	"formatCount":       formatCount,
	"formatPlural":      formatPlural,
	"humanizeName":      humanizeName,
	"capitalizeFirst":   capitalizeFirst,
	"formatJSON":        formatJSON,
	"split":             strings.Split,
	"isOdd":             func(n int) bool { return n%2 == 1 },
	"list":              func(items ...any) []any { return items },
	"formatTime":        func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04:05") },
	"formatDate":        func(t time.Time) string { return t.UTC().Format("2 Jan 2006") },
	"formatPercent":     func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	"newScoreBar":       newScoreBar,
	"garmentTypes":      func() []garment.Type { return garment.Types },
	"garmentColors":     func() []garment.Color { return garment.Colors },
	"occasions":         func() []occasion.Occasion { return occasion.All },
}

// buildURL adds pairs of names and values to path as its query, and omits empty values.
func buildURL(path string, pairs ...any) string { return mergeQuery(path, nil, pairs...) }

func mergeQuery(path string, base url.Values, pairs ...any) string {
	query := url.Values{}
	maps.Copy(query, base)
	for i := 0; i+1 < len(pairs); i += 2 {
		value := pairs[i+1]
		if cursor, ok := value.(*string); ok {
			value = ""
			if cursor != nil {
				value = *cursor
			}
		}
		query.Set(fmt.Sprint(pairs[i]), fmt.Sprint(value))
	}
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

// formatCount formats an integer with thousands separators, and a nil *int64 as a dash.
func formatCount(n any) string {
	if pointer, isPointer := n.(*int64); isPointer {
		if pointer == nil {
			return "–"
		}
		n = *pointer
	}
	return message.NewPrinter(language.BritishEnglish).Sprintf("%d", n)
}

func formatPlural(n any, noun string) string {
	if formatCount(n) != "1" {
		noun += "s"
	}
	return formatCount(n) + " " + noun
}

// humanizeName converts an identifier, such as formal_footwear, to words.
func humanizeName(name string) string { return strings.ReplaceAll(name, "_", " ") }

func capitalizeFirst(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func formatJSON(value any) (string, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false) // html/template escapes the result
	err := encoder.Encode(value)
	return text.String(), err
}
