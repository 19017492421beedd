// Package testutil gives each test real servers on loopback: a database, a broker, a registry, and a proxy for injecting
// faults. A package that uses [CreateDatabase] or [StartRegistry] declares
//
//	func TestMain(m *testing.M) { testutil.Main(m) }
package testutil

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// waitTimeout is long because it costs nothing when a test passes, and test machines are often overloaded.
const waitTimeout = 90 * time.Second

// Main runs the tests, stops the servers that they shared and exits.
func Main(m *testing.M) {
	code := m.Run()
	if err := errors.Join(fastPostgres.stop(), durablePostgres.stop()); err != nil {
		fmt.Fprintln(os.Stderr, "testutil:", err)
		code = 1
	}
	os.Exit(code)
}

// GetKafkaCluster returns the real cluster that OUTFITGURU_TEST_KAFKA names, or else a fresh embedded broker.
// Tests share a real cluster, so each begins its topics and groups with prefix, which has no trailing separator.
func GetKafkaCluster(t testing.TB) (brokers []string, prefix string) {
	t.Helper()
	if addresses := os.Getenv("OUTFITGURU_TEST_KAFKA"); addresses != "" {
		return strings.Split(addresses, ","), generateUniqueName()
	}
	return []string{StartBroker(t, broker.Config{}).Addr()}, generateUniqueName()
}

// WaitUntil polls condition until it is true, and fails the test after 90 seconds. description appears in the failure.
func WaitUntil(t testing.TB, description string, condition func() bool) {
	t.Helper()
	deadline := time.Now().Add(waitTimeout)
	for interval := time.Millisecond; !condition(); interval = min(2*interval, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out after %s waiting for: %s", waitTimeout, description)
		}
		time.Sleep(interval)
	}
}

// FreePort returns a loopback port on which nothing listens.
func FreePort(t testing.TB) int {
	t.Helper()
	port, err := host.FreePort()
	if err != nil {
		t.Fatal(err)
	}
	return port
}

// generateUniqueName returns a valid database, topic or group name.
func generateUniqueName() string {
	return "test" + strings.ToLower(rand.Text()[:12])
}
