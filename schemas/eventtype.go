package schemas

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"

	"github.com/twmb/avro"
)

// EventType is one entry of a [Catalog]. Callers must not modify it.
type EventType struct {
	// Name and Namespace are those of the Avro record.
	Name, Namespace string
	Topics          []Topic
	// Versions holds the text of each schema, from version 1. The Go type matches the last one.
	Versions []string

	goType reflect.Type
	schema *avro.Schema
}

// New returns a zero-valued event of this type.
func (t *EventType) New() Event { return reflect.New(t.goType).Interface().(Event) }

// Subject returns the registry subject of the type's schemas on topic, by Confluent's TopicRecordNameStrategy.
func (t *EventType) Subject(topic Topic, prefix string) string {
	return topic.WithPrefix(prefix) + "-" + t.Namespace + "." + t.Name
}

// Definition is a Go type and its topics, as an argument of [NewCatalog].
type Definition struct {
	goType reflect.Type
	topics []Topic // nil for every topic of the catalog
}

// eventPointer is satisfied by *E if the struct E embeds [Envelope].
type eventPointer[E any] interface {
	*E
	Event
}

// Define declares that events of the struct type E, which embeds [Envelope], are published to topic.
func Define[E any, _ eventPointer[E]](topic Topic) Definition {
	return Definition{goType: reflect.TypeFor[E](), topics: []Topic{topic}}
}

// DefineBroadcast declares that events of the struct type E are published to every topic of the catalog.
func DefineBroadcast[E any, _ eventPointer[E]]() Definition {
	return Definition{goType: reflect.TypeFor[E]()}
}

func loadEventType(files fs.FS, definition Definition) (*EventType, error) {
	if len(definition.topics) == 0 {
		return nil, errors.New("the catalog has no topic to broadcast to")
	}
	t := &EventType{Name: definition.goType.Name(), Topics: definition.topics, goType: definition.goType}
	for version := 1; ; version++ {
		path := fmt.Sprintf("avro/%s.v%d.avsc", t.Name, version)
		text, err := fs.ReadFile(files, path)
		if version > 1 && errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return nil, err
		}
		t.Versions = append(t.Versions, string(text))
	}
	var err error
	if t.schema, err = avro.Parse(t.Versions[len(t.Versions)-1]); err != nil {
		return nil, fmt.Errorf("parse schema version %d: %w", len(t.Versions), err)
	}
	record := t.schema.Root()
	if record.Name != t.Name {
		return nil, fmt.Errorf("schema version %d has record name %q, expected %q", len(t.Versions), record.Name, t.Name)
	}
	t.Namespace = record.Namespace
	return t, nil
}
