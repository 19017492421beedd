package check_test

import (
	"fmt"

	"github.com/outfitguru/outfitguru/schemas/check"
)

func ExampleFiles_CheckEvolution() {
	released := check.Files{"OrderPlaced.v1.avsc": `{"type": "record", "name": "OrderPlaced", "fields": [
		{"name": "totalCents", "type": "long"}]}`}
	drafts := check.Files{"OrderPlaced.v2.avsc": `{"type": "record", "name": "OrderPlaced", "fields": [
		{"name": "totalCents", "type": "long"},
		{"name": "currency", "type": "string"}]}`} // a new field needs a default
	for _, problem := range drafts.CheckEvolution(released) {
		fmt.Println(problem.Schema, problem.Field)
	}
	// Output: OrderPlaced.v2.avsc currency
}
