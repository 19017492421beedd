package harness

import (
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"github.com/outfitguru/outfitguru/bench/baseline"
	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// Stack is a program that can run the roles.
type Stack struct {
	Name    string
	command []string
	// outboxIDQuery selects an increasing number for each outbox row.
	outboxIDQuery string
}

const watermillIDQuery = `select "offset" from ` + baseline.OutboxTable

// The stacks.
var (
	Ours      = Stack{"ours", []string{"outfitguru", "run"}, "select id from outbox.events"}
	Baseline  = Stack{"usual", []string{"usual"}, watermillIDQuery}
	Pipelined = Stack{"pipelined", []string{"usual", "--pipelined"}, watermillIDQuery}
)

// Process runs some roles of a stack in an Environment.
type Process struct {
	*host.Process
	Address string
	// SecondMember, if set, shares the process's groups.
	SecondMember *Process

	env   *Environment
	stack Stack
	// drainedRowCount is the number of outbox rows at the end of the last Drain, and lastRowID their highest id. Counting from
	// there keeps Drain's cost constant.
	drainedRowCount, lastRowID int
}

// NewCommand returns a command for a program that the Harness built, with the environment's settings.
func (s *Environment) NewCommand(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.harness.Dir, program), args...)
	cmd.Stderr = os.Stderr
	cmd.Env = append(os.Environ(),
		"OUTFITGURU_DATABASE_URL="+s.Config.DatabaseURL, "OUTFITGURU_KAFKA_BROKERS="+strings.Join(s.harness.Brokers, ","),
		"OUTFITGURU_REGISTRY_URL="+s.Config.RegistryURL, "OUTFITGURU_TOPIC_PREFIX="+s.Config.TopicPrefix,
		"OUTFITGURU_API_KEY="+s.Key, "OUTFITGURU_LOG_LEVEL=warn")
	return cmd
}

// Start runs roles, and returns once the process responds on /healthz.
func (s *Environment) Start(ctx context.Context, stack Stack, roles ...string) (*Process, error) {
	port, err := host.FreePort()
	if err != nil {
		return nil, err
	}
	p := &Process{Address: host.LoopbackAddress(port), env: s, stack: stack}
	cmd := s.NewCommand(stack.command[0], stack.command[1:]...)
	cmd.Args = append(append(cmd.Args, "--listen", p.Address), roles...)
	p.Process, err = host.Start(cmd, syscall.SIGKILL)
	if err != nil {
		return nil, err
	}
	return p, WaitUntil(ctx, func() (bool, error) {
		if _, err := p.fetchBody("/healthz"); err == nil || p.HasExited() {
			return true, err
		}
		return false, nil
	})
}

// Stop sends SIGTERM and waits for the process to exit.
func (p *Process) Stop() { _ = p.SignalAndWait(syscall.SIGTERM) }

// NewDriver returns a load driver for the process's API, with the given number of concurrent clients.
func (p *Process) NewDriver(clients int) workload.Driver {
	return workload.Driver{Address: p.Address, APIKey: p.env.Key, Clients: clients}
}

// API returns a client of the process's API, for single calls.
func (p *Process) API() client.Client {
	return client.Client{URL: "http://" + p.Address, Key: p.env.Key}
}

func (p *Process) fetchBody(path string) ([]byte, error) {
	response, err := http.Get("http://" + p.Address + path)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

var consumedMetric = regexp.MustCompile(`(?m)^outfitguru_processor_events_total\{.*\} (\S+)$`)

// CountConsumed counts the records that the process's processors have committed.
func (p *Process) CountConsumed() (total int, err error) {
	metrics, err := p.fetchBody("/metrics")
	for _, match := range consumedMetric.FindAllSubmatch(metrics, -1) {
		count, _ := strconv.ParseFloat(string(match[1]), 64)
		total += int(count)
	}
	if p.SecondMember == nil || err != nil {
		return total, err
	}
	more, err := p.SecondMember.CountConsumed()
	return total + more, err
}

// Drain waits until a process that runs every role has published and processed everything.
func (p *Process) Drain(ctx context.Context) error {
	var subscriptions []string
	for _, runner := range p.env.Runners {
		subscriptions = append(subscriptions, runner.Topics()...)
	}
	return WaitUntil(ctx, func() (bool, error) {
		consumed, err := p.CountConsumed()
		published, expected := map[string]int{}, 0
		publishedCount := 0
		for _, topic := range p.env.Ops.EventTopics() {
			if err == nil {
				published[topic], err = p.env.CountPublished(ctx, topic)
				publishedCount += published[topic]
			}
		}
		for _, topic := range subscriptions {
			expected += published[topic]
		}
		if err != nil || consumed < expected {
			return false, err
		}
		var newRowCount, last int
		err = p.env.Pool.QueryRow(ctx, `select count(*), coalesce(max(n), $1) from (`+p.stack.outboxIDQuery+`) r (n) where n > $1`, p.lastRowID).Scan(&newRowCount, &last)
		if err != nil || publishedCount < p.drainedRowCount+newRowCount {
			return false, err
		}
		p.drainedRowCount, p.lastRowID = p.drainedRowCount+newRowCount, last
		return true, nil
	})
}
