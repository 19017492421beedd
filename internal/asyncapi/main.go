// Command asyncapi writes the AsyncAPI document of the topics, from the catalog and the list of processors.
package main

import (
	"bytes"
	_ "embed"
	"log"
	"os"
	"slices"
	"strings"
	"text/template"

	"github.com/twmb/avro"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed asyncapi.yaml.tmpl
var documentTemplate string

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: asyncapi FILE")
	}
	document, err := renderDocument()
	if err == nil {
		err = os.WriteFile(os.Args[1], document, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func renderDocument() ([]byte, error) {
	getLatestSchema := func(eventType *schemas.EventType) string { return eventType.Versions[len(eventType.Versions)-1] }
	parsed, err := template.New("asyncapi").Funcs(template.FuncMap{
		"listTopicTypes": func(topic schemas.Topic) []*schemas.EventType {
			return slices.DeleteFunc(slices.Clone(schemas.DefaultCatalog.EventTypes()), func(eventType *schemas.EventType) bool { return !slices.Contains(eventType.Topics, topic) })
		},
		"getSummary": func(eventType *schemas.EventType) string {
			return avro.MustParse(getLatestSchema(eventType)).Root().Doc
		},
		// JSON is YAML, so the schema text is inserted unchanged.
		"formatSchema": func(eventType *schemas.EventType) string {
			return strings.ReplaceAll(strings.TrimSpace(getLatestSchema(eventType)), "\n", "\n          ")
		},
	}).Parse(documentTemplate)
	if err != nil {
		return nil, err
	}
	var document bytes.Buffer
	err = parsed.Execute(&document, map[string]any{
		"Prefix": schemas.DefaultPrefix, "Topics": schemas.DefaultCatalog.Topics(), "EventTypes": schemas.DefaultCatalog.EventTypes(), "Processors": app.Processors,
	})
	return document.Bytes(), err
}
