package cluster

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/proxy"
)

// terminationGracePeriod is how long Kubernetes waits, by default, between SIGTERM and SIGKILL.
const terminationGracePeriod = 30 * time.Second

// Process is one instance of a role.
type Process struct {
	// Name is also its application_name in Postgres, and names its log.
	Name string
	// PostgresProxy carries only this process's connections.
	PostgresProxy *proxy.Proxy

	command, env []string
	logPath      string
	process      *host.Process
}

// Start runs the process, or restarts it.
func (p *Process) Start() error {
	log, err := os.OpenFile(p.logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = p.env, log, log
	started, err := host.Start(cmd, syscall.SIGKILL)
	if err == nil {
		p.process = started
	}
	return err
}

// Kill terminates the process with SIGKILL.
func (p *Process) Kill() {
	if p.process != nil {
		_ = p.process.SignalAndWait(syscall.SIGKILL) // Signalling a child process cannot fail.
	}
}

// Terminate sends SIGTERM, and fails unless the process then exits cleanly and in time.
func (p *Process) Terminate() error {
	defer time.AfterFunc(terminationGracePeriod, p.Kill).Stop()
	_ = p.process.SignalAndWait(syscall.SIGTERM)
	if err := p.process.Wait(); err != nil {
		return fmt.Errorf("%s did not exit cleanly within %s of SIGTERM: %w", p.Name, terminationGracePeriod, err)
	}
	return nil
}

// Freeze sends SIGSTOP. resume sends SIGCONT.
func (p *Process) Freeze() (resume func()) {
	_ = syscall.Kill(p.process.PID(), syscall.SIGSTOP)
	return func() { _ = syscall.Kill(p.process.PID(), syscall.SIGCONT) }
}

func (p *Process) checkRunning() error {
	if p.process.HasExited() {
		return fmt.Errorf("%s exited unexpectedly:\n%s", p.Name, host.LogTail(p.logPath))
	}
	return nil
}
