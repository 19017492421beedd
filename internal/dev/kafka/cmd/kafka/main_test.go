//go:build kafka

package main

import (
	"errors"
	"os/exec"
	"testing"

	"github.com/outfitguru/outfitguru/internal/dev/kafka"
)

func TestRunCluster_PassesAddressAndReturnsExitCode(t *testing.T) {
	t.Parallel()
	err := runCluster(kafka.Config{}, []string{"sh", "-c", `case "$OUTFITGURU_TEST_KAFKA" in 127.0.0.1:*) exit 7; esac`})
	if exitErr, ok := errors.AsType[*exec.ExitError](err); !ok || getExitCode(exitErr) != 7 {
		t.Errorf("got %v, expected exit code 7", err)
	}
}
