package main

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

// inputGenerator makes the largest valid value for each field of the OpenAPI document. It is not safe for concurrent use.
type inputGenerator struct {
	t        *testing.T
	random   *rand.Rand
	registry huma.Registry
	// overrides has values by field name, for what a schema cannot express, such as which ids exist. A nil value omits the field.
	overrides map[string]any
}

// withOverrides returns a generator that has more overrides, and the same source of randomness.
func (g inputGenerator) withOverrides(overrides map[string]any) inputGenerator {
	merged := map[string]any{}
	maps.Copy(merged, g.overrides)
	maps.Copy(merged, overrides)
	g.overrides = merged
	return g
}

func (g inputGenerator) generateValue(name string, schema *huma.Schema) any {
	if value, isOverridden := g.overrides[name]; isOverridden {
		return value
	}
	switch {
	case schema.Ref != "":
		return g.generateValue(name, g.registry.SchemaFromRef(schema.Ref))
	case len(schema.AnyOf) > 0:
		return g.generateValue(name, schema.AnyOf[0])
	case name == "metadata":
		return map[string]string{"k": g.generateText((wardrobe.MaxMetadataBytes-len(`{"k":""}`))/4, false)}
	case name == "slot" || name == "kind":
		return schema.Enum[g.random.IntN(len(schema.Enum))]
	case len(schema.Enum) > 0:
		return schema.Enum[0]
	case schema.Type == huma.TypeObject:
		object := map[string]any{}
		for _, property := range slices.Sorted(maps.Keys(schema.Properties)) {
			if value := g.generateValue(property, schema.Properties[property]); value != nil {
				object[property] = value
			}
		}
		return object
	case schema.Type == huma.TypeArray && schema.MaxItems != nil:
		elements := make([]any, *schema.MaxItems)
		for index := range elements {
			elements[index] = g.generateValue(name, schema.Items)
		}
		return elements
	case schema.Type == huma.TypeString:
		return g.generateString(name, schema)
	case schema.Type == huma.TypeBoolean:
		return false
	case schema.Maximum != nil:
		return *schema.Maximum
	}
	g.t.Errorf("the %s field %q has no maximum in the OpenAPI document, and no override", schema.Type, name)
	return nil
}

func (g inputGenerator) generateString(name string, schema *huma.Schema) any {
	switch {
	case schema.Format == "uuid" || name == "likes" || name == "dislikes" || name == "exclude":
		var id schemas.ID
		for index := range id {
			id[index] = byte(g.random.Uint32())
		}
		return id.String()
	case schema.Format == "date-time":
		return time.Now().Add(-time.Duration(g.random.Int64N(int64(7 * 24 * time.Hour)))).UTC().Format(time.RFC3339Nano)
	case schema.Format == "date":
		return time.Now().AddDate(0, 0, -g.random.IntN(40_000)).Format(time.DateOnly)
	case name == "occasion" || name == "usualOccasions":
		return occasion.All[g.random.IntN(len(occasion.All))].Name
	case name == "colors":
		return g.generateText(60, true) // the document has no maxLength for elements
	case name == "imageUrl":
		const prefix = "https://example.com/"
		return prefix + g.generateText(*schema.MaxLength-len(prefix), true)
	case schema.MaxLength != nil:
		return g.generateText(*schema.MaxLength, true)
	}
	g.t.Errorf("the string field %q has no maxLength in the OpenAPI document, and no override", name)
	return nil
}

// generateText returns incompressible letters of 4 bytes each and, if hasEscapes, some that take 6 bytes in JSON.
func (g inputGenerator) generateText(characterCount int, hasEscapes bool) string {
	const firstLetter, letterCount = 0x20000, 0xA000 // CJK Unified Ideographs Extension B
	var text strings.Builder
	for index := range characterCount {
		if hasEscapes && index%4 == 1 {
			text.WriteByte('<')
		} else {
			text.WriteRune(firstLetter + g.random.Int32N(letterCount))
		}
	}
	return text.String()
}
