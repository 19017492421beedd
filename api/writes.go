package api

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/admission"
	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/consistency"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

const idempotencyKeyHeader = "Idempotency-Key"

// WriteInput is embedded in the input of every write. An input's JSON is its stored idempotency fingerprint, so renaming
// or reordering an input's fields makes a retry that spans the upgrade fail.
type WriteInput struct {
	UserID         string `path:"userId" doc:"The calling application's id for the user"`
	IdempotencyKey string `header:"Idempotency-Key" json:"-" doc:"Required on POST. A retry with the same key returns the first response, and changes nothing"`
}

func (w *WriteInput) writeInput() *WriteInput { return w }

// writeInputPointer is a pointer to a struct that embeds [WriteInput].
type writeInputPointer[In any] interface {
	*In
	writeInput() *WriteInput
}

// Precondition is embedded in the input of a write that supports If-Match.
type Precondition struct {
	IfMatch string `header:"If-Match" doc:"An ETag. The write fails with 412 unless it is the current version"`
}

// parseExpectedVersions returns the versions that If-Match accepts, or nil if it accepts any.
func (p Precondition) parseExpectedVersions() (versions []int64) {
	if p.IfMatch == "" || p.IfMatch == "*" {
		return nil
	}
	for tag := range strings.SplitSeq(p.IfMatch, ",") {
		// A proxy that compresses responses makes their ETags weak.
		version, err := strconv.ParseInt(strings.Trim(strings.TrimPrefix(strings.TrimSpace(tag), "W/"), `"`), 10, 64)
		if err != nil {
			version = noVersion
		}
		versions = append(versions, version)
	}
	return versions
}

// noContent is the body of a write that responds 204.
type noContent struct{}

// identifiable is an aggregate that has its own URL, for the Location header.
type identifiable interface{ Identity() schemas.ID }

// summarizedBody is the counterpart of [producers.Summarizer].
type summarizedBody interface {
	// applySummary overwrites what a second run of the request cannot reproduce. It ignores JSON that is not its summary.
	applySummary(data []byte) error
}

// useCase is the part of a write that runs in the unit of work. It may run more than once.
type useCase[Body any] func(*producers.TxContext) (Body, error)

// registerWrite adds a route that runs a use case in the unit of work.
func registerWrite[In any, P writeInputPointer[In], Body any](s *server, r route, run func(*producers.TxContext, P) (Body, error)) {
	registerPreparedWrite(s, r, func(_ context.Context, in P) (useCase[Body], error) {
		return func(tx *producers.TxContext) (Body, error) { return run(tx, in) }, nil
	})
}

// registerPreparedWrite is [registerWrite] for a use case that first needs I/O or parsing, which prepare does outside the transaction.
func registerPreparedWrite[In any, P writeInputPointer[In], Body any](s *server, r route, prepare func(context.Context, P) (useCase[Body], error)) {
	operation := r.buildOperation(auth.Write)
	describeWriteResponse(s, &operation, reflect.TypeFor[Body]())
	registerOperation(s, operation, func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
		request, err := newWriteRequest(ctx, operation.Method, r, P(in).writeInput(), in)
		if err != nil {
			return nil, err
		}
		run, err := prepare(ctx, in)
		if err != nil {
			return nil, err
		}
		var dryRunBody Body
		request.Run = func(tx *producers.TxContext) (producers.Result, error) {
			body, err := run(tx)
			result := newWriteResult(r.status, operation.Path, tx.UserID, body)
			if request.DryRun { // nothing stores this body, so it is encoded straight into the spool
				dryRunBody, result.Body = body, nil
			}
			return result, err
		}
		request.RebuildResult = func(tx *producers.TxContext, aggregate []byte) (_ producers.Result, err error) {
			var body Body
			if getVersion(body) != noVersion {
				err = json.Unmarshal(aggregate, &body)
			} else if r.status != http.StatusNoContent { // a wash or an import, whose body covers many items
				body, err = run(tx)
				if summarized, isSummarized := any(&body).(summarizedBody); isSummarized && err == nil && aggregate != nil {
					err = summarized.applySummary(aggregate)
				}
			}
			return newWriteResult(r.status, operation.Path, tx.UserID, body), err
		}
		response, err := s.Writes.Do(ctx, request)
		return &huma.StreamResponse{Body: func(call huma.Context) {
			setWriteHeaders(call, r.status, response)
			if request.DryRun {
				s.spoolBody(call, r.status, func(writer io.Writer) error { return streamJSON(writer, dryRunBody) })
			} else {
				s.sendWriteBody(call, r.status, response)
			}
		}}, err
	})
}

