package testutil

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

const childInputVariable = "OUTFITGURU_TEST_CHILD"

// PrepareChildProcess returns a function that runs work in a child process, for tests of what survives SIGKILL.
//
// The child is the test binary running the same top-level test, so call PrepareChildProcess first in the test. In the child it
// calls work with spawn's input, prints the returned line for the parent, and blocks until it is killed.
func PrepareChildProcess(t *testing.T, work func(input string) string) (spawn func(input string) (output string, kill func())) {
	const marker = "child output: "
	if input, isChild := os.LookupEnv(childInputVariable); isChild {
		fmt.Println(marker + work(input))
		_, _ = io.Copy(io.Discard, os.Stdin) // Stdin closes only if the parent has died.
		os.Exit(1)
	}
	return func(input string) (string, func()) {
		t.Helper()
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env, cmd.Stderr = append(os.Environ(), childInputVariable+"="+input), os.Stderr
		_, inErr := cmd.StdinPipe()
		stdout, outErr := cmd.StdoutPipe()
		if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		kill := sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
		t.Cleanup(kill)
		for lines := bufio.NewScanner(stdout); lines.Scan(); {
			if output, ok := strings.CutPrefix(lines.Text(), marker); ok {
				return output, kill
			}
			t.Log(lines.Text())
		}
		t.Fatal("the child process exited before printing its output")
		return "", nil
	}
}
