package testutil

import (
	"context"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/dev/registry"
)

// StartRegistry returns the URL of an empty built-in schema registry, on a database of its own.
func StartRegistry(t testing.TB, options ...registry.Option) string {
	t.Helper()
	handler, err := registry.New(context.Background(), OpenPool(t, CreateDatabase(t)), options...)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// StartRegistryWithoutImport returns the URL of an empty registry that assigns ids in sequence and has no /mode.
// It is Apicurio if OUTFITGURU_TEST_REGISTRY is "apicurio", and otherwise the built-in one.
func StartRegistryWithoutImport(t testing.TB) string {
	t.Helper()
	if os.Getenv("OUTFITGURU_TEST_REGISTRY") != "apicurio" {
		return StartRegistry(t, registry.WithoutImport, registry.WithSequentialIDs)
	}
	return StartApicurio(t)
}

// StartApicurio returns the URL of an empty Apicurio Registry, which needs Java and Maven.
func StartApicurio(t testing.TB) string {
	t.Helper()
	apicurio, err := kafka.StartApicurio(t.Context(), t.TempDir())
	RequireNoError(t, err)
	t.Cleanup(apicurio.Kill)
	return apicurio.URL
}
