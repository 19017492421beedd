package proxy_test

import (
	"io"
	"net"
	"testing"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestBlackhole_TruncatesMessageAndAllowsNewConnections(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", host.LoopbackAddress(0))
	testutil.RequireNoError(t, err)
	defer listener.Close()
	proxy := testutil.NewProxy(t, "")
	proxy.SetTarget(listener.Addr().String())
	connect := func() (client, server net.Conn) {
		client, err := net.Dial("tcp", proxy.Addr())
		testutil.RequireNoError(t, err)
		server, err = listener.Accept()
		testutil.RequireNoError(t, err)
		t.Cleanup(func() { client.Close(); server.Close() })
		return client, server
	}
	send := func(client, server net.Conn, expected string) {
		_, err := io.WriteString(client, "abcd")
		testutil.RequireNoError(t, err)
		if actual, err := io.ReadAll(io.LimitReader(server, int64(len(expected)))); string(actual) != expected {
			t.Errorf("got %q and %v, expected %q", actual, err, expected)
		}
	}

	oldClient, oldServer := connect()
	release := proxy.Blackhole()
	send(oldClient, oldServer, "ab")
	client, server := connect()
	release()
	if rest, _ := io.ReadAll(oldServer); len(rest) > 0 {
		t.Errorf("received %q after the truncated message", rest)
	}
	send(client, server, "abcd")
}
