package api

import (
	"context"
	"maps"
	"net"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/auth"
)

const (
	maxBodyBytes = 1 << 20
	userPath     = "/v1/users/{userId}"
)

// The tags that group operations in the OpenAPI document.
const (
	tagWardrobe        = "Wardrobe"
	tagWears           = "Wears and feedback"
	tagRecommendations = "Recommendations"
	tagPreferences     = "Preferences and gaps"
	tagHistory         = "History and analytics"
	tagProfile         = "Profile and plans"
	tagOperations      = "Operations"
	tagUserData        = "Export and erasure"
)

// route describes an operation.
type route struct {
	// id is the OpenAPI operationId. It is also a metric label and part of idempotency fingerprints, so never change it.
	id           string
	tag, summary string
	// pattern is a method and a path. A path that does not start with /v1 is relative to userPath.
	pattern string
	// waitFor names the processors that a read with a Consistency-Token waits for.
	waitFor []string
	// status is the HTTP status of a successful write.
	status int
	// dedicatedTx gives a write its own transaction instead of a shared batch.
	dedicatedTx bool
	// estimateWork, if set, returns the memory that a write with this body needs. Above 0, the write waits for that
	// weight and gets its own transaction.
	estimateWork func(body net.Buffers) int64
	// listsRecords marks an operator's read that holds many events in memory.
	listsRecords bool
	// hasNoUserData allows a credential that is restricted to some users to call a route outside userPath.
	hasNoUserData bool
	// bodyLimitBytes raises the limit on the request body above maxBodyBytes.
	bodyLimitBytes int64
}

func (r route) buildOperation(scope auth.Scope) huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	if !strings.HasPrefix(path, "/v1") {
		path = userPath + path
	}
	return huma.Operation{
		OperationID: r.id, Method: method, Path: path, Summary: r.summary, Tags: []string{r.tag}, DefaultStatus: r.status,
		Description: "Requires the `" + scope + "` scope.",
		Security:    []map[string][]string{{bearerScheme: {scope}}}, MaxBodyBytes: max(maxBodyBytes, r.bodyLimitBytes),
		Metadata: map[string]any{routeKey: &r},
	}
}

// registerOperation adds an operation, and converts its handler's errors to problems. Most routes use [registerRead],
// [registerWrite], [registerOpsRead] or [registerOpsAction], which call it.
func registerOperation[In, Out any](s *server, operation huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	responses := map[string]*huma.Response{
		"default": {Description: "Error", Content: map[string]*huma.MediaType{problemContentType: s.describeBody(reflect.TypeFor[Problem]())}},
		"431":     {Description: "The URL and headers are too large", Content: map[string]*huma.MediaType{"text/plain": {}}},
	}
	maps.Copy(responses, operation.Responses)
	operation.Responses = responses
	huma.Register(s.api, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.convertToProblem(ctx, err)
		}
		return out, nil
	})
}

// describeBody registers the schema of bodyType in the OpenAPI document, and returns a reference to it.
func (s *server) describeBody(bodyType reflect.Type) *huma.MediaType {
	return &huma.MediaType{Schema: s.api.OpenAPI().Components.Schemas.Schema(bodyType, true, "")}
}
