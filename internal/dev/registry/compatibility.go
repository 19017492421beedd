package registry

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/twmb/avro"
)

// defaultLevel is Confluent's.
const defaultLevel = "BACKWARD"

// levels are the compatibility levels, by Confluent's names.
var levels = map[string]level{
	"NONE":                {},
	"BACKWARD":            {backward: true},
	"BACKWARD_TRANSITIVE": {backward: true, transitive: true},
	"FORWARD":             {forward: true},
	"FORWARD_TRANSITIVE":  {forward: true, transitive: true},
	"FULL":                {backward: true, forward: true},
	"FULL_TRANSITIVE":     {backward: true, forward: true, transitive: true},
}

type level struct {
	backward   bool // The new schema reads old data.
	forward    bool // An old schema reads new data.
	transitive bool // That holds for every earlier version, not only the latest.
}

// version is one registered version of a subject.
type version struct {
	Subject string `json:"subject"`
	Version int    `json:"version"`
	ID      int32  `json:"id"`
	Schema  string `json:"schema"`
}

// schema is a valid Avro schema. Two are the same if their texts are.
type schema struct {
	text   string
	parsed *avro.Schema
	id     int32 // the id requested by an import, or 0
}

// parseSchema drops white space and sorts keys, since each client prints a schema in its own way.
// Avro's canonical form is unsuitable: it drops defaults, on which compatibility depends.
func parseSchema(text string) (schema, error) {
	parsed, err := avro.Parse(text)
	if err != nil {
		return schema{}, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return schema{}, err
	}
	sorted, err := json.Marshal(tree)
	return schema{text: string(sorted), parsed: parsed}, err
}

// findVersion returns the version that has this schema.
func (s schema) findVersion(versions []version) (version, bool) {
	index := slices.IndexFunc(versions, func(v version) bool { return v.Schema == s.text })
	if index < 0 {
		return version{}, false
	}
	return versions[index], true
}

// findIncompatibilities lists the reasons why next may not follow the earlier versions, which are ordered oldest first.
func (l level) findIncompatibilities(next schema, earlier []version) ([]string, error) {
	if !l.transitive {
		earlier = earlier[max(0, len(earlier)-1):]
	}
	incompatibilities := []string{}
	for _, old := range earlier {
		parsed, err := avro.Parse(old.Schema)
		if err != nil {
			return nil, fmt.Errorf("parse stored schema %d: %w", old.ID, err)
		}
		if err := avro.CheckCompatibility(parsed, next.parsed); l.backward && err != nil {
			incompatibilities = append(incompatibilities, fmt.Sprintf("the new schema cannot read data of version %d: %v", old.Version, err))
		}
		if err := avro.CheckCompatibility(next.parsed, parsed); l.forward && err != nil {
			incompatibilities = append(incompatibilities, fmt.Sprintf("version %d cannot read data of the new schema: %v", old.Version, err))
		}
	}
	return incompatibilities, nil
}
