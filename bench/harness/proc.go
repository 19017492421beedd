package harness

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// RunWhileSuspended suspends the processes with SIGSTOP while work runs, and returns the time at which they were resumed.
func RunWhileSuspended(pids []int, work func() error) (time.Time, error) {
	for _, pid := range pids {
		defer func() { _ = syscall.Kill(pid, syscall.SIGCONT) }()
		if err := syscall.Kill(pid, syscall.SIGSTOP); err != nil {
			return time.Time{}, err
		}
	}
	err := work()
	return time.Now(), err
}

// RunWhileResumed resumes a suspended process while work runs, and then suspends it again.
func RunWhileResumed(pid int, work func() error) error {
	if err := syscall.Kill(pid, syscall.SIGCONT); err != nil {
		return err
	}
	return errors.Join(work(), syscall.Kill(pid, syscall.SIGSTOP))
}

// PeakMegabytes is the most memory that a process has had resident. It needs Linux.
func PeakMegabytes(pid int) (float64, error) {
	return readMegabytes(fmt.Sprintf("/proc/%d/status", pid), "VmHWM:")
}

func readMegabytes(file, label string) (float64, error) {
	status, err := os.ReadFile(file)
	if err != nil {
		return 0, err
	}
	_, line, _ := strings.Cut(string(status), label)
	var kilobytes float64
	_, err = fmt.Sscan(line, &kilobytes)
	return kilobytes / 1024, err
}

// RunMeasuringMemory runs cmd, and returns its peak memory. It polls, because the kernel's rusage would include the parent's
// memory from before the exec.
func RunMeasuringMemory(cmd *exec.Cmd) (peakMegabytes float64, err error) {
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	exitResult := make(chan error)
	go func() { exitResult <- cmd.Wait() }()
	for {
		select {
		case err := <-exitResult:
			return peakMegabytes, err
		case <-time.After(5 * time.Millisecond):
			current, _ := PeakMegabytes(cmd.Process.Pid)
			peakMegabytes = max(peakMegabytes, current)
		}
	}
}

// CPUTime returns the user and system time that a process has used. It needs Linux.
func CPUTime(pid int) (time.Duration, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, err
	}
	var user, system time.Duration
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(stat))[13:15], " "), &user, &system)
	return (user + system) * 10 * time.Millisecond, err
}
