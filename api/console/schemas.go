package console

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/schemas"
)

// eventTypeView describes one version of an event type.
type eventTypeView struct {
	*schemas.EventType
	Version     int
	Doc, Text   string
	Subscribers []string
	// Envelope are the fields that every event has.
	Payload, Envelope []schemaField
}

type schemaField struct{ Path, Type, Default, Doc string }

func loadSchemas(rc *requestContext) (any, error) {
	var all []eventTypeView
	for _, eventType := range rc.Catalog.EventTypes() {
		view, err := rc.describeEventType(eventType, len(eventType.Versions))
		if err != nil {
			return nil, err
		}
		all = append(all, view)
	}
	return all, nil
}

func loadSchema(rc *requestContext) (any, error) {
	for _, eventType := range rc.Catalog.EventTypes() {
		version, _ := strconv.Atoi(cmp.Or(rc.Form.Get("version"), strconv.Itoa(len(eventType.Versions))))
		if eventType.Name == chi.URLParam(rc.Request, "name") && version >= 1 && version <= len(eventType.Versions) {
			return rc.describeEventType(eventType, version)
		}
	}
	return nil, newProblem(http.StatusNotFound, fmt.Sprintf("no schema matches the event type %.60q and the version %.20q", chi.URLParam(rc.Request, "name"), rc.Form.Get("version")))
}

// VersionNumbers lists the event type's versions.
func (e eventTypeView) VersionNumbers() (versions []int) {
	for i := range e.Versions {
		versions = append(versions, i+1)
	}
	return versions
}

func (c *console) describeEventType(eventType *schemas.EventType, version int) (eventTypeView, error) {
	view := eventTypeView{EventType: eventType, Version: version, Text: eventType.Versions[version-1]}
	for _, processor := range c.Processors {
		if slices.ContainsFunc(eventType.Topics, func(topic schemas.Topic) bool { return slices.Contains(processor.Topics, topic) }) {
			view.Subscribers = append(view.Subscribers, processor.Name)
		}
	}
	var record map[string]any
	if err := json.Unmarshal([]byte(view.Text), &record); err != nil {
		return view, err
	}
	view.Doc, _ = record["doc"].(string)
	_, all := flattenSchema("", record)
	payload := slices.IndexFunc(all, func(field schemaField) bool { return field.Path == "snapshot" }) + 1
	view.Envelope, view.Payload = all[:payload], all[payload:]
	return view, nil
}

// flattenSchema returns an Avro type's name, and its nested fields with their paths.
func flattenSchema(path string, schema any) (name string, nestedFields []schemaField) {
	switch schema := schema.(type) {
	case []any:
		var names []string
		for _, branch := range schema {
			name, fields := flattenSchema(path, branch)
			names, nestedFields = append(names, name), append(nestedFields, fields...)
		}
		return strings.Join(names, " or "), nestedFields
	case map[string]any:
		if items, isArray := schema["items"]; isArray {
			name, nestedFields = flattenSchema(path+"[]", items)
			return "array of " + name, nestedFields
		}
		members, _ := schema["fields"].([]any)
		for _, member := range members {
			member := member.(map[string]any)
			field := schemaField{Path: strings.TrimPrefix(path+"."+member["name"].(string), ".")}
			field.Doc, _ = member["doc"].(string)
			if value, hasDefault := member["default"]; hasDefault {
				field.Default, _ = formatJSON(value)
			}
			var nested []schemaField
			field.Type, nested = flattenSchema(field.Path, member["type"])
			nestedFields = append(append(nestedFields, field), nested...)
		}
		name, _ = cmp.Or(schema["logicalType"], schema["name"], schema["type"]).(string)
		return name, nestedFields
	}
	name, _ = schema.(string)
	return name, nil
}