func newWriteRequest(ctx context.Context, method string, r route, writeInput *WriteInput, input any) (producers.Request, error) {
	origin, t := getOrigin(ctx), getTicket(ctx)
	request := producers.Request{
		UserID: writeInput.UserID, Credential: t.caller.Credential, Key: writeInput.IdempotencyKey, ResultCode: r.status, CorrelationID: origin.CorrelationID, Traceparent: origin.Traceparent,
		DedicatedTx: r.dedicatedTx || t.release != nil,
	}
	if unquoted, err := strconv.Unquote(request.Key); err == nil && request.Key[0] == '"' {
		request.Key = unquoted
	}
	if dryRunInput, ok := input.(interface{ isDryRun() bool }); ok && dryRunInput.isDryRun() {
		request.Key, request.DryRun = "", true // the key remains unused for the actual write
		return request, nil
	}
	if problem := checkHeader(idempotencyKeyHeader, request.Key); problem != nil {
		return request, problem
	}
	if request.Key == "" && method == http.MethodPost {
		return request, newHeaderProblem(idempotencyKeyHeader, "is required: send a unique value, and the same one when you retry")
	}
	canonical, err := json.Marshal(input)
	if err != nil { // the only value that encoding/json decodes but cannot encode
		return request, apierror.Invalid("", "a time's offset from UTC must be less than 24 hours")
	}
	request.Fingerprint = producers.ComputeDigest(append(canonical, r.id...))
	return request, nil
}

func newWriteResult(status int, path, userID string, body any) producers.Result {
	result := producers.Result{Version: getVersion(body)}
	if status != http.StatusNoContent {
		result.Body = body
	}
	if aggregate, ok := body.(identifiable); ok && status == http.StatusCreated {
		result.Location = strings.Replace(path, "{userId}", url.PathEscape(userID), 1) + "/" + aggregate.Identity().String()
	}
	return result
}

func setWriteHeaders(call huma.Context, status int, response producers.Response) {
	call.SetHeader("Consistency-Token", consistency.Token(response.LastOutboxID))
	if response.EventID != nil {
		call.SetHeader("Event-Id", response.EventID.String())
	}
	if response.Version != noVersion {
		call.SetHeader("Etag", formatETag(response.Version))
	}
	if response.Location != "" {
		call.SetHeader("Location", response.Location)
	}
	if response.Replayed {
		call.SetHeader("Idempotent-Replayed", "true")
	}
	if status != http.StatusNoContent {
		call.SetHeader("Content-Type", "application/json")
	}
}

func (s *server) sendWriteBody(call huma.Context, status int, response producers.Response) {
	if len(response.Body) <= maxBodyBytes && getTicket(call.Context()).setBody(response.Body) == nil {
		call.SetStatus(status)
		return
	}
	s.spoolBody(call, status, func(writer io.Writer) error {
		if _, err := writer.Write(response.Body); err != nil {
			return admission.ErrOverloaded // not a 429: the write has committed, and a 4xx says that nothing changed
		}
		return nil
	})
}

// describeWriteResponse documents the response, whose type Huma cannot see because it may be sent as stored bytes.
func describeWriteResponse(s *server, operation *huma.Operation, body reflect.Type) {
	describeHeader := func(doc string) *huma.Param {
		return &huma.Param{Description: doc, Schema: &huma.Schema{Type: huma.TypeString}}
	}
	response := &huma.Response{Description: http.StatusText(operation.DefaultStatus), Headers: map[string]*huma.Param{
		"Consistency-Token":   describeHeader("Send it with a read, so that the response reflects this write and the user's earlier writes"),
		"Event-Id":            describeHeader("The id of the write's first event, if it emitted any"),
		"ETag":                describeHeader("The resource's new version, if it has one"),
		"Idempotent-Replayed": describeHeader("true if this is the stored response to an earlier request"),
	}}
	if operation.DefaultStatus != http.StatusNoContent {
		response.Content = map[string]*huma.MediaType{"application/json": s.describeBody(body)}
	}
	operation.Responses = map[string]*huma.Response{strconv.Itoa(operation.DefaultStatus): response}
	operation.Parameters = []*huma.Param{{
		Name: correlationHeader, In: "header", Description: "Propagated to every event that this write causes",
		Schema: &huma.Schema{Type: huma.TypeString, MaxLength: new(maxHeaderValueLength)},
	}}
}
