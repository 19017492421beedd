// Package registry is a schema registry for development and tests, with Confluent's REST API and its data in Postgres.
//
//   - By default an id is derived from its schema, so a registry that is emptied assigns the same ids again.
//   - A 404 means that Postgres returned no row. Any Postgres error is a 5xx, which clients retry.
//   - It holds Avro schemas without references, and deletes only whole subjects, permanently.
//   - It has no authentication, so serve it on loopback.
package registry

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	maxBodyBytes    = 1 << 20
	maxSubjectBytes = 1024
	storeTimeout    = 30 * time.Second
)

// Confluent's error codes. Each begins with its HTTP status.
const (
	codeBadRequest     = 400
	codeNoRoute        = 404
	codeIncompatible   = 409
	codeTooLarge       = 413
	codeNoSubject      = 40401
	codeNoVersion      = 40402
	codeNoSchema       = 40403
	codeNoSubjectLevel = 40408
	codeInvalidSchema  = 42201
	codeInvalidVersion = 42202
	codeInvalidLevel   = 42203
	codeInvalidMode    = 42204
	codeNotPermitted   = 42205
	codeInvalidSubject = 42208
	codeStoreError     = 50001
)

type registry struct {
	pool  *pgxpool.Pool
	store store
	// importDisabled and sequentialIDs are set by options.
	importDisabled, sequentialIDs bool
}

// Option makes the registry behave like another implementation.
type Option func(*registry)

// WithoutImport answers 404 on /mode, as Apicurio does, so that no id can be imported.
func WithoutImport(r *registry) { r.importDisabled = true }

// WithSequentialIDs assigns ids from 1 upwards, as production registries do, instead of deriving them from schemas.
func WithSequentialIDs(r *registry) { r.sequentialIDs = true }

// New returns the registry's handler, after creating its tables in the Postgres schema dev_registry if necessary.
func New(ctx context.Context, pool *pgxpool.Pool, options ...Option) (http.Handler, error) {
	err := runExclusiveTx(ctx, pool, func(s store) error {
		_, err := s.db.Exec(ctx, createTables)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("create the registry's tables: %w", err)
	}

	r := registry{pool: pool, store: store{pool}}
	for _, option := range options {
		option(&r)
	}
	mux := http.NewServeMux()
	for pattern, serve := range map[string]endpoint{
		"GET /{$}":                          newConstantEndpoint(struct{}{}),
		"GET /contexts":                     newConstantEndpoint([]string{"."}),
		"GET /mode":                         newConstantEndpoint(map[string]string{"mode": modeReadWrite}),
		"GET /mode/{subject}":               r.getMode,
		"PUT /mode/{subject}":               r.setMode,
		"GET /schemas/types":                newConstantEndpoint([]string{"AVRO"}),
		"GET /schemas":                      r.listSchemas,
		"GET /schemas/ids/{id}":             r.newSchemaIDEndpoint(asSchema),
		"GET /schemas/ids/{id}/schema":      r.newSchemaIDEndpoint(asText),
		"GET /schemas/ids/{id}/subjects":    r.newSchemaIDEndpoint(asSubjects),
		"GET /schemas/ids/{id}/versions":    r.newSchemaIDEndpoint(asSubjectVersions),
		"GET /subjects":                     r.listSubjects,
		"POST /subjects/{subject}":          r.lookUpSchema,
		"GET /subjects/{subject}/versions":  r.listVersions,
		"POST /subjects/{subject}/versions": r.registerSchema,
		"GET /config":                       r.getLevel,
		"PUT /config":                       r.setLevel,
		"DELETE /config":                    r.clearLevel,
		"GET /config/{subject}":             r.getLevel,
		"PUT /config/{subject}":             r.setLevel,
		"DELETE /config/{subject}":          r.clearLevel,
		"DELETE /subjects/{subject}":        r.deleteSubject,
		"DELETE /subjects/":                 rejectPartialDeletion,
		"/":                                 rejectUnknownRoute,

		"GET /subjects/{subject}/versions/{version}":                r.getVersion,
		"GET /subjects/{subject}/versions/{version}/schema":         r.getVersionText,
		"POST /compatibility/subjects/{subject}/versions":           r.checkCompatibility,
		"POST /compatibility/subjects/{subject}/versions/{version}": r.checkCompatibility,
	} {
		if !r.importDisabled || !strings.Contains(pattern, " /mode") {
			mux.Handle(pattern, serve)
		}
	}
	return mux, nil
}

// An endpoint returns the value to send as JSON. Any error but an apiError is reported as a Postgres error.
type endpoint func(request) (any, error)

func (serve endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), storeTimeout)
	defer cancel()
	r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
	req := request{Request: r.WithContext(ctx), subject: r.PathValue("subject")}

	var reply any
	err := checkSubject(req.subject)
	if err == nil {
		reply, err = serve(req)
	}
	w.Header().Set("Content-Type", "application/vnd.schemaregistry.v1+json")
	if err != nil {
		failure, known := errors.AsType[*apiError](err)
		if !known {
			failure = newAPIError(codeStoreError, "Error in the backend data store: %v", err)
		}
		w.WriteHeader(failure.httpStatus())
		reply = failure
	}
	_ = json.NewEncoder(w).Encode(reply) // It fails only when the client has disconnected.
}

