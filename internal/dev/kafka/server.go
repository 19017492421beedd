package kafka

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

const (
	propertiesFile = "server.properties"
	startTimeout   = 3 * time.Minute
	stopTimeout    = 30 * time.Second
)

func writeProperties(dir string, properties map[string]string) error {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		quoted := strconv.QuoteToASCII(properties[name]) // Java reads the same escapes.
		fmt.Fprintf(&text, "%s=%s\n", name, quoted[1:len(quoted)-1])
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, propertiesFile), []byte(text.String()), 0o600)
}

// startServer runs a broker or a worker, and waits until it is ready.
func startServer(ctx context.Context, cmd *exec.Cmd, logPath string, ready func(context.Context) bool) (*host.Process, error) {
	log, err := os.OpenFile(logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	process, err := host.Start(cmd, syscall.SIGKILL)
	if err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, fmt.Errorf("not ready after %s", startTimeout))
	defer cancel()
	err = host.WaitUntil(ctx, func() (bool, error) {
		if process.HasExited() {
			return false, errors.New("exited:\n" + host.LogTail(logPath))
		}
		return ready(ctx), nil
	})
	if err != nil {
		signalAndWait(process, syscall.SIGKILL)
		return nil, fmt.Errorf("(log in %s): %w", logPath, err)
	}
	return process, nil
}

func stopProcess(process *host.Process) {
	killTimer := time.AfterFunc(stopTimeout, func() { signalAndWait(process, syscall.SIGKILL) })
	defer killTimer.Stop()
	signalAndWait(process, syscall.SIGTERM)
}

func signalAndWait(process *host.Process, signal syscall.Signal) {
	if process != nil {
		_ = process.SignalAndWait(signal) // Signalling a child process cannot fail.
	}
}
