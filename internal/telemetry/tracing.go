// Package telemetry exports spans to an OpenTelemetry collector.
//
// Its tests also check what a running system exposes: metrics, alert rules and logs.
package telemetry

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/sdk/trace"
	"golang.org/x/time/rate"
)

// flushTimeout bounds how long an unreachable collector delays the process's exit.
const flushTimeout = 3 * time.Second

// StartTracing exports the process's spans as configured by OpenTelemetry's standard environment variables.
// If they set no endpoint, it does nothing. stop flushes the buffered spans.
func StartTracing(ctx context.Context, version string, logger *slog.Logger) (stop func(), err error) {
	endpoint := getOTLPSetting("ENDPOINT")
	if endpoint == "" || strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") {
		return func() {}, nil
	}
	// The exporter ignores both errors, and would send to an address where nothing listens.
	// The message omits the endpoint, which may contain credentials.
	address, err := url.Parse(endpoint)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("OTEL_EXPORTER_OTLP_ENDPOINT must be an http or https URL, such as http://collector:4318")
	}
	if getOTLPSetting("PROTOCOL") == "grpc" {
		return nil, errors.New("OTEL_EXPORTER_OTLP_PROTOCOL=grpc is not supported: set it to http/protobuf, and use the collector's HTTP port")
	}

	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, err
	}
	serviceResource, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "outfitguru"), attribute.String("service.version", version)), resource.WithFromEnv())
	if err != nil {
		return nil, err
	}
	errorLogThrottle := rate.Sometimes{Interval: time.Minute}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
		errorLogThrottle.Do(func() { logger.Warn("spans are being dropped", "error", err) })
	}))
	provider := trace.NewTracerProvider(trace.WithBatcher(exporter), trace.WithResource(serviceResource))
	otel.SetTracerProvider(provider)
	return func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			otel.Handle(err)
		}
	}, nil
}

func getOTLPSetting(name string) string {
	return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
}
