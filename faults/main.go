// Faults injects faults into the product under load, and checks that nothing was lost or applied twice. See docs/faults.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/outfitguru/outfitguru/faults/cluster"
)

type options struct {
	cluster.Config
	seed                           uint64
	events, faults, alone, overlap int
	only, recoverFlags             string
	timeout                        time.Duration
}

func main() {
	var o options
	flag.Uint64Var(&o.seed, "seed", 1, "chooses the faults, their targets and timing, and the clients' writes")
	flag.IntVar(&o.events, "events", 30_000, "write until at least this many events are committed")
	flag.IntVar(&o.faults, "faults", len(faultKinds), "inject this many faults, each kind in turn")
	flag.IntVar(&o.alone, "alone", 0, "inject this many of them one at a time, to time the recovery from each")
	flag.IntVar(&o.overlap, "overlap", 10, "inject the rest in rounds of up to this many at once")
	flag.StringVar(&o.only, "only", "", "inject only the kinds whose names contain this")
	flag.StringVar(&o.recoverFlags, "recover-flags", "", "pass these additional flags to each run of recover")
	flag.DurationVar(&o.timeout, "timeout", 20*time.Minute, "fail if the run takes longer than this")
	flag.StringVar(&o.Binary, "binary", "", "the outfitguru to run (default: build this module's)")
	flag.StringVar(&o.LogDirectory, "logs", "bin/fault-logs", "the directory for each process's log")
	flag.Parse()

	log.SetFlags(log.Ltime)
	if err := executeRun(o); err != nil {
		fmt.Fprintln(os.Stderr, "FAIL:", err)
		os.Exit(1)
	}
}

func executeRun(o options) error {
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected arguments %q: see -help", flag.Args())
	}
	rounds, err := buildSchedule(o)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeoutCause(ctx, o.timeout, fmt.Errorf("the run exceeded -timeout %s", o.timeout))
	defer cancel()

	log.Printf("starting Postgres, Kafka and the product, with logs in %s", o.LogDirectory)
	services, err := cluster.Start(ctx, o.Config)
	if err != nil {
		return err
	}
	defer services.Stop()
	r, err := newRun(ctx, o, services)
	if err != nil {
		return err
	}
	defer r.kafka.Close()

	// The checker runs even if the product never recovered, since it may show why.
	runErr := r.runUnderLoad(ctx, rounds)
	if ctx.Err() != nil {
		return errors.Join(runErr, context.Cause(ctx))
	}
	log.Print("checking")
	result, err := r.runChecker(ctx)
	if err != nil {
		return errors.Join(runErr, err)
	}
	r.printReport(os.Stdout, result)
	if !result.Passed() {
		return errors.Join(errors.New("a property was violated"), runErr)
	}
	return runErr
}
