package api

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/ops/action"
)

// registerOpsRead adds a read-only route that requires the ops scope.
func registerOpsRead[In, Body any](s *server, r route, handle func(context.Context, *In) (Body, error)) {
	r.tag = tagOperations
	operation := r.buildOperation(auth.Ops)
	operation.Responses = s.describeJSONResponse(reflect.TypeFor[Body]())
	registerOperation(s, operation, func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
		ctx, cancel := context.WithTimeout(ctx, readTimeout)
		defer cancel()
		t := getTicket(ctx)
		if r.listsRecords {
			if err := t.acquire(ctx, t.operatorLists, 1); err != nil {
				return nil, err
			}
		}
		body, err := handle(ctx, in)
		if err != nil {
			return nil, err
		}
		encoded, err := encodeJSON(body)
		return &huma.StreamResponse{Body: func(call huma.Context) {
			if t.setBody(encoded) == nil {
				sendJSONHeader(call)
				return
			}
			// A page of records can be larger than the caller's share of the quota.
			call.SetHeader("Content-Type", "application/json")
			s.spoolBody(call, http.StatusOK, func(writer io.Writer) error {
				_, err := writer.Write(encoded)
				return err
			})
		}}, err
	})
}

type actionOutput struct {
	Location string `header:"Location" doc:"The URL of the action, to poll for its progress"`
	Replayed string `header:"Idempotent-Replayed" doc:"true if an earlier request with this Idempotency-Key started the action"`
	Body     action.Record
}

func newActionOutput(record action.Record, replayed bool) *actionOutput {
	output := &actionOutput{Location: "/v1/ops/actions/" + record.ID.String(), Body: record}
	if replayed {
		output.Replayed = "true"
	}
	return output
}

type idempotencyKeyKey struct{}

// acceptIdempotencyKey adds an optional Idempotency-Key header to operation, independently of its input type.
func acceptIdempotencyKey(operation *huma.Operation) {
	operation.Parameters = append(operation.Parameters, &huma.Param{
		Name: idempotencyKeyHeader, In: "header", Description: "A retry with the same key returns the first action's record, and starts no new action",
		Schema: &huma.Schema{Type: huma.TypeString, MaxLength: new(maxHeaderValueLength)},
	})
	operation.Middlewares = append(operation.Middlewares, func(call huma.Context, next func(huma.Context)) {
		next(huma.WithValue(call, idempotencyKeyKey{}, call.Header(idempotencyKeyHeader)))
	})
}

func newAttempt(ctx context.Context, r route, input any) (action.Attempt, error) {
	key, _ := ctx.Value(idempotencyKeyKey{}).(string)
	if problem := checkHeader(idempotencyKeyHeader, key); problem != nil {
		return action.Attempt{}, problem
	}
	canonical, err := json.Marshal(input)
	fingerprint := sha256.Sum256(append(canonical, r.id...))
	return action.Attempt{Actor: getPrincipal(ctx).String(), Key: key, Fingerprint: fingerprint[:]}, err
}

// registerOpsAction adds a route that starts an action, and responds 202 with its record. prepare validates the
// request and returns the action.
func registerOpsAction[In, Result any](s *server, r route, prepare func(context.Context, *In) (action.Action[Result], error)) {
	r.tag, r.status = tagOperations, http.StatusAccepted
	operation := r.buildOperation(auth.Ops)
	resultRef := s.describeBody(reflect.TypeFor[Result]()).Schema.Ref
	operation.Extensions = map[string]any{"x-result": &huma.Schema{Ref: resultRef}}
	operation.Description += " The finished action's result has the schema `" + path.Base(resultRef) + "`."
	acceptIdempotencyKey(&operation)
	registerOperation(s, operation, func(ctx context.Context, in *In) (*actionOutput, error) {
		attempt, err := newAttempt(ctx, r, in)
		if err != nil {
			return nil, err
		}
		// Look for a retry before validating, since the first attempt's effects may have made the request invalid.
		if record, found, err := s.Ops.Actions.FindByKey(ctx, attempt); found || err != nil {
			return newActionOutput(record, true), err
		}
		prepared, err := prepare(ctx, in)
		if err != nil {
			return nil, err
		}
		record, replayed, err := prepared.Start(ctx, attempt)
		return newActionOutput(record, replayed), err
	})
}
