package schemas

import (
	"fmt"
	"io/fs"
	"reflect"
	"slices"
)

// Catalog is a set of event types and the topics that they are published to. It is immutable, and safe for concurrent use.
type Catalog struct {
	eventTypes []*EventType
	topics     []Topic
	byName     map[string]*EventType
	byGoType   map[reflect.Type]*EventType // keyed by the pointer type
}

// NewCatalog builds a catalog from Go types and their schemas. files has avro/NAME.vVERSION.avsc for each version of
// each type, where NAME is the name of both the Go type and the Avro record, and VERSION counts from 1.
func NewCatalog(files fs.FS, definitions ...Definition) (*Catalog, error) {
	c := &Catalog{byName: map[string]*EventType{}, byGoType: map[reflect.Type]*EventType{}}
	for _, definition := range definitions {
		for _, topic := range definition.topics {
			if !slices.Contains(c.topics, topic) {
				c.topics = append(c.topics, topic)
			}
		}
	}
	for _, definition := range definitions {
		if definition.topics == nil {
			definition.topics = c.Topics()
		}
		eventType, err := loadEventType(files, definition)
		if err != nil {
			return nil, fmt.Errorf("event type %s: %w", definition.goType, err)
		}
		if c.byName[eventType.Name] != nil {
			return nil, fmt.Errorf("event type %s is defined twice", eventType.Name)
		}
		c.eventTypes = append(c.eventTypes, eventType)
		c.byName[eventType.Name], c.byGoType[reflect.PointerTo(eventType.goType)] = eventType, eventType
	}
	return c, nil
}

// MustNewCatalog is like [NewCatalog] but panics on an error. It initializes package-level variables.
func MustNewCatalog(files fs.FS, definitions ...Definition) *Catalog {
	catalog, err := NewCatalog(files, definitions...)
	if err != nil {
		panic(err)
	}
	return catalog
}

// EventTypes returns the event types in the order of their definitions.
func (c *Catalog) EventTypes() []*EventType { return slices.Clone(c.eventTypes) }

// Topics returns the topics in the order in which the definitions first name them.
func (c *Catalog) Topics() []Topic { return slices.Clone(c.topics) }

// TopicNames returns the Kafka names of [Catalog.Topics].
func (c *Catalog) TopicNames(prefix string) []string {
	names := make([]string, len(c.topics))
	for i, topic := range c.topics {
		names[i] = topic.WithPrefix(prefix)
	}
	return names
}

// TypeOf returns the type of event, or nil if the catalog does not define it, as for [Unknown].
func (c *Catalog) TypeOf(event Event) *EventType { return c.byGoType[reflect.TypeOf(event)] }

// TypeByName returns the event type with that name, or nil.
func (c *Catalog) TypeByName(name string) *EventType { return c.byName[name] }

// CheckPublishable returns an error unless event is a non-nil pointer to one of the catalog's types.
func (c *Catalog) CheckPublishable(event Event) error {
	switch {
	case c.TypeOf(event) == nil:
		return fmt.Errorf("cannot publish %T: it is not a registered event type", event)
	case reflect.ValueOf(event).IsNil():
		return fmt.Errorf("cannot publish a nil %T", event)
	}
	return nil
}

func (c *Catalog) hasNamespace(namespace string) bool {
	return slices.ContainsFunc(c.eventTypes, func(eventType *EventType) bool { return eventType.Namespace == namespace })
}
