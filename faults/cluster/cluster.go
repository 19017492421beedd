// Package cluster runs the product as it is deployed, on loopback, and provides the means to inject faults. Its processes and
// its directory are removed when the current process exits, even by SIGKILL.
package cluster

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/faults/check"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/dev/postgres"
	"github.com/outfitguru/outfitguru/internal/dev/proxy"
)

const (
	// Partitions is the partition count of each event topic.
	Partitions = 6
	// InstancesPerRole is how many processes run each role.
	InstancesPerRole = 2

	modulePath = "github.com/outfitguru/outfitguru"
)

// Config configures a cluster.
type Config struct {
	// Binary is the path of the outfitguru executable. If it is empty, the one in this module is built.
	Binary string
	// LogDirectory is the directory for each process's log.
	LogDirectory string
}

// Cluster is Postgres, Kafka, the registry and two processes for each role.
type Cluster struct {
	// DB connects to the current primary, through a proxy that no fault affects.
	DB            *pgxpool.Pool
	Kafka         *kafka.Cluster
	BrokerProxies []*proxy.Proxy
	RegistryProxy *proxy.Proxy
	Roles         map[string][]*Process
	// APIs are the base URLs, and Key is their API key.
	APIs []string
	Key  string

	config   Config
	dir      string
	password string
	primary  *postgres.Server
	// primaryProxy carries the connections of DB and of commands.
	primaryProxy *proxy.Proxy
	serverCount  int
	seeds        []string
	cleanups     []func()
}

// Start sets everything up, and starts every process.
func Start(ctx context.Context, config Config) (*Cluster, error) {
	c := &Cluster{config: config, Roles: map[string][]*Process{}, password: rand.Text()}
	for _, step := range []func(context.Context) error{c.buildBinaries, c.startPostgres, c.startRegistry, c.startKafka, c.setUp, c.startRoles} {
		if err := step(ctx); err != nil {
			c.Stop()
			return nil, err
		}
	}
	return c, nil
}

// Stop terminates every server and process, and removes their data.
func (c *Cluster) Stop() {
	for _, stop := range slices.Backward(c.cleanups) {
		stop()
	}
}

func (c *Cluster) addCleanup(stop func()) { c.cleanups = append(c.cleanups, stop) }

// resetLog deletes an earlier run's log, and returns its path. Logs are kept after the run.
func (c *Cluster) resetLog(name string) string {
	path := filepath.Join(c.config.LogDirectory, name+".log")
	_ = os.Remove(path) // It may not exist.
	return path
}

func (c *Cluster) buildBinaries(ctx context.Context) (err error) {
	c.config.LogDirectory, err = filepath.Abs(c.config.LogDirectory)
	if err != nil {
		return err
	}
	dir, remove, err := host.TempDir("outfitguru-faults-")
	if err != nil {
		return err
	}
	c.dir = dir
	c.addCleanup(remove)
	args := []string{"build", "-o", dir, modulePath + "/faults/" + check.Counter}
	if c.config.Binary == "" {
		c.config.Binary, args = filepath.Join(dir, "outfitguru"), append(args, modulePath+"/cmd/outfitguru")
	}
	_, err = captureOutput(ctx, exec.Command("go", args...))
	return cmp.Or(err, os.MkdirAll(c.config.LogDirectory, 0o700))
}

func (c *Cluster) setUp(ctx context.Context) error {
	if _, err := c.RunCLI(ctx, "setup", "--topic-partitions", strconv.Itoa(Partitions)); err != nil {
		return err
	}
	if _, err := c.runProgram(ctx, filepath.Join(c.dir, check.Counter), "setup"); err != nil {
		return err
	}
	key, err := c.RunCLI(ctx, "keys", "create")
	c.Key = strings.TrimSpace(string(key))
	return err
}

func (c *Cluster) startRoles(context.Context) error {
	for _, role := range append(app.Roles(), check.Counter) {
		for n := range InstancesPerRole {
			connectionProxy, err := c.startProxy(c.primary.Addr())
			if err != nil {
				return err
			}
			port, err := host.FreePort()
			if err != nil {
				return err
			}
			p := &Process{Name: fmt.Sprint(role, "-", n), PostgresProxy: connectionProxy}
			p.logPath = c.resetLog(p.Name)
			p.env, p.command = c.buildEnv(connectionProxy.Addr(), p.Name), []string{c.config.Binary, "run", role, "--listen", host.LoopbackAddress(port)}
			switch role {
			case app.RoleAPI:
				c.APIs = append(c.APIs, "http://"+host.LoopbackAddress(port))
			case check.Counter:
				p.command = []string{filepath.Join(c.dir, check.Counter)}
			}
			if err := p.Start(); err != nil {
				return err
			}
			c.addCleanup(p.Kill)
			c.Roles[role] = append(c.Roles[role], p)
		}
	}
	return nil
}

// buildEnv inherits nothing, so that the caller's environment cannot point a process at a real service.
func (c *Cluster) buildEnv(postgresAddress, application string) []string {
	return []string{
		"OUTFITGURU_DATABASE_URL=" + c.databaseURL(postgresAddress, application),
		"OUTFITGURU_KAFKA_BROKERS=" + strings.Join(c.seeds, ","),
		"OUTFITGURU_REGISTRY_URL=" + c.RegistryURL(),
	}
}

// CheckProcessesRunning returns an error if a process has exited. Call it only while no fault is active.
func (c *Cluster) CheckProcessesRunning() (err error) {
	for _, instances := range c.Roles {
		for _, p := range instances {
			err = errors.Join(err, p.checkRunning())
		}
	}
	return err
}

// RunCLI runs the product's command line, and returns its standard output.
func (c *Cluster) RunCLI(ctx context.Context, args ...string) ([]byte, error) {
	return c.runProgram(ctx, c.config.Binary, args...)
}

func (c *Cluster) runProgram(ctx context.Context, program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Env = c.buildEnv(c.primaryProxy.Addr(), "command")
	return captureOutput(ctx, cmd)
}

func captureOutput(ctx context.Context, cmd *exec.Cmd) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	process, err := host.Start(cmd, syscall.SIGKILL)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = process.SignalAndWait(syscall.SIGKILL) })()
	if err := process.Wait(); err != nil {
		return stdout.Bytes(), fmt.Errorf("%s: %w: %s", strings.Join(cmd.Args[1:], " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout.Bytes(), nil
}
