// Package proxy is a loopback TCP proxy that can drop, delay or blackhole its connections.
package proxy

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// delayPollInterval bounds how long buffered data takes to observe a change of the delay.
const delayPollInterval = 20 * time.Millisecond

// Proxy forwards TCP connections to a server, and breaks them on demand.
type Proxy struct {
	listener     net.Listener
	target       atomic.Pointer[string]
	delay        atomic.Int64
	currentGroup atomic.Pointer[connectionGroup]
	goroutines   sync.WaitGroup
}

// connectionGroup is the connections accepted between two faults. A fault affects all of them.
type connectionGroup struct {
	context.Context
	cancel       context.CancelFunc
	isBlackholed atomic.Bool
}

func newConnectionGroup() *connectionGroup {
	ctx, cancel := context.WithCancel(context.Background())
	return &connectionGroup{Context: ctx, cancel: cancel}
}

// Start starts a proxy to target, a host and port.
func Start(target string) (*Proxy, error) {
	listener, err := net.Listen("tcp", host.LoopbackAddress(0))
	if err != nil {
		return nil, err
	}
	p := &Proxy{listener: listener}
	p.SetTarget(target)
	p.currentGroup.Store(newConnectionGroup())
	p.goroutines.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			group := p.currentGroup.Load()
			p.goroutines.Go(func() { p.forwardConnection(group, client.(*net.TCPConn)) })
		}
	})
	return p, nil
}

// Addr returns the host and port to connect to.
func (p *Proxy) Addr() string { return p.listener.Addr().String() }

// SetTarget sets the target of new connections.
func (p *Proxy) SetTarget(target string) { p.target.Store(&target) }

// Close drops every connection, and releases the port. Blackholed connections must be released first.
func (p *Proxy) Close() {
	p.listener.Close()
	p.Cut()
	p.goroutines.Wait()
}

// Cut drops every connection, and resets new ones until Restore. The proxy keeps its port meanwhile.
func (p *Proxy) Cut() { p.currentGroup.Load().cancel() }

// Restore lets new connections through again. It leaves the delay as it is.
func (p *Proxy) Restore() {
	if last := p.currentGroup.Load(); last.Err() != nil {
		p.currentGroup.CompareAndSwap(last, newConnectionGroup())
	}
}

// SetDelay sets how long each chunk of data is buffered, in both directions. It also applies to data already buffered, so
// time.Hour suspends the connections and 0 resumes them.
func (p *Proxy) SetDelay(d time.Duration) { p.delay.Store(int64(d)) }

// Blackhole makes the open connections stop forwarding in the middle of their next message, without notifying either end, as
// when a firewall drops their state. New connections work. release closes the blackholed ones.
func (p *Proxy) Blackhole() (release func()) {
	last := p.currentGroup.Swap(newConnectionGroup())
	last.isBlackholed.Store(true)
	return last.cancel
}

func (p *Proxy) forwardConnection(group *connectionGroup, client *net.TCPConn) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(group, "tcp", *p.target.Load())
	if err != nil {
		_ = client.SetLinger(0) // Closing now resets the connection, as a dead server's host would.
		return
	}
	defer server.Close()
	connection, disconnect := context.WithCancel(group)
	defer disconnect()
	copyStream := func(from, to net.Conn) {
		chunk := make([]byte, 64<<10)
		for {
			n, err := from.Read(chunk)
			if group.isBlackholed.Load() {
				_, _ = to.Write(chunk[:n/2])
				return
			}
			if err == nil {
				err = p.writeAfterDelay(connection, chunk[:n], to)
			}
			if err != nil {
				disconnect()
				return
			}
		}
	}
	p.goroutines.Go(func() { copyStream(client, server) })
	p.goroutines.Go(func() { copyStream(server, client) })
	<-connection.Done()
}

// writeAfterDelay writes chunk once the delay has elapsed, unless the connection closes first.
func (p *Proxy) writeAfterDelay(connection context.Context, chunk []byte, to net.Conn) error {
	for receivedAt := time.Now(); connection.Err() == nil; {
		remaining := time.Duration(p.delay.Load()) - time.Since(receivedAt)
		if remaining <= 0 {
			_, err := to.Write(chunk)
			return err
		}
		_ = backoff.Sleep(connection, min(remaining, delayPollInterval))
	}
	return connection.Err()
}
