// Package harness runs what a benchmark needs: Postgres with fsync on, Apache Kafka, a registry, and the stacks' own processes.
package harness

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
	"github.com/outfitguru/outfitguru/internal/dev/registry"
)

// Partitions is the partition count of each topic.
const Partitions = 6

// Harness is the services that every stack shares.
type Harness struct {
	Dir     string
	Brokers []string
	Kafka   *kgo.Client

	postgres    *postgres.Server
	admin       *pgxpool.Pool
	registryURL string
	nameCount   int
	cleanups    []func()
}

// Run builds both stacks, starts the services, calls work and cleans up.
func Run(ctx context.Context, work func(*Harness) error) error {
	h := &Harness{}
	defer func() {
		for _, stop := range slices.Backward(h.cleanups) {
			stop()
		}
	}()
	if err := h.startServices(ctx); err != nil {
		return err
	}
	return work(h)
}

func (h *Harness) startServices(ctx context.Context) (err error) {
	var remove func()
	h.Dir, remove, err = host.TempDir("outfitguru-bench-")
	if err != nil {
		return err
	}
	h.cleanups = append(h.cleanups, remove)
	if err := errors.Join(h.buildBinary(ctx, "..", "outfitguru"), h.buildBinary(ctx, ".", "usual")); err != nil {
		return err
	}

	memory, err := readMegabytes("/proc/meminfo", "MemTotal:")
	if err != nil {
		return err
	}
	h.postgres, err = postgres.Start(ctx, postgres.Config{
		Dir: filepath.Join(h.Dir, "postgres"), Password: rand.Text(), Progress: os.Stderr,
		Settings: map[string]string{"shared_buffers": fmt.Sprintf("%.0fMB", memory/4), "max_wal_size": "16GB"}, // as docs/deployment.md advises
	})
	if err != nil {
		return err
	}
	h.cleanups = append(h.cleanups, func() { _ = h.postgres.Crash() })
	h.admin, err = pgxpool.New(ctx, h.postgres.URL("postgres"))
	if err != nil {
		return err
	}
	h.cleanups = append(h.cleanups, h.admin.Close)

	handler, err := registry.New(ctx, h.admin)
	if err != nil {
		return err
	}
	server := httptest.NewServer(handler)
	h.registryURL, h.cleanups = server.URL, append(h.cleanups, server.Close)

	cluster, err := kafka.Start(ctx, kafka.Config{Dir: filepath.Join(h.Dir, "kafka"), Progress: os.Stderr, FullJIT: true, HeapMB: 1024})
	if err != nil {
		return err
	}
	h.Brokers, h.cleanups = cluster.Addrs(), append(h.cleanups, func() { cluster.Kill(0) })
	h.Kafka, err = kgo.NewClient(kgo.SeedBrokers(h.Brokers...), kgo.MaxBufferedRecords(100_000))
	if err != nil {
		return err
	}
	h.cleanups = append(h.cleanups, h.Kafka.Close)
	return nil
}

// buildBinary compiles a command in its own module, so that the peers' libraries do not affect OutfitGuru's dependencies.
func (h *Harness) buildBinary(ctx context.Context, module, command string) error {
	build := exec.CommandContext(ctx, "go", "build", "-o", filepath.Join(h.Dir, command), "./cmd/"+command)
	build.Dir = module
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build %s: %w\n%s", command, err, output)
	}
	return nil
}

// Checkpoint flushes the dirty pages of earlier work, so that the next measurement does not pay for them.
func (h *Harness) Checkpoint(ctx context.Context) error {
	_, err := h.admin.Exec(ctx, "checkpoint")
	return err
}

var discardLogger = slog.New(slog.DiscardHandler)
