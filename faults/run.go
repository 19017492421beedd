package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"sync"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/faults/check"
	"github.com/outfitguru/outfitguru/faults/cluster"
	"github.com/outfitguru/outfitguru/faults/load"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/backoff"
	"github.com/outfitguru/outfitguru/schemas"
)

const (
	// recoveryTimeout bounds a round, and the final wait until the product is idle. The run fails when it expires.
	recoveryTimeout = 2 * time.Minute
	// replacementTimeout applies instead to a round that replaces the primary, since a backup and `recover` grow with the data.
	replacementTimeout = 5 * time.Minute
	// eventsPerWrite is about what the mix of writes yields, with the events that processors emit.
	eventsPerWrite     = 2
	minWritesPerSecond = 100
)

// run is a cluster under load.
type run struct {
	*cluster.Cluster
	options       options
	load          *load.Load
	kafka         *kgo.Client
	injectedCount atomic.Int64
	duration      time.Duration
	// brokerRestart tracks a restarting broker. The restart may outlast its round, and is bounded by runCtx.
	brokerRestart errgroup.Group
	runCtx        context.Context
	// replacement is the server that the current round has prepared.
	replacement *cluster.Replacement
	// finishRound runs after the current round's last probe, even if the product did not recover.
	finishRound func() error
	rollbacks   []check.Rollback
	// recoverRunCount counts the runs of `recover`, and recoverKillCount those that were killed on purpose.
	recoverRunCount, recoverKillCount int

	mutex         sync.Mutex
	recoveryTimes map[recoveryKey][]time.Duration
}

type recoveryKey struct {
	*faultKind
	alone bool
}

func newRun(ctx context.Context, o options, services *cluster.Cluster) (r *run, err error) {
	r = &run{Cluster: services, options: o, runCtx: ctx, load: load.New(services.APIs, services.Key, o.seed), recoveryTimes: map[recoveryKey][]time.Duration{}}
	r.kafka, err = kgo.NewClient(append(services.KafkaOptions(), kgo.MetadataMinAge(250*time.Millisecond))...)
	return r, err
}

// runUnderLoad runs the rounds while the clients write, and then waits until the product is idle.
func (r *run) runUnderLoad(ctx context.Context, rounds []round) error {
	started := time.Now()
	defer func() { r.duration = time.Since(started) }()
	if err := runWithRecoveryTimeout(ctx, r.probePartitions); err != nil {
		return errors.Join(fmt.Errorf("before any fault: %w", err), r.CheckProcessesRunning())
	}

	requestCtx, cancelRequests := context.WithCancel(ctx)
	defer cancelRequests()
	writeCtx, stopWriting := context.WithCancel(ctx)
	var clients sync.WaitGroup
	clients.Go(func() { r.load.Run(requestCtx, writeCtx) })
	err := r.runRounds(ctx, rounds)
	stopWriting()
	defer time.AfterFunc(recoveryTimeout, cancelRequests).Stop()
	clients.Wait()
	err = errors.Join(err, r.brokerRestart.Wait())

	if failures := r.load.Errors.Load(); failures > 0 {
		err = errors.Join(err, fmt.Errorf("%d requests got 500, but an outage must return 503", failures))
	}
	return errors.Join(err, runWithRecoveryTimeout(ctx, r.waitUntilIdle), r.CheckProcessesRunning())
}

func (r *run) runRounds(ctx context.Context, rounds []round) error {
	for n := 0; ; n++ {
		var events int
		err := retryUntilSuccess(ctx, func() error {
			return r.DB.QueryRow(ctx, `select count(*) from outbox.events where not resent`).Scan(&events)
		})
		if err != nil || n >= len(rounds) && events >= r.options.events {
			return err
		}
		remaining := max(time.Second, estimateDuration(rounds[min(n, len(rounds)):]))
		r.load.WritesPerSecond.Store(int64(max(minWritesPerSecond, float64(r.options.events-events)/eventsPerWrite/remaining.Seconds())))
		if n >= len(rounds) {
			if err := backoff.Sleep(ctx, time.Second); err != nil {
				return err
			}
			continue
		}

		log.Printf("round %d of %d, after %d events, at %d writes per second", n+1, len(rounds), events, r.load.WritesPerSecond.Load())
		if err := r.runRound(ctx, rounds[n], n < r.options.alone); err != nil {
			// Draining the clients and running the checker can take minutes, so the error is also logged now.
			log.Printf("round %d failed: %v", n+1, err)
			return fmt.Errorf("round %d: %w", n+1, err)
		}
	}
}

