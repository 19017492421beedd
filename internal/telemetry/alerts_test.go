//go:build kafka

package telemetry_test

import (
	"os/exec"
	"testing"
)

func TestAlertRules_PassPromtoolTests(t *testing.T) {
	t.Parallel()
	output, err := exec.CommandContext(t.Context(), "promtool", "test", "rules", deployDirectory+"prometheus/alerts_test.yml").CombinedOutput()
	if err != nil {
		t.Fatalf("run promtool (Debian package prometheus): %v\n%s", err, output)
	}
}
