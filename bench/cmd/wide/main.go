// Command wide times every route and command at a typical data size and at ten times that, to find costs that grow faster than their input.
// It prints Markdown tables.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/outfitguru/outfitguru/bench/harness"
)

func main() {
	only := flag.String("only", "routes,scale,repairs,running,soak", "the measurements to take")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := harness.Run(ctx, func(r *harness.Harness) error {
		for _, step := range []struct {
			name string
			run  func(context.Context, *harness.Harness) error
		}{{"routes", measureRoutes}, {"scale", measureScale}, {"repairs", measureRepairs}, {"running", measureRunningSystem}, {"soak", runSoakTest}} {
			if strings.Contains(*only, step.name) {
				if err := step.run(ctx, r); err != nil {
					return fmt.Errorf("%s: %w", step.name, err)
				}
			}
		}
		return nil
	})
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// table collects rows whose cells arrive a column at a time.
type table struct {
	names []string
	cells map[string][]string
}

func (t *table) addCell(name, format string, args ...any) {
	if t.cells == nil {
		t.cells = map[string][]string{}
	}
	if t.cells[name] == nil {
		t.names = append(t.names, name)
	}
	t.cells[name] = append(t.cells[name], fmt.Sprintf(format, args...))
}

func (t *table) printMarkdown(headings ...string) {
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(headings, " | "), strings.Repeat("---|", len(headings)))
	for _, name := range t.names {
		fmt.Printf("| %s | %s |\n", name, strings.Join(t.cells[name], " | "))
	}
}

// withEnvironment runs a measurement in an empty environment.
func withEnvironment(ctx context.Context, r *harness.Harness, measure func(*harness.Environment) error) error {
	env, err := r.NewEnvironment(ctx)
	if err != nil {
		return err
	}
	defer env.Drop()
	return measure(env)
}

// withRoles runs a measurement while one OutfitGuru process runs the given roles.
func withRoles(ctx context.Context, env *harness.Environment, roles []string, measure func(*harness.Process) error) error {
	process, err := env.Start(ctx, harness.Ours, roles...)
	if err != nil {
		return err
	}
	defer process.Stop()
	return measure(process)
}

// timeCommand runs an outfitguru command, and returns its duration and peak memory as a table cell.
func timeCommand(env *harness.Environment, command string) (string, error) {
	cmd := env.NewCommand("outfitguru", append(strings.Fields(command), "--yes")...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	started := time.Now()
	peak, err := harness.RunMeasuringMemory(cmd)
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", command, err, &stderr)
	}
	return formatCost(started, peak), nil
}

func formatCost(started time.Time, peakMegabytes float64) string {
	return fmt.Sprintf("%s, %.0f MB", formatDuration(time.Since(started)), peakMegabytes)
}

func formatDuration(elapsed time.Duration) string {
	if elapsed < time.Second {
		return fmt.Sprintf("%.0f ms", math.Ceil(elapsed.Seconds()*1000))
	}
	return fmt.Sprintf("%.1f s", elapsed.Seconds())
}
