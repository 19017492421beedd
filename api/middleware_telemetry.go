package api

import (
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/outfitguru/outfitguru/schemas"
)

const (
	correlationHeader    = "X-Correlation-Id"
	maxHeaderValueLength = 255
)

// requestOrigin is propagated from a request to every event that it causes.
type requestOrigin struct{ CorrelationID, Traceparent string }

type originKey struct{}

func getOrigin(ctx context.Context) requestOrigin {
	value, _ := ctx.Value(originKey{}).(requestOrigin)
	return value
}

// newTelemetryMiddleware gives each request a correlation id and a span, records its duration, and recovers from its panic.
func (s *server) newTelemetryMiddleware() func(huma.Context, func(huma.Context)) {
	tracer := otel.Tracer("outfitguru/api")
	durations := promauto.With(s.Metrics).NewHistogramVec(prometheus.HistogramOpts{
		Name: "outfitguru_http_request_duration_seconds", Help: "Duration of HTTP requests.",
		Buckets: prometheus.ExponentialBuckets(0.0005, 2.5, 12),
	}, []string{"operation", "status"})

	return func(call huma.Context, next func(huma.Context)) {
		startTime, operationID := time.Now(), call.Operation().OperationID
		request, _ := humachi.Unwrap(call)
		correlationID := call.Header(correlationHeader)
		if err := checkHeader(correlationHeader, correlationID); err != nil {
			s.writeProblem(call, err)
			return
		}
		if correlationID == "" {
			correlationID = schemas.NewID().String()
		}
		call.SetHeader(correlationHeader, correlationID)

		ctx := propagation.TraceContext{}.Extract(call.Context(), propagation.HeaderCarrier(request.Header))
		ctx, span := tracer.Start(ctx, operationID, trace.WithSpanKind(trace.SpanKindServer))
		carrier := propagation.MapCarrier{}
		propagation.TraceContext{}.Inject(ctx, carrier)
		call = huma.WithContext(call, context.WithValue(ctx, originKey{}, requestOrigin{correlationID, carrier.Get("traceparent")}))

		defer func() {
			if cause := recover(); cause != nil {
				s.writeProblem(call, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
			span.SetAttributes(attribute.Int("http.response.status_code", call.Status()))
			span.End()
			durations.WithLabelValues(operationID, strconv.Itoa(call.Status())).Observe(time.Since(startTime).Seconds())
		}()
		next(call)
	}
}

// checkHeader rejects a value that is not safe to copy to a log line or another header.
func checkHeader(name, value string) *Problem {
	if len(value) <= maxHeaderValueLength && !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil
	}
	return newHeaderProblem(name, fmt.Sprintf("must be at most %d printable ASCII characters", maxHeaderValueLength))
}

func newHeaderProblem(name, message string) *Problem {
	problem := newProblem(http.StatusBadRequest, name+": "+message)
	problem.Errors = []FieldError{{name, message}}
	return problem
}
