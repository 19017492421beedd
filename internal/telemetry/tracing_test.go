package telemetry_test

import (
	"encoding/hex"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"go.opentelemetry.io/otel"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/telemetry"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// The tests of this file set the process's environment, so they cannot be parallel.

func TestStartTracing_DisabledOrInvalidSettings(t *testing.T) {
	for _, testCase := range []struct{ endpoint, protocol, disabled, expectedError string }{
		{},
		{endpoint: "http://127.0.0.1:1", disabled: "true"},
		{endpoint: "127.0.0.1:1", expectedError: "must be an http or https URL"},
		{endpoint: "http://127.0.0.1:1", protocol: "grpc", expectedError: "http/protobuf"},
	} {
		t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "")
		t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", testCase.endpoint)
		t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", testCase.protocol)
		t.Setenv("OTEL_SDK_DISABLED", testCase.disabled)
		previousProvider := otel.GetTracerProvider()
		_, err := telemetry.StartTracing(t.Context(), "test", slog.Default())
		if (err == nil) != (testCase.expectedError == "") || err != nil && !strings.Contains(err.Error(), testCase.expectedError) || otel.GetTracerProvider() != previousProvider {
			t.Errorf("%+v: unexpected error %v, or the tracer provider was replaced", testCase, err)
		}
	}
}

func TestTracing_OneTraceSpansTheRequestAndEachProcessor(t *testing.T) {
	const traceID, callerSpan, comment = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331", "I hated these shoes"
	var mutex sync.Mutex
	spans := map[string]*otlp.Span{}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var export collector.ExportTraceServiceRequest
		body, _ := io.ReadAll(r.Body)
		if err := proto.Unmarshal(body, &export); err != nil || strings.Contains(string(body), comment) || strings.Contains(string(body), "ada-lovelace") {
			t.Errorf("an export is unreadable, or holds a user's text: %v", err)
		}
		mutex.Lock()
		defer mutex.Unlock()
		for _, scope := range export.GetResourceSpans()[0].GetScopeSpans() {
			for _, span := range scope.GetSpans() {
				if hex.EncodeToString(span.GetTraceId()) == traceID {
					spans[hex.EncodeToString(span.GetSpanId())] = span
				}
			}
		}
	}))
	defer server.Close()
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", server.URL)
	t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "20")
	stop, err := telemetry.StartTracing(t.Context(), "test", slog.Default())
	testutil.RequireNoError(t, err)
	defer stop()

	user := apptest.Start(t).User("ada-lovelace")
	wear := user.LogWear("office", 1, user.AddItem("Black oxfords", "dress_shoes"))
	reply := user.Try(http.MethodPost, "/feedback", apptest.Fields{"wearId": wear, "rating": 1, "comment": comment},
		http.Header{"Traceparent": {"00-" + traceID + "-" + callerSpan + "-01"}})
	testutil.RequireNoError(t, reply.Decode(nil))

	var formatSpanPath func(id string) string
	formatSpanPath = func(id string) string {
		if spans[id] == nil {
			return id
		}
		name := spans[id].GetName()
		if spans[id].GetKind() == otlp.Span_SPAN_KIND_SERVER {
			name = "api"
		}
		return formatSpanPath(hex.EncodeToString(spans[id].GetParentSpanId())) + " " + name
	}
	for _, expected := range []string{"api history", "api analytics", "api preferences gaps"} {
		testutil.WaitUntil(t, "the spans "+expected, func() bool {
			mutex.Lock()
			defer mutex.Unlock()
			for id := range spans {
				if formatSpanPath(id) == callerSpan+" "+expected {
					return true
				}
			}
			return false
		})
	}
}
