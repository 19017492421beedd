package main

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	devregistry "github.com/outfitguru/outfitguru/internal/dev/registry"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestSchemasRestore_PromptsBeforeReplacingIDs(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	environment := buildEnvironment(s, "OUTFITGURU_REGISTRY_URL="+testutil.StartRegistry(t, devregistry.WithoutImport, devregistry.WithSequentialIDs))
	expectOutput(t, false, "run `outfitguru schemas restore`", environment, "setup")
	expectOutput(t, false, "--yes", environment, "schemas", "restore")
	expectOutput(t, true, "outfitguru republish --from start", environment, "schemas", "restore", "--yes")
	expectOutput(t, true, `{"restored":0,"replaced":[{"type":"ClothingItemAdded"`, environment, "schemas", "restore", "--json")
	for _, args := range [][]string{{"setup"}, {"republish", "--from", "start"}, {"backfill"}} {
		expectOutput(t, true, "", environment, args...)
	}
	expectOutput(t, true, "compatible", environment, "schemas", "check")
}
