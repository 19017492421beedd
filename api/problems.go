package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/outfitguru/outfitguru/internal/admission"
	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/producers"
)

const (
	problemContentType = "application/problem+json"
	maxFieldErrors     = 20
	// maxFieldErrorLength truncates, in characters, a field name or a message that echoes the request.
	maxFieldErrorLength = 200
)

// Problem is an error response in the format of RFC 9457.
type Problem struct {
	Type   string       `json:"type" example:"about:blank"`
	Title  string       `json:"title"`
	Status int          `json:"status"`
	Code   string       `json:"code" doc:"A stable, machine-readable identifier" example:"invalid"`
	Detail string       `json:"detail"`
	Errors []FieldError `json:"errors,omitempty"`
}

// FieldError is a validation failure of one field.
type FieldError struct {
	Field   string `json:"field" example:"price.amount"`
	Message string `json:"message"`
}

func (problem *Problem) Error() string { return problem.Detail }

// GetStatus implements [huma.StatusError].
func (problem *Problem) GetStatus() int { return problem.Status }

// ContentType implements [huma.ContentTypeFilter].
func (problem *Problem) ContentType(string) string { return problemContentType }

// GetHeaders implements [huma.HeadersError].
func (problem *Problem) GetHeaders() http.Header {
	switch problem.Status {
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return http.Header{"Retry-After": {"1"}}
	}
	return http.Header{}
}

// writeProblem sends err as the response, from outside a handler.
func (s *server) writeProblem(call huma.Context, err error) {
	problem := s.convertToProblem(call.Context(), err)
	for name, values := range problem.GetHeaders() {
		call.SetHeader(name, values[0])
	}
	call.SetHeader("Content-Type", problemContentType)
	call.SetStatus(problem.Status)
	_ = json.NewEncoder(call.BodyWriter()).Encode(problem)
}

func newProblem(status int, detail string) *Problem {
	title := http.StatusText(status)
	return &Problem{Type: "about:blank", Title: title, Status: status, Code: strings.ToLower(strings.ReplaceAll(title, " ", "_")), Detail: detail}
}

var statusByCode = map[apierror.Code]int{
	apierror.CodeInvalid:              http.StatusUnprocessableEntity,
	apierror.CodeNotFound:             http.StatusNotFound,
	apierror.CodeConflict:             http.StatusConflict,
	apierror.CodeVersionMismatch:      http.StatusPreconditionFailed,
	apierror.CodeTooLarge:             http.StatusRequestEntityTooLarge,
	apierror.CodeIdempotencyKeyReused: http.StatusUnprocessableEntity,
	apierror.CodeUserErased:           http.StatusGone,
}

// convertToProblem is the only mapping from errors to statuses. The text of an unexpected error goes only to the log.
func (s *server) convertToProblem(ctx context.Context, err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	if rejection, ok := errors.AsType[*apierror.Error](err); ok {
		problem := newProblem(statusByCode[rejection.Code], rejection.Error())
		problem.Code = string(rejection.Code)
		if rejection.Field != "" {
			problem.Errors = []FieldError{{rejection.Field, rejection.Message}}
		}
		return problem
	}
	switch {
	case errors.Is(err, admission.ErrShareExceeded):
		return newProblem(http.StatusTooManyRequests, err.Error()+": retry the request")
	case errors.Is(err, producers.ErrBusy), errors.Is(err, admission.ErrOverloaded):
		return newProblem(http.StatusServiceUnavailable, err.Error()+": retry the request")
	case postgres.IsOutage(err):
		return newProblem(http.StatusServiceUnavailable, "a required service is unavailable: retry the request")
	}
	s.Logger.ErrorContext(ctx, "request failed", "correlationId", getOrigin(ctx).CorrelationID, "error", err)
	return newProblem(http.StatusInternalServerError, "internal error: search the server log for this response's X-Correlation-Id")
}

var (
	missingPropertyPattern = regexp.MustCompile(`^expected required property (\S+) to be present$`)
	nonIntegerPattern      = regexp.MustCompile(`cannot unmarshal number \S+ into Go struct field (?:[A-Z]\w*\.)*(\S+) of type int`)
)

// convertHumaError converts Huma's validation errors to a [Problem]. It omits the invalid values, each of which may be a whole body.
func convertHumaError(status int, message string, errs ...error) huma.StatusError {
	problem := newProblem(status, message)
	if status == http.StatusUnprocessableEntity {
		problem.Code = string(apierror.CodeInvalid)
	}
	for _, err := range errs[:min(len(errs), maxFieldErrors)] {
		detail, ok := errors.AsType[*huma.ErrorDetail](err)
		if !ok {
			continue
		}
		fieldError := FieldError{fmt.Sprintf("%.*s", maxFieldErrorLength, detail.Location), fmt.Sprintf("%.*s", maxFieldErrorLength, detail.Message)}
		if match := missingPropertyPattern.FindStringSubmatch(fieldError.Message); match != nil {
			fieldError = FieldError{fieldError.Field + "." + match[1], "is required"}
		} else if match := nonIntegerPattern.FindStringSubmatch(fieldError.Message); match != nil {
			fieldError = FieldError{"body." + match[1], "must be an integer, without a decimal point or an exponent"}
		}
		if _, path, nested := strings.Cut(fieldError.Field, "."); nested {
			fieldError.Field = path
		}
		problem.Errors = append(problem.Errors, fieldError)
	}
	if len(problem.Errors) > 0 {
		problem.Detail = problem.Errors[0].Field + ": " + problem.Errors[0].Message
	}
	return problem
}
