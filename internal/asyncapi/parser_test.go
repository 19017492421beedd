//go:build kafka

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

type parseResult struct {
	Errors     []string
	Operations []string
	Fields     map[string][]string
}

func parseDocument(t *testing.T, document []byte) (v parseResult) {
	t.Helper()
	modules := testutil.InstallPackages(t, "testdata/package-lock.json", "npm ci --ignore-scripts --no-audit --no-fund")
	node := exec.CommandContext(t.Context(), "node", "testdata/validate.js")
	node.Env = append(os.Environ(), "NODE_PATH="+filepath.Join(modules, "node_modules"))
	node.Stdin, node.Stderr = bytes.NewReader(document), t.Output()
	output, err := node.Output()
	testutil.RequireNoError(t, err)
	testutil.RequireNoError(t, json.Unmarshal(output, &v))
	return v
}

func TestRenderDocument_PassesAsyncAPIParser(t *testing.T) {
	t.Parallel()
	document, err := renderDocument()
	testutil.RequireNoError(t, err)
	actual := parseDocument(t, document)
	if len(actual.Errors) > 0 || !slices.Contains(actual.Operations, "gaps-reads-preferences") {
		t.Fatalf("parser errors = %q, operations = %v", actual.Errors, actual.Operations)
	}
	for _, eventType := range schemas.DefaultCatalog.EventTypes() {
		if !slices.Contains(actual.Fields[eventType.Name], "aggregateVersion") {
			t.Errorf("%s has the fields %v", eventType.Name, actual.Fields[eventType.Name])
		}
	}
	if broken := parseDocument(t, bytes.Replace(document, []byte(`"type": "long"`), []byte(`"type": "longer"`), 1)); len(broken.Errors) == 0 {
		t.Error("the parser does not validate the Avro schemas")
	}
}
