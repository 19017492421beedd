package testutil

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/dev/proxy"
)

// Proxy forwards loopback TCP connections to a server, and breaks them on demand.
//
// A Kafka client uses its seed address only to discover the brokers' addresses, so it needs [DialThroughProxy].
type Proxy = proxy.Proxy

// NewProxy starts a proxy to target, a host and port. It stops when the test ends.
func NewProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	started, err := proxy.Start(target)
	RequireNoError(t, err)
	t.Cleanup(started.Close)
	return started
}
