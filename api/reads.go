package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/consistency"
)

const readTimeout = consistency.WaitTimeout + 25*time.Second

// ReadInput is embedded in the input of every read of a user's data.
type ReadInput struct {
	UserID           string `path:"userId" doc:"The calling application's id for the user"`
	ConsistencyToken string `header:"Consistency-Token" doc:"The token that a write returned. The request waits until the response reflects that write"`
}

func (r *ReadInput) readInput() *ReadInput { return r }

// readInputPointer is a pointer to a struct that embeds [ReadInput].
type readInputPointer[In any] interface {
	*In
	readInput() *ReadInput
}

type readOutput struct {
	StaleProcessors string `header:"Stale-Processors" doc:"The processors that had not reached the Consistency-Token when the wait timed out"`
	ETag            string `header:"ETag" doc:"The resource's version, if it has one"`
	Body            func(huma.Context)
}

// registerRead adds a route that reads one user's data. Its response has an ETag if Body is [versioned].
func registerRead[In any, P readInputPointer[In], Body any](s *server, r route, handle func(context.Context, P) (Body, error)) {
	operation := r.buildOperation(auth.Read)
	operation.Responses = s.describeJSONResponse(reflect.TypeFor[Body]())
	registerOperation(s, operation, func(ctx context.Context, in *In) (*readOutput, error) {
		ctx, cancel := context.WithTimeout(ctx, readTimeout)
		defer cancel()
		t := getTicket(ctx)
		staleProcessors, err := s.waitForProcessors(ctx, P(in).readInput(), r.waitFor)
		if err == nil {
			err = t.acquireWork(ctx, queryBytes)
		}
		if err != nil {
			return nil, err
		}
		body, err := handle(ctx, in)
		if err != nil {
			return nil, err
		}
		encoded, err := encodeJSON(body)
		if err != nil {
			return nil, err
		}
		return &readOutput{staleProcessors, formatETag(getVersion(body)), sendJSONHeader}, t.setBody(encoded)
	})
}

// describeJSONResponse documents a 200 response that the handler encodes itself, and whose type Huma therefore cannot see.
func (s *server) describeJSONResponse(bodyType reflect.Type) map[string]*huma.Response {
	return map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{"application/json": s.describeBody(bodyType)}}}
}

// sendJSONHeader begins a response whose body the ticket holds.
func sendJSONHeader(call huma.Context) {
	call.SetHeader("Content-Type", "application/json")
	call.SetStatus(http.StatusOK)
}

// waitForProcessors waits until processorNames have reached the request's Consistency-Token, if it has one. It returns
// the value of the Stale-Processors header: those that had not when the wait timed out.
func (s *server) waitForProcessors(ctx context.Context, in *ReadInput, processorNames []string) (staleProcessors string, err error) {
	if in.ConsistencyToken == "" {
		return "", nil
	}
	lastOutboxID, err := consistency.Parse(in.ConsistencyToken)
	if err != nil {
		return "", err
	}
	var staleNames []string
	err = getTicket(ctx).runWaiting(func() (err error) {
		staleNames, err = s.Consistency.Wait(ctx, in.UserID, lastOutboxID, processorNames...)
		return err
	})
	return strings.Join(staleNames, ", "), err
}
