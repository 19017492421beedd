package schemas_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/linkedin/goavro/v2"

	"github.com/outfitguru/outfitguru/schemas"
)

// rewriteWithFields returns a value as another release would have written it, whose schema has other top-level fields.
func rewriteWithFields(t *testing.T, value []byte, text string, change func(fields []any) []any) (rewritten []byte, otherText string) {
	t.Helper()
	var schema map[string]any
	parseErr := json.Unmarshal([]byte(text), &schema)
	schema["fields"] = change(schema["fields"].([]any))
	changed, _ := json.Marshal(schema)
	originalCodec, originalErr := goavro.NewCodec(text)
	changedCodec, changedErr := goavro.NewCodec(string(changed))
	if err := errors.Join(parseErr, originalErr, changedErr); err != nil {
		t.Fatal(err)
	}
	native, _, readErr := originalCodec.NativeFromBinary(value[5:])
	rewritten, writeErr := changedCodec.BinaryFromNative(slices.Clone(value[:5]), native)
	if err := errors.Join(readErr, writeErr); err != nil {
		t.Fatal(err)
	}
	return rewritten, string(changed)
}

func TestDecode_ResolvesEarlierAndLaterVersions(t *testing.T) {
	t.Parallel()
	encoder, texts := newEncoderAndSource()
	for _, eventType := range schemas.DefaultCatalog.EventTypes() {
		event, id := newFilledEvent(eventType), encoder.SchemaIDs[eventType.Name]
		value := mustEncode(t, encoder, event)
		expectDecoded := func(version string, change func([]any) []any) {
			rewritten, text := rewriteWithFields(t, value, texts[id], change)
			if actual, err := schemas.NewDecoder(schemas.DefaultCatalog, mapSource{id: text}).Decode(t.Context(), rewritten); err != nil || !reflect.DeepEqual(actual, event) {
				t.Errorf("%s version of %s was read as %+v, %v", version, eventType.Name, actual, err)
			}
		}
		expectDecoded("a later", func(fields []any) []any {
			return slices.Insert(fields, 1, any(map[string]any{"name": "channel", "type": "string", "default": "web"}))
		})
		event.Meta().CausationID = nil
		expectDecoded("an earlier", func(fields []any) []any {
			return slices.DeleteFunc(fields, func(field any) bool { return field.(map[string]any)["name"] == "causationId" })
		})
	}
}

func TestDecode_ReassignedSchemaIDIsMalformed(t *testing.T) {
	t.Parallel()
	encoder, texts := newEncoderAndSource()
	for _, eventType := range schemas.DefaultCatalog.EventTypes() {
		value, id := mustEncode(t, encoder, newFilledEvent(eventType)), encoder.SchemaIDs[eventType.Name]
		for other, text := range texts {
			if actual, err := schemas.NewDecoder(schemas.DefaultCatalog, mapSource{id: text}).Decode(t.Context(), value); other != id && !errors.Is(err, schemas.ErrMalformed) {
				t.Errorf("%s was read as %T, %v", eventType.Name, actual, err)
			}
		}
	}
}

func TestDecode_RefetchesCachedSchemaAfterFailure(t *testing.T) {
	t.Parallel()
	encoder, texts := newEncoderAndSource()
	eventType := schemas.DefaultCatalog.EventTypes()[0]
	value, id := mustEncode(t, encoder, newFilledEvent(eventType)), encoder.SchemaIDs[eventType.Name]
	for _, staleText := range []string{`"string"`, strings.Replace(texts[id], eventType.Namespace, "com.example", 1)} {
		registry := mapSource{id: staleText}
		decoder := schemas.NewDecoder(schemas.DefaultCatalog, registry)
		if event, err := decoder.Decode(t.Context(), value); !errors.Is(err, schemas.ErrMalformed) {
			t.Errorf("with %.40q: decoded a %T, error %v", staleText, event, err)
		}
		registry[id] = texts[id]
		if event, err := decoder.Decode(t.Context(), value); err != nil || schemas.DefaultCatalog.TypeOf(event) != eventType {
			t.Errorf("after %.40q: decoded a %T, error %v", staleText, event, err)
		}
	}
}
