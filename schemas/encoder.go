package schemas

import (
	"encoding/binary"
	"fmt"
)

// Confluent's wire format is a zero byte, the schema id as a big-endian uint32, and then the Avro record.
const (
	magicByte    = 0
	headerLength = 5
)

// Encoder writes a catalog's events in Confluent's wire format.
type Encoder struct {
	Catalog *Catalog
	// SchemaIDs maps the name of each event type to the registry id of its latest schema.
	SchemaIDs map[string]int
}

// Encode sets the event's EventType and SchemaVersion, and returns the record value.
func (e Encoder) Encode(event Event) ([]byte, error) {
	eventType := e.Catalog.TypeOf(event)
	if eventType == nil || e.SchemaIDs[eventType.Name] == 0 {
		return nil, fmt.Errorf("no schema is registered for %T: run `outfitguru setup`", event)
	}
	meta := event.Meta()
	meta.EventType, meta.SchemaVersion = eventType.Name, len(eventType.Versions)

	value := append(make([]byte, 0, 512), magicByte)
	value = binary.BigEndian.AppendUint32(value, uint32(e.SchemaIDs[eventType.Name]))
	return eventType.schema.AppendEncode(value, event)
}
