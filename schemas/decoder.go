package schemas

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/twmb/avro"
)

// MaxUserIDBytes is the maximum length of a user id.
const MaxUserIDBytes = 256

var (
	// ErrMalformed marks a record value that is not a valid event. The error is permanent.
	ErrMalformed = errors.New("malformed event")
	// ErrNoSuchSchema is returned by a [Source] that does not have the requested schema id.
	ErrNoSuchSchema = errors.New("no such schema")
)

// Source looks up the text of a schema by its id. Any error other than [ErrNoSuchSchema] is treated as transient.
type Source interface {
	Schema(ctx context.Context, id int) (string, error)
}

// Decoder reads events that were written with any version of their schema. It is safe for concurrent use.
type Decoder struct {
	catalog *Catalog
	sources []Source
	readers sync.Map // schema id to reader
}

// reader decodes the records of one writer schema.
type reader struct {
	schema    *avro.Schema
	eventType *EventType // nil for a type that is not in the catalog
	// isForeign is true if no type of the catalog has the schema's namespace.
	isForeign bool
}

// NewDecoder returns a decoder for the catalog's types, which decodes any other event as [Unknown]. It queries sources
// in order, once for each schema id and again whenever a value does not decode.
func NewDecoder(catalog *Catalog, sources ...Source) *Decoder {
	return &Decoder{catalog: catalog, sources: sources}
}

// Unframe splits a record's value into the id of its schema and the Avro bytes.
func Unframe(value []byte) (schemaID int, body []byte, err error) {
	switch {
	case len(value) < headerLength:
		return 0, nil, fmt.Errorf("%w: the value has %d bytes, expected at least %d", ErrMalformed, len(value), headerLength)
	case value[0] != magicByte:
		return 0, nil, fmt.Errorf("%w: the magic byte is %d, expected %d", ErrMalformed, value[0], magicByte)
	}
	return int(int32(binary.BigEndian.Uint32(value[1:]))), value[headerLength:], nil
}

// Decode reads a record's value. An error wraps [ErrMalformed], or is a transient error of a [Source].
func (d *Decoder) Decode(ctx context.Context, value []byte) (Event, error) {
	id, body, err := Unframe(value)
	if err != nil {
		return nil, err
	}
	cached, isCached := d.readers.Load(id)
	if isCached {
		event, err := cached.(reader).decodeEvent(d.catalog, body)
		if err == nil {
			return event, nil
		}
		// The source is queried again, because a registry that was reset may have reassigned the id.
	}
	r, err := d.fetchReader(ctx, id)
	if err != nil {
		return nil, err
	}
	event, err := r.decodeEvent(d.catalog, body)
	if err == nil || !isCached {
		d.readers.Store(id, r)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return event, nil
}

// Schema returns the text of a schema from the first source that has it.
func (d *Decoder) Schema(ctx context.Context, id int) (string, error) {
	for _, source := range d.sources {
		if text, err := source.Schema(ctx, id); !errors.Is(err, ErrNoSuchSchema) {
			return text, err
		}
	}
	return "", fmt.Errorf("%w: id %d: %w", ErrMalformed, id, ErrNoSuchSchema)
}

func (d *Decoder) fetchReader(ctx context.Context, id int) (reader, error) {
	text, err := d.Schema(ctx, id)
	if err != nil {
		return reader{}, err
	}
	r, err := newReader(d.catalog, text)
	if err != nil {
		return reader{}, fmt.Errorf("%w: schema %d: %w", ErrMalformed, id, err)
	}
	return r, nil
}

func newReader(catalog *Catalog, text string) (reader, error) {
	writer, err := avro.Parse(text)
	if err != nil {
		return reader{}, err
	}
	root := writer.Root()
	if !catalog.hasNamespace(root.Namespace) {
		return reader{schema: writer, isForeign: true}, nil
	}
	eventType := catalog.TypeByName(root.Name)
	if eventType == nil || eventType.Namespace != root.Namespace {
		return reader{schema: writer}, nil
	}
	resolved, err := avro.Resolve(writer, eventType.schema)
	return reader{schema: resolved, eventType: eventType}, err
}

func (r reader) decodeEvent(catalog *Catalog, body []byte) (event Event, err error) {
	var rest []byte
	if r.eventType != nil {
		event = r.eventType.New()
		rest, err = r.schema.Decode(body, event)
	} else {
		event = &Unknown{}
		rest, err = r.schema.Decode(body, event, avro.SkipUnknown())
	}
	switch meta := event.Meta(); {
	case err != nil:
		return nil, err
	case len(rest) > 0:
		return nil, fmt.Errorf("%d bytes follow the record", len(rest))
	case r.eventType != nil && meta.EventType != r.eventType.Name: // types with the same fields decode as each other
		return nil, fmt.Errorf("eventType is %.100q, but the schema id resolves to %s; the registry may have been reset", meta.EventType, r.eventType.Name)
	case r.isForeign && catalog.TypeByName(meta.EventType) != nil: // it would otherwise be skipped as Unknown
		return nil, fmt.Errorf("eventType is %s, but the schema is not in namespace %s; the registry may have been reset",
			meta.EventType, catalog.TypeByName(meta.EventType).Namespace)
	case meta.EventID.IsZero():
		return nil, errors.New("eventId is the zero UUID")
	case !IsValidUserID(meta.UserID):
		return nil, fmt.Errorf("userId must be 1 to %d bytes of UTF-8 without NUL", MaxUserIDBytes)
	}
	return event, nil
}

// IsValidUserID reports whether id is non-empty UTF-8 without NUL, of at most [MaxUserIDBytes].
func IsValidUserID(id string) bool {
	return id != "" && len(id) <= MaxUserIDBytes && utf8.ValidString(id) && !strings.ContainsRune(id, 0)
}
