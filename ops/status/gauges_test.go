package status_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/outfitguru/outfitguru/ops/status"
)

func TestGauges_OmitUnknownValuesAndCacheTheReport(t *testing.T) {
	t.Parallel()
	withoutKafka := status.SystemStatus{KafkaError: "down", Processors: []status.ProcessorStatus{{Name: "gaps", DeadLetters: 2}}}
	for _, testCase := range []struct {
		err                  error
		expected, unexpected string
	}{
		{nil, `outfitguru_processor_dead_letters{processor="gaps"} 2`, "outfitguru_processor_lag"},
		{errors.New("down"), `outfitguru_service_up{service="postgres"} 0`, "outfitguru_outbox_pending"},
	} {
		reportCount, registry := 0, prometheus.NewRegistry()
		registry.MustRegister(&status.Gauges{Report: func(context.Context) (status.SystemStatus, error) {
			reportCount++
			return withoutKafka, testCase.err
		}})
		const scrapeCount = 10
		for range scrapeCount {
			response := httptest.NewRecorder()
			promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/", nil))
			if metrics := response.Body.String(); !strings.Contains(metrics, testCase.expected) || strings.Contains(metrics, testCase.unexpected) {
				t.Fatalf("expected %s and no %s in:\n%s", testCase.expected, testCase.unexpected, metrics)
			}
		}
		if reportCount == scrapeCount {
			t.Errorf("%d scrapes requested %d reports", scrapeCount, reportCount)
		}
	}
}
