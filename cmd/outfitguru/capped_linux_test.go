package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// cappedLauncher starts commands under the memory cap of docs/limits.md.
type cappedLauncher struct {
	binary   string
	settings []string
}

// newCappedLauncher builds the command, because the test binary may have the race detector, which multiplies memory.
func newCappedLauncher(t *testing.T, settings []string) cappedLauncher {
	binary := filepath.Join(t.TempDir(), "outfitguru")
	output, err := exec.CommandContext(t.Context(), "go", "build", "-race=false", "-o", binary, ".").CombinedOutput()
	if err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	return cappedLauncher{binary, append(settings, "GOMEMLIMIT=800MiB", "GOMAXPROCS=2", "HOME="+t.TempDir())}
}

// cappedProcess is a process whose peak resident memory must stay within limitMiB.
type cappedProcess struct {
	*process
	name     string
	limitMiB int
	// peakMiB receives one value, after the process has ended.
	peakMiB chan int
}

func (l cappedLauncher) startCommand(t *testing.T, limitMiB int, args ...string) cappedProcess {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	testutil.RequireNoError(t, err)
	defer log.Close()
	cmd := exec.Command("/bin/sh", append([]string{"-c", `ulimit -d 1048576 && exec "$@"`, "sh", l.binary}, args...)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = l.settings, log, log
	started, err := host.Start(cmd, syscall.SIGKILL)
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { _ = started.SignalAndWait(syscall.SIGKILL) })

	p := cappedProcess{&process{started, t, log.Name()}, strings.Join(args[:min(2, len(args))], " "), limitMiB, make(chan int, 1)}
	// A child's ru_maxrss starts at its parent's, so the high-water mark is sampled instead.
	go func() {
		peakMiB := 0
		for ticks := time.Tick(10 * time.Millisecond); !p.HasExited(); <-ticks {
			peakMiB = max(peakMiB, p.readPeakMiB())
		}
		p.peakMiB <- peakMiB
	}()
	return p
}

// readPeakMiB returns 0 once the process has ended.
func (p cappedProcess) readPeakMiB() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.PID()))
	_, value, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int
	_, _ = fmt.Sscan(value, &kibibytes)
	return kibibytes >> 10
}

// checkExit waits for the process to end, which it must do with success and within its limit.
func (p cappedProcess) checkExit() {
	p.t.Helper()
	err, peakMiB := p.Wait(), <-p.peakMiB
	p.t.Logf("%s: peak RSS %d MiB", p.name, peakMiB)
	if err != nil || peakMiB > p.limitMiB {
		p.t.Errorf("%s ended with %v at a peak RSS of %d MiB; the limit is %d MiB\n%.3000s", p.name, err, peakMiB, p.limitMiB, p.readOutput())
	}
}

func (p cappedProcess) stopAndCheck() {
	p.t.Helper()
	_ = p.SignalAndWait(syscall.SIGTERM)
	p.checkExit()
}
