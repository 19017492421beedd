package schemas_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/linkedin/goavro/v2"

	"github.com/outfitguru/outfitguru/schemas"
)

type mapSource map[int]string

func (s mapSource) Schema(_ context.Context, id int) (string, error) {
	if text, found := s[id]; found {
		return text, nil
	}
	return "", schemas.ErrNoSuchSchema
}

func newEncoderAndSource() (schemas.Encoder, mapSource) {
	encoder, texts := schemas.Encoder{Catalog: schemas.DefaultCatalog, SchemaIDs: map[string]int{}}, mapSource{}
	for i, eventType := range schemas.DefaultCatalog.EventTypes() {
		encoder.SchemaIDs[eventType.Name], texts[i+1] = i+1, eventType.Versions[len(eventType.Versions)-1]
	}
	return encoder, texts
}

// newFilledEvent returns an event with a different value in every field, so that a round trip detects a field that its schema lacks.
func newFilledEvent(eventType *schemas.EventType) schemas.Event {
	var count int64
	var fill func(reflect.Value)
	fill = func(v reflect.Value) {
		count++
		switch {
		case v.Type() == reflect.TypeFor[time.Time]():
			v.Set(reflect.ValueOf(time.UnixMicro(count).UTC()))
		case v.Type() == reflect.TypeFor[schemas.ID]():
			v.Set(reflect.ValueOf(schemas.DeriveID(fmt.Sprint(count))))
		case v.CanInt():
			v.SetInt(count)
		case v.CanFloat():
			v.SetFloat(float64(count) / 4)
		case v.Kind() == reflect.Bool:
			v.SetBool(true)
		case v.Kind() == reflect.String:
			v.SetString(fmt.Sprint("текст ", count))
		case v.Kind() == reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem())
		case v.Kind() == reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			fill(v.Index(0))
		default:
			for i := range v.NumField() {
				fill(v.Field(i))
			}
		}
	}
	event := eventType.New()
	fill(reflect.ValueOf(event).Elem())
	return event
}

func mustEncode(t testing.TB, encoder schemas.Encoder, event schemas.Event) []byte {
	t.Helper()
	value, err := encoder.Encode(event)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestCodec_RoundTripsEachTypeAndAgreesWithGoavro(t *testing.T) {
	t.Parallel()
	encoder, texts := newEncoderAndSource()
	for _, eventType := range schemas.DefaultCatalog.EventTypes() {
		event := newFilledEvent(eventType)
		value := mustEncode(t, encoder, event)
		decoded, err := schemas.NewDecoder(schemas.DefaultCatalog, texts).Decode(t.Context(), value)
		if err != nil || !reflect.DeepEqual(decoded, event) {
			t.Errorf("%s decoded as %+v, %v; expected %+v", eventType.Name, decoded, err, event)
		}

		codec, err := goavro.NewCodec(texts[encoder.SchemaIDs[eventType.Name]])
		if err != nil {
			t.Fatal(err)
		}
		native, rest, err := codec.NativeFromBinary(value[5:])
		if err != nil || len(rest) > 0 {
			t.Fatalf("goavro left %d bytes of %s: %v", len(rest), eventType.Name, err)
		}
		fields := native.(map[string]any)
		if fields["eventType"] != eventType.Name || fields["eventId"] != event.Meta().EventID.String() {
			t.Errorf("goavro read %s as %v", eventType.Name, fields)
		}
	}
}

func TestDefaultCatalog_UsesEverySchemaFile(t *testing.T) {
	t.Parallel()
	files, _ := fs.Glob(schemas.Files, "avro/*")
	versions := 0
	for _, eventType := range schemas.DefaultCatalog.EventTypes() {
		for i, text := range eventType.Versions {
			versions++
			if !strings.Contains(text, fmt.Sprintf(`"name": "schemaVersion", "type": "int", "default": %d,`, i+1)) {
				t.Errorf("version %d of %s has another default for schemaVersion", i+1, eventType.Name)
			}
		}
	}
	if versions != len(files) {
		t.Errorf("the catalog has %d schemas, and avro/ has %d files", versions, len(files))
	}
}

func TestDecode_UnknownTypeKeepsItsEnvelope(t *testing.T) {
	t.Parallel()
	encoder, texts := newEncoderAndSource()
	event := newFilledEvent(schemas.DefaultCatalog.EventTypes()[0])
	value := mustEncode(t, encoder, event)
	texts[1] = strings.Replace(texts[1], "ClothingItemAdded", "ClothingItemSold", 1)

	decoded, err := schemas.NewDecoder(schemas.DefaultCatalog, texts).Decode(t.Context(), value)
	expected := &schemas.Unknown{Envelope: *event.Meta()}
	if err != nil || !reflect.DeepEqual(decoded, expected) {
		t.Errorf("Decode = %+v, %v; expected %+v", decoded, err, expected)
	}
}

func TestDecode_InvalidValueIsMalformed(t *testing.T) {
	t.Parallel()
	encoder, texts := newEncoderAndSource()
	event := newFilledEvent(schemas.DefaultCatalog.TypeOf(&schemas.ProfileUpdated{})).(*schemas.ProfileUpdated)
	event.Profile.Dislikes = nil
	validValue := mustEncode(t, encoder, event)
	event.UserID = "a\x00b"

	for name, value := range map[string][]byte{
		"null":                  nil,
		"short header":          {0, 0, 0},
		"magic byte":            append([]byte{1}, validValue[1:]...),
		"unknown schema":        append([]byte{0, 0, 0, 9, 9}, validValue[5:]...),
		"truncated":             validValue[:len(validValue)-1],
		"trailing bytes":        append(validValue[:len(validValue):len(validValue)], 0),
		"oversized array count": binary.AppendVarint(validValue[:len(validValue)-1:len(validValue)-1], 1<<40),
		"invalid user id":       mustEncode(t, encoder, event),
	} {
		if _, err := schemas.NewDecoder(schemas.DefaultCatalog, texts).Decode(t.Context(), value); !errors.Is(err, schemas.ErrMalformed) {
			t.Errorf("%s: error = %v, expected ErrMalformed", name, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	encoder, texts := newEncoderAndSource()
	for _, eventType := range schemas.DefaultCatalog.EventTypes() {
		f.Add(mustEncode(f, encoder, newFilledEvent(eventType)))
	}
	decoder := schemas.NewDecoder(schemas.DefaultCatalog, texts)
	f.Fuzz(func(t *testing.T, value []byte) {
		if _, err := decoder.Decode(t.Context(), value); err != nil && !errors.Is(err, schemas.ErrMalformed) {
			t.Errorf("error = %v, expected nil or ErrMalformed", err)
		}
	})
}
