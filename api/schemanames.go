package api

import (
	"cmp"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
)

// publishedSchemaNames maps a Go type's default schema name to the one in the OpenAPI document, where they differ.
// Generated clients name their classes after the document's.
var publishedSchemaNames = map[string]string{
	"Alert":                 "Concern",
	"DeadLetterDetail":      "LetterDetail",
	"DeadLetterGroup":       "LetterGroup",
	"DeadLetterSelection":   "LetterChoice",
	"DeadLetterSummary":     "Letter",
	"FieldError":            "Fault",
	"LaundryRequest":        "Laundry",
	"LaundryResult":         "Washed",
	"MissingEventRange":     "Hole",
	"OffsetRange":           "Span",
	"RejectedRow":           "RefusedRow",
	"OutcomeCounts":         "Tally",
	"PageDeadLetterGroup":   "PageLetterGroup",
	"PageDeadLetterSummary": "PageLetter",
	"PageRecord":            "PageActionRecord",
	"ProcessingCounts":      "Receipts",
	"ProcessingResult":      "Receipt",
	"Record":                "ActionRecord",
}

func getSchemaName(goType reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(goType, hint)
	return cmp.Or(publishedSchemaNames[name], name)
}
