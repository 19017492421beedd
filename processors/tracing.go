package processors

import (
	"context"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/outfitguru/outfitguru/connectors/kafka"
	"github.com/outfitguru/outfitguru/processors/store"
)

const traceHeader = "traceparent"

// startSpans continues the trace of each event that has a new outcome, through OpenTelemetry's global provider.
// A record without a trace costs one scan of its headers.
func (p *batchPlan) startSpans(ctx context.Context, spanName string) {
	tracer := otel.Tracer("outfitguru/processors")
	for _, decision := range p.decisions {
		decision.span = nil // drops the span of a failed attempt
		parent := kafka.GetHeader(decision.record, traceHeader)
		if parent == "" || decision.outcome == "" {
			continue
		}
		ctx := propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{traceHeader: parent})
		_, span := tracer.Start(ctx, spanName, trace.WithSpanKind(trace.SpanKindConsumer))
		if span.IsRecording() {
			decision.span = span
		}
	}
}

// endSpans exports the spans of a transaction that committed. Those of a failed one are dropped, so an event has one
// span however many attempts it took. Spans hold no error message, which may quote user data.
func (p *batchPlan) endSpans(group string) {
	for _, decision := range p.decisions {
		span := decision.span
		if span == nil {
			continue
		}
		span.SetAttributes(
			attribute.String("messaging.system", "kafka"),
			attribute.String("messaging.destination.name", decision.record.Topic),
			attribute.String("messaging.consumer.group.name", group),
			attribute.String("messaging.message.id", decision.id.String()),
			attribute.String("outfitguru.outcome", string(decision.outcome)),
		)
		if decision.event != nil {
			span.SetAttributes(attribute.String("outfitguru.event.type", decision.event.Meta().EventType))
		}
		if decision.outcome == store.Dead {
			span.SetStatus(codes.Error, "dead letter")
		}
		span.End()
	}
}

// getTraceparent returns the trace context for the events that the delivery causes.
func (d *delivery) getTraceparent() string {
	if d.span == nil {
		return sanitizeText(kafka.GetHeader(d.record, traceHeader))
	}
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(trace.ContextWithSpan(context.Background(), d.span), carrier)
	return carrier[traceHeader]
}