func newConstantEndpoint(reply any) endpoint {
	return func(request) (any, error) { return reply, nil }
}

func rejectPartialDeletion(request) (any, error) {
	return nil, newAPIError(codeNotPermitted, "The built-in registry deletes only whole subjects")
}

// rejectUnknownRoute returns 404 for every method: Confluent's clients probe for newer routes, and fall back only on a 404.
func rejectUnknownRoute(request) (any, error) {
	return nil, newAPIError(codeNoRoute, "HTTP 404 Not Found")
}

type request struct {
	*http.Request
	subject string // empty on a route that has none
}

// getBoolParameter reads a boolean parameter, which Python's client spells "True".
func (r request) getBoolParameter(name string) bool {
	value, _ := strconv.ParseBool(r.URL.Query().Get(name))
	return value
}

func (r request) decodeBody(target any) error {
	body, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return newAPIError(codeTooLarge, "The body is over the limit of %d bytes", maxBodyBytes)
	}
	if err == nil {
		err = json.Unmarshal(body, target)
	}
	if err != nil {
		return newAPIError(codeBadRequest, "Invalid body: %v", err)
	}
	return nil
}

// decodeSchema reads the schema in the request body.
func (r request) decodeSchema() (schema, error) {
	var body struct {
		Schema     string
		SchemaType string
		ID         int32
		References []json.RawMessage
	}
	if err := r.decodeBody(&body); err != nil {
		return schema{}, err
	}
	if (body.SchemaType != "" && body.SchemaType != "AVRO") || len(body.References) > 0 {
		return schema{}, newAPIError(codeInvalidSchema, "Invalid schema: the built-in registry accepts only Avro without references")
	}
	submitted, err := parseSchema(body.Schema)
	if err != nil {
		return schema{}, newAPIError(codeInvalidSchema, "Invalid schema: %v", err)
	}
	submitted.id = body.ID
	return submitted, nil
}

// checkSubject rejects a name that Postgres could not store, which would otherwise look like an outage.
func checkSubject(subject string) error {
	if len(subject) > maxSubjectBytes || !utf8.ValidString(subject) || strings.ContainsFunc(subject, unicode.IsControl) {
		return newAPIError(codeInvalidSubject, "Invalid subject: use up to %d bytes of UTF-8, without control characters", maxSubjectBytes)
	}
	return nil
}

// apiError is Confluent's error body.
type apiError struct {
	Code    int    `json:"error_code"`
	Message string `json:"message"`
}

func newAPIError(code int, format string, args ...any) *apiError {
	return &apiError{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *apiError) Error() string { return e.Message }

func (e *apiError) httpStatus() int {
	if e.Code > 999 {
		return e.Code / 100
	}
	return e.Code
}
