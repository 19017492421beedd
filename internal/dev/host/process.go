package host

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// Process is a child in its own process group, so Ctrl-C reaches only the parent, which controls the shutdown order.
type Process struct {
	cmd  *exec.Cmd
	done chan struct{}
	err  error
}

// Start runs cmd. If the current process exits first, even by SIGKILL, cmd's process group receives orphanSignal.
func Start(cmd *exec.Cmd, orphanSignal syscall.Signal) (*Process, error) {
	// The watchdog leads the group, so the group's id cannot be reused before the signal is sent.
	guard, err := startWatchdog(`kill -"$0" 0`, strconv.Itoa(int(orphanSignal)))
	if err != nil {
		return nil, err
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid, cmd.SysProcAttr.Pgid = true, guard.cmd.Process.Pid
	if err := cmd.Start(); err != nil {
		guard.trigger()
		return nil, err
	}
	process := &Process{cmd: cmd, done: make(chan struct{})}
	go func() {
		process.err = cmd.Wait()
		guard.trigger()
		close(process.done)
	}()
	return process, nil
}

// PID returns the process id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Done is closed when the process has exited.
func (p *Process) Done() <-chan struct{} { return p.done }

// HasExited reports whether the process has exited.
func (p *Process) HasExited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait waits for the process to exit, and returns the result of exec.Cmd.Wait.
func (p *Process) Wait() error {
	<-p.done
	return p.err
}

// SignalAndWait sends signal and waits for the process to exit. It does nothing if the process has already exited.
func (p *Process) SignalAndWait(signal syscall.Signal) error {
	if err := p.cmd.Process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	<-p.done
	return nil
}

// TempDir creates a temporary directory that is deleted when remove is called or the current process exits.
func TempDir(pattern string) (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("", pattern)
	if err != nil {
		return "", nil, err
	}
	// Retry, because a server that is also exiting may still be writing there.
	guard, err := startWatchdog(`for _ in 1 2 3 4 5; do rm -rf "$0" && break; sleep 1; done`, dir)
	if err != nil {
		return "", nil, errors.Join(err, os.Remove(dir))
	}
	return dir, guard.trigger, nil
}

// LogTail returns the end of a server's log, to explain why it did not start.
func LogTail(path string) string {
	const maxLineCount = 12
	text, err := os.ReadFile(path)
	if err != nil {
		return err.Error()
	}
	logLines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return strings.Join(logLines[max(0, len(logLines)-maxLineCount):], "\n")
}

// A watchdog is a shell that runs a script when its stdin pipe closes. The kernel closes the pipe on any exit of the parent.
type watchdog struct {
	cmd  *exec.Cmd
	pipe io.Closer
}

func startWatchdog(script, argument string) (*watchdog, error) {
	cmd := exec.Command("/bin/sh", "-c", `trap '' HUP INT QUIT TERM; read -r _; `+script, argument)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &watchdog{cmd: cmd, pipe: pipe}, cmd.Start()
}

// trigger runs the script now, and waits for it.
func (w *watchdog) trigger() {
	w.pipe.Close()
	_ = w.cmd.Wait() // The script may signal its own process group.
}
