// Command isolation measures one caller's latency while another caller sends the most expensive input that the API accepts.
// It prints a Markdown table, and fails if a p99 is more than three times its baseline or the victim gets an error.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/auth"
)

const maxRatio = 3

// benchmark is an environment with its relay and processors running. Each measurement starts an API process of its own.
type benchmark struct {
	environment *harness.Environment
	workers     *harness.Process
	duration    time.Duration
	scale       float64
	victim      victim
	heavy       heavyCaller
}

func main() {
	if slices.Equal(os.Args[1:], []string{childArgument}) {
		if err := runChild(); err != nil {
			log.Fatal(err)
		}
		return
	}
	var b benchmark
	flag.DurationVar(&b.duration, "duration", 20*time.Second, "the length of each scenario, and twice that of the idle measurement before it")
	flag.Float64Var(&b.scale, "scale", 1, "multiplies the heavy caller's data and concurrency, from 0 to 1")
	only := flag.String("only", "", "run only the scenarios whose names contain this text")
	flag.Parse()
	if b.scale <= 0 || b.scale > 1 || b.duration < 2*time.Second {
		log.Fatalf("-scale (%v) must be above 0 and at most 1, and -duration (%s) at least 2s", b.scale, b.duration)
	}
	selected := slices.DeleteFunc(scenarios, func(s scenario) bool { return !strings.Contains(s.name, *only) })
	if len(selected) == 0 {
		log.Fatalf("-only (%q) matches no scenario", *only)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := harness.Run(ctx, func(r *harness.Harness) (err error) {
		if b.environment, err = r.NewEnvironment(ctx); err != nil {
			return err
		}
		defer b.environment.Drop()
		if b.workers, err = b.environment.Start(ctx, harness.Ours, append(app.ProcessorNames(), app.RoleRelay)...); err != nil {
			return err
		}
		defer b.workers.Stop()
		if err := b.seedData(ctx); err != nil {
			return fmt.Errorf("seed the data: %w", err)
		}
		return b.printResults(ctx, selected)
	})
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func (b *benchmark) seedData(ctx context.Context) error {
	api, err := b.environment.Start(ctx, harness.Ours, app.RoleAPI)
	if err != nil {
		return err
	}
	defer api.Stop()
	b.heavy.API, b.heavy.Scale, b.victim.api = api.API(), b.scale, api.API()
	if _, b.victim.api.Key, err = b.environment.Keys.Create(ctx, "victim", []auth.Scope{auth.Read, auth.Write}, victimPrefix); err != nil {
		return err
	}
	return errors.Join(b.victim.seedData(ctx), b.heavy.seedData(ctx), b.preallocateWAL(ctx))
}

// printResults takes the median of the p99s before each scenario as the baseline, since the machine's speed drifts.
func (b *benchmark) printResults(ctx context.Context, selected []scenario) error {
	var measurements []measurement
	var idleReads, idleWrites []float64
	for _, s := range selected {
		idle, m, err := b.measureScenario(ctx, s)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		measurements = append(measurements, m)
		idleReads, idleWrites = append(idleReads, idle.reads.Millis(0.99)), append(idleWrites, idle.writes.Millis(0.99))
	}
	slices.Sort(idleReads)
	slices.Sort(idleWrites)
	median := (len(selected) - 1) / 2
	readBaseline, writeBaseline := idleReads[median], idleWrites[median]

	fmt.Printf("Idle p99s in ms: reads %.1f, writes %.1f\n\n", idleReads, idleWrites)
	fmt.Println("| The other caller | Read p99 | Ratio | Write p99 | Ratio | Victim's errors | API peak RSS | The other caller's responses |")
	fmt.Println("|---|---|---|---|---|---|---|---|")
	fmt.Printf("| Idle | %.1f ms | | %.1f ms | | | | |\n", readBaseline, writeBaseline)
	var failures []error
	for index, m := range measurements {
		name, readP99, writeP99 := selected[index].name, m.reads.Millis(0.99), m.writes.Millis(0.99)
		readRatio, writeRatio := readP99/readBaseline, writeP99/writeBaseline
		fmt.Printf("| %s | %.1f ms | %.1f | %.1f ms | %.1f | %s | %s | %s |\n",
			name, readP99, readRatio, writeP99, writeRatio, m.victimErrors, m.peakMemory, m.heavyResponses)
		if max(readRatio, writeRatio) > maxRatio || len(m.victimErrors.counts) > 0 {
			failures = append(failures, fmt.Errorf("%s: the victim's p99 is over %d times its baseline, or it got errors", name, maxRatio))
		}
	}
	return errors.Join(failures...)
}

// preallocateWAL gives Postgres the recycled segments of a server that has run for a while.
// A new server blocks every commit while it fills each new segment with zeros.
func (b *benchmark) preallocateWAL(ctx context.Context) error {
	const segmentCount = 64
	statements := append([]string{`alter system set min_wal_size = '2GB'`, `select pg_reload_conf()`},
		slices.Repeat([]string{`select pg_logical_emit_message(false, '', ''), pg_switch_wal()`}, segmentCount)...)
	for _, sql := range statements {
		if _, err := b.environment.Pool.Exec(ctx, sql); err != nil {
			return err
		}
	}
	return nil
}

func (b *benchmark) measureScenario(ctx context.Context, s scenario) (idle, m measurement, err error) {
	if err := errors.Join(b.workers.Drain(ctx), b.environment.VacuumAndCheckpoint(ctx)); err != nil {
		return idle, m, err
	}
	api, err := b.startCappedAPI(ctx)
	if err != nil {
		return idle, m, err
	}
	defer api.Stop()
	b.victim.api.URL, b.heavy.API.URL = api.API().URL, api.API().URL
	b.victim.sendRequests(ctx, time.Second) // opens connections and prepares statements
	idle = b.victim.sendRequests(ctx, b.duration/2)

	if s.pausedProcessor != "" {
		if err := b.heavy.runAction(ctx, "/processors/"+s.pausedProcessor+"/pause", fields{}); err != nil {
			return idle, m, err
		}
		defer func() { err = errors.Join(err, b.resumeProcessor(s.pausedProcessor)) }()
		if err := b.heavy.logWear(ctx); err != nil {
			return idle, m, err
		}
	}
	stopHeavyCaller, err := startChild(childInput{b.heavy, s.name})
	if err != nil {
		return idle, m, err
	}
	m = b.victim.sendRequests(ctx, b.duration)
	m.heavyResponses, err = stopHeavyCaller()
	if err != nil {
		return idle, m, err
	}
	m.peakMemory = "exited"
	if peak, err := harness.PeakMegabytes(api.PID()); err == nil {
		m.peakMemory = fmt.Sprintf("%.0f MiB", peak)
	}
	return idle, m, ctx.Err()
}

// resumeProcessor uses the command, which works even if the API has exited.
func (b *benchmark) resumeProcessor(name string) error {
	return b.environment.NewCommand("outfitguru", "resume", name, "--yes").Run()
}

// startCappedAPI applies the memory cap of docs/limits.md.
func (b *benchmark) startCappedAPI(ctx context.Context) (*harness.Process, error) {
	if err := os.Setenv("GOMEMLIMIT", "800MiB"); err != nil { // inherited by the processes that start from now on
		return nil, err
	}
	api, err := b.environment.Start(ctx, harness.Ours, app.RoleAPI)
	if err != nil {
		return nil, err
	}
	output, err := exec.CommandContext(ctx, "prlimit", "--data=1073741824", "--pid", strconv.Itoa(api.PID())).CombinedOutput()
	if err != nil {
		api.Stop()
		return nil, fmt.Errorf("prlimit: %w: %s", err, output)
	}
	return api, nil
}