func (r *run) runRound(ctx context.Context, faults round, waitForBroker bool) error {
	timeout := recoveryTimeout
	if faults.replacesPrimary() {
		timeout = replacementTimeout
	}
	r.finishRound = func() error { return nil }
	err := runWithTimeout(ctx, timeout, func(ctx context.Context) error { return r.injectFaults(ctx, faults) })
	if err == nil && waitForBroker {
		err = r.brokerRestart.Wait()
	}
	err = errors.Join(err, r.CheckProcessesRunning())
	if err == nil {
		// The last probe keeps the effects of reverting these faults out of the next round's recovery times.
		err = runWithRecoveryTimeout(ctx, r.probePartitions)
	}
	return errors.Join(err, r.finishRound())
}

func (r *run) injectFaults(ctx context.Context, faults round) (err error) {
	for _, f := range faults {
		if f.prepare == nil {
			continue
		}
		r.replacement, err = f.prepare(r.Cluster, ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", f, err)
		}
	}
	var running errgroup.Group
	for _, f := range faults {
		running.Go(func() error { return r.injectFault(ctx, f, len(faults) == 1) })
	}
	return running.Wait()
}

// injectFault injects and reverts a fault.
// It measures the recovery from the start of the fault if isTolerated, and otherwise from its end.
func (r *run) injectFault(ctx context.Context, f fault, alone bool) error {
	if err := backoff.Sleep(ctx, f.startDelay); err != nil {
		return err
	}
	revert, err := f.inject(ctx, r, f)
	if err != nil {
		return fmt.Errorf("%s: %w", f, err)
	}
	revertAt := time.Now().Add(f.minDuration)
	if f.isTolerated {
		err = r.measureRecovery(ctx, f, alone)
	}
	err = cmp.Or(err, backoff.Sleep(ctx, time.Until(revertAt)))
	if revert != nil {
		err = errors.Join(err, revert())
	}
	if err == nil && !f.isTolerated {
		err = r.measureRecovery(ctx, f, alone)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f, err)
	}
	return nil
}

func (r *run) measureRecovery(ctx context.Context, f fault, alone bool) error {
	started := time.Now()
	if err := r.probePartitions(ctx); err != nil {
		return fmt.Errorf("no recovery: %w", err)
	}
	elapsed := time.Since(started)
	log.Printf("  %5.1f s to recover from: %s", elapsed.Seconds(), f)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.recoveryTimes[recoveryKey{f.faultKind, alone}] = append(r.recoveryTimes[recoveryKey{f.faultKind, alone}], elapsed)
	return nil
}

func runWithRecoveryTimeout(ctx context.Context, wait func(context.Context) error) error {
	return runWithTimeout(ctx, recoveryTimeout, wait)
}

func runWithTimeout(ctx context.Context, timeout time.Duration, wait func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timed out after %s", timeout))
	defer cancel()
	return wait(ctx)
}

func listSubscriptions() map[string][]string {
	topics := map[string][]string{}
	subscribe := func(processor string, to []schemas.Topic) {
		for _, topic := range to {
			topics[processor] = append(topics[processor], topic.WithPrefix(schemas.DefaultPrefix))
		}
	}
	subscribe(check.Counter, schemas.DefaultCatalog.Topics())
	for _, processor := range app.Processors {
		subscribe(processor.Name, processor.Topics)
	}
	return topics
}

func (r *run) runChecker(ctx context.Context) (check.Result, error) {
	return check.Run(ctx, check.Input{
		DB: r.DB, Kafka: r.KafkaOptions(), RegistryURL: r.RegistryURL(), Subscriptions: listSubscriptions(),
		Writes: r.load.Writes(), InjectedCount: int(r.injectedCount.Load()), Rollbacks: r.rollbacks,
		Recompute: func(ctx context.Context, processor string) (int, error) {
			output, err := r.RunCLI(ctx, "rebuild", processor, "--dry-run", "--json")
			var result struct{ Users, Changed int }
			if err := cmp.Or(err, json.Unmarshal(output, &result)); err != nil {
				return 0, err
			} else if result.Users == 0 {
				return 0, fmt.Errorf("a rebuild of %s found no users", processor)
			}
			return result.Changed, nil
		},
	})
}
