package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
)

const runMainVariable = "OUTFITGURU_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(runMainVariable) != "" {
		main()
		return
	}
	testutil.Main(m)
}

// newCommand prepares the command as a child process with only these variables, so it finds no development stack.
func newCommand(t *testing.T, environment []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append([]string{runMainVariable + "=1", "HOME=" + t.TempDir(), "GORACE=atexit_sleep_ms=0"}, environment...)
	return cmd
}
