package api

import (
	"maps"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

const apiDescription = `Writes commit to Postgres and are published as Kafka events. Reads return the state that processors derive from those events.

A 4xx status means that the request was rejected and changed nothing. A 5xx status means that the outcome is unknown:
retry with the same Idempotency-Key.

An empty query parameter is treated as omitted. So is null in an optional field, except in a PATCH.`

func newHumaConfig() huma.Config {
	config := huma.DefaultConfig("OutfitGuru", "1")
	config.Info.Description = apiDescription
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", getSchemaName)
	config.CreateHooks, config.SchemasPath = nil, "" // no $schema links in bodies
	config.DocsPath = ""                             // Huma's page loads from a CDN
	config.RejectUnknownQueryParameters = true       // a misspelt filter must not return everything
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{bearerScheme: {Type: "http", Scheme: "bearer"}}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[schemas.ID](), reflect.TypeFor[uuidString]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[garment.Formality](), reflect.TypeFor[schemas.Formality]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[schemas.JSON](), reflect.TypeFor[map[string]any]())

	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshalStrictly}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	return config
}

// uuidString supplies the schema of [schemas.ID].
type uuidString string

func (uuidString) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "uuid"}
}

// completeOpenAPI documents the constraints that handlers enforce themselves, which Huma cannot derive.
// It modifies only copies of the schemas that Huma validates with.
func completeOpenAPI(document *huma.OpenAPI) {
	for _, path := range document.Paths {
		for _, operation := range []*huma.Operation{path.Post, path.Put, path.Patch, path.Delete} {
			if operation == nil {
				continue
			}
			for _, parameter := range operation.Parameters {
				if parameter.Name == idempotencyKeyHeader || parameter.Name == correlationHeader {
					parameter.Schema = &huma.Schema{Type: huma.TypeString, MaxLength: new(maxHeaderValueLength), Pattern: "^[ -~]*$"}
				}
				if parameter.Name == idempotencyKeyHeader && operation.Method == http.MethodPost {
					parameter.Required, parameter.Schema.MinLength = true, new(1)
				}
			}
		}
	}

	body := document.Paths[userPath+"/wardrobe/items/{id}"].Patch.RequestBody.Content["application/json"]
	patch := *document.Components.Schemas.SchemaFromRef(body.Schema.Ref)
	patch.Properties = maps.Clone(patch.Properties)
	for _, field := range wardrobe.Clearable {
		patch.Properties[field] = &huma.Schema{AnyOf: []*huma.Schema{patch.Properties[field], {Type: "null"}}}
	}
	body.Schema = &patch
}
