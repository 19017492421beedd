package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// process is a running command.
type process struct {
	*host.Process
	t   *testing.T
	log string
}

// startProcess starts the command with these settings and no others. It is killed when the test ends.
func startProcess(t *testing.T, settings []string, args ...string) *process {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	testutil.RequireNoError(t, err)
	defer log.Close()
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "OUTFITGURU_") })
	cmd := newCommand(t, append(inherited, settings...), args...) // `dev` finds Postgres by PATH and HOME
	cmd.Stdout, cmd.Stderr = log, log
	started, err := host.Start(cmd, syscall.SIGKILL)
	testutil.RequireNoError(t, err)
	p := &process{started, t, log.Name()}
	t.Cleanup(func() {
		_ = p.SignalAndWait(syscall.SIGKILL)
		if t.Failed() {
			t.Logf("outfitguru %s:\n%s", strings.Join(args, " "), p.readOutput())
		}
	})
	return p
}

func (p *process) readOutput() string {
	text, _ := os.ReadFile(p.log)
	return string(text)
}

func (p *process) sendSignal(signal syscall.Signal) {
	testutil.RequireNoError(p.t, syscall.Kill(p.PID(), signal))
}

// expectExit waits for the process to exit, and checks its status and that its output contains expectedOutput.
func (p *process) expectExit(success bool, expectedOutput string) {
	p.t.Helper()
	testutil.WaitUntil(p.t, "the process to end", p.HasExited)
	if err := p.Wait(); (err == nil) != success || !strings.Contains(p.readOutput(), expectedOutput) {
		p.t.Fatalf("exit error = %v; expected success %t and output that contains %q", err, success, expectedOutput)
	}
}

// waitForOutput waits until the process's output contains expectedOutput.
func (p *process) waitForOutput(expectedOutput string) {
	p.t.Helper()
	testutil.WaitUntil(p.t, expectedOutput, func() bool { return strings.Contains(p.readOutput(), expectedOutput) || p.HasExited() })
	if p.HasExited() {
		p.t.Fatal("the process ended with", p.Wait())
	}
}

// buildEnvironment points a command at a stack's services. Later settings override earlier ones.
func buildEnvironment(s *apptest.Stack, overrides ...string) []string {
	return append([]string{
		"OUTFITGURU_DATABASE_URL=" + s.Config.DatabaseURL, "OUTFITGURU_KAFKA_BROKERS=" + strings.Join(s.Config.KafkaBrokers, ","),
		"OUTFITGURU_REGISTRY_URL=" + s.Config.RegistryURL, "OUTFITGURU_TOPIC_PREFIX=" + s.Config.TopicPrefix,
		"OUTFITGURU_TOPIC_PARTITIONS=2", "OUTFITGURU_TOPIC_RETENTION=1h",
	}, overrides...)
}

// server is a process that serves the API.
type server struct {
	*process
	api client.Client
}

func startServer(t *testing.T, s *apptest.Stack, role, address string, overrides ...string) server {
	t.Helper()
	p := startProcess(t, buildEnvironment(s, overrides...), "run", role, "--listen", address)
	p.waitForOutput(`"running"`)
	return server{p, client.Client{URL: "http://" + address, Key: s.API.Key}}
}

func reserveAddress(t *testing.T) string { return host.LoopbackAddress(testutil.FreePort(t)) }

// addItem sends a write to each API in turn, always with the same key, until a response has a status below 500.
func addItem(ctx context.Context, userID, key string, apis ...client.Client) (reply client.Response, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	retryBackoff := backoff.Backoff{Min: time.Millisecond, Max: 100 * time.Millisecond}
	for attempt := 0; ; attempt++ {
		reply, err = apis[attempt%len(apis)].Send(ctx, http.MethodPost, "/v1/users/"+userID+"/wardrobe/items",
			apptest.Fields{"name": key, "type": "hat"}, http.Header{"Idempotency-Key": {key}})
		if err == nil && reply.Status < http.StatusInternalServerError {
			return reply, reply.Decode(nil)
		} else if retryBackoff.Wait(ctx) != nil {
			return reply, fmt.Errorf("timed out; the last status was %d: %w", reply.Status, err)
		}
	}
}
