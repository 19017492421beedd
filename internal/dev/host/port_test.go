package host_test

import (
	"errors"
	"net"
	"os/exec"
	"sync"
	"syscall"
	"testing"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

func TestFreePort_IsUsableWhileChildrenStart(t *testing.T) {
	var children sync.WaitGroup
	t.Cleanup(children.Wait)
	for range 4 {
		children.Go(func() {
			for t.Context().Err() == nil {
				_ = exec.Command("true").Run()
			}
		})
	}
	for range 500 {
		port, err := host.FreePort()
		if err != nil {
			t.Fatal(err)
		}
		listener, err := net.Listen("tcp", host.LoopbackAddress(port))
		if err != nil {
			t.Fatal(err)
		}
		if err := host.CheckPort(port); !errors.Is(err, syscall.EADDRINUSE) {
			t.Errorf("CheckPort(%d) with a listener = %v, expected EADDRINUSE", port, err)
		}
		listener.Close()
	}
}
