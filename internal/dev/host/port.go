package host

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"strconv"
	"syscall"
)

// LoopbackAddress returns the address of a port on 127.0.0.1.
func LoopbackAddress(port int) string {
	return net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
}

// FreePort returns a free loopback TCP port that no other call returns, in any process, until this process exits.
// It is below the ephemeral range, so no outgoing connection takes it while a server starts or restarts.
func FreePort() (port int, err error) {
	const firstPort, portCount = 12000, 20000
	for range 1000 {
		port = firstPort + rand.IntN(portCount)
		err = reservePort(port)
		if err == nil {
			return port, nil
		}
	}
	return 0, fmt.Errorf("find a free port: %w", err)
}

// reservePort binds the UDP port of the same number and leaves it open, as a lock that the kernel releases at exit.
func reservePort(port int) error {
	if err := CheckPort(port); err != nil {
		return err
	}
	_, err := bindSocket(syscall.SOCK_DGRAM, port)
	return err
}

// CheckPort returns the reason why a server could not listen on a loopback port, or nil. It binds without listening:
// a child between fork and exec shares the parent's sockets, and its copy of a listener would block the port after Close.
func CheckPort(port int) error {
	descriptor, err := bindSocket(syscall.SOCK_STREAM, port)
	if err != nil {
		return err
	}
	return syscall.Close(descriptor)
}

func bindSocket(socketType, port int) (descriptor int, err error) {
	syscall.ForkLock.RLock()
	descriptor, err = syscall.Socket(syscall.AF_INET, socketType, 0)
	if err == nil {
		syscall.CloseOnExec(descriptor)
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return 0, os.NewSyscallError("socket", err)
	}
	if socketType == syscall.SOCK_STREAM {
		// Servers set this too, so connections in TIME_WAIT do not count.
		err = syscall.SetsockoptInt(descriptor, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1)
	}
	if err == nil {
		err = syscall.Bind(descriptor, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}, Port: port})
	}
	if err != nil {
		_ = syscall.Close(descriptor)
		return 0, fmt.Errorf("bind %s: %w", LoopbackAddress(port), err)
	}
	return descriptor, nil
}
