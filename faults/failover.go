package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log"
	"slices"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/faults/check"
	"github.com/outfitguru/outfitguru/faults/cluster"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/backoff"
)

const (
	// replicationOutage is how long the primary runs without its standby before publishingOutage starts.
	replicationOutage = 2 * time.Second
	// publishingOutage is how long before the crash publishing is interrupted, so that some commits never reach Kafka.
	publishingOutage = 400 * time.Millisecond
	// operatorDelay separates the alert from `recover`, so that writes on the new primary conflict with rolled-back ones.
	operatorDelay      = 2 * time.Second
	statusPollInterval = 500 * time.Millisecond
	// maxKillDelayMillis bounds how long a `recover` that is to be killed runs first.
	maxKillDelayMillis = 1500
)

// replacePrimary crashes the primary while it is ahead of the round's replacement, which then takes over.
func replacePrimary(ctx context.Context, r *run, f fault) (func() error, error) {
	replyLoss := r.load.LoseReplies()
	r.replacement.CutReplication()
	err := r.crashDuringPublishing(ctx, f)
	crashedAt := time.Now()
	replyLoss.Stop()
	if err == nil {
		err = r.replacement.TakeOver(ctx)
	}
	replyLoss.RetryEarly()
	if err != nil || !f.rollsBack {
		replyLoss.RetryLate()
		return r.replacement.DeleteOldPrimary, err
	}

	// The simulated operator runs until the round ends, since another fault can delay a rolled-back event past the first `recover`.
	operatorCtx, stopOperator := context.WithCancel(r.runCtx)
	recoveredAt := make(chan time.Time, 1)
	go func() { recoveredAt <- r.recoverOnAlert(operatorCtx, f, replyLoss.RetryLate) }()
	r.finishRound = func() (err error) {
		stopOperator()
		rollback := check.Rollback{CrashedAt: crashedAt, RecoveredAt: <-recoveredAt}
		rollback.Commits, err = r.replacement.ReadRolledBackCommits(r.runCtx)
		r.rollbacks = append(r.rollbacks, rollback)
		return errors.Join(err, r.replacement.DeleteOldPrimary())
	}
	return combineReverts(replyLoss.RetryLate) // There is no `recover` if no rolled-back event reached Kafka.
}

// crashDuringPublishing cuts off either the relays, which leaves whole transactions unpublished, or one broker,
// which leaves parts of them.
func (r *run) crashDuringPublishing(ctx context.Context, f fault) error {
	if err := backoff.Sleep(ctx, replicationOutage); err != nil {
		return err
	}
	if f.randomValue%2 == 0 {
		defer cutConnections(r.BrokerProxies[f.randomValue%cluster.Brokers])()
	} else {
		for _, relay := range r.Roles[app.RoleRelay] {
			defer cutConnections(relay.PostgresProxy)()
		}
	}
	return cmp.Or(backoff.Sleep(ctx, publishingOutage), r.CrashPostgres())
}

// recoverOnAlert follows the runbook until ctx ends: it runs `recover` whenever `status` reports a divergence, and never
// otherwise. It returns when the last run ended, or the zero time if there was none.
func (r *run) recoverOnAlert(ctx context.Context, f fault, onRecovered func()) (recoveredAt time.Time) {
	for killNext := f.randomValue/2%2 == 0; backoff.Sleep(ctx, statusPollInterval) == nil; {
		if !r.isDivergenceReported(ctx) || backoff.Sleep(ctx, operatorDelay) != nil {
			continue
		}
		timeout := replacementTimeout
		if killNext {
			timeout, killNext = time.Duration(f.randomValue%maxKillDelayMillis)*time.Millisecond, false
		}
		err := r.runRecover(ctx, timeout)
		recoveredAt = time.Now()
		if err == nil {
			onRecovered()
		}
	}
	return recoveredAt
}

// isDivergenceReported reports whether `status` has the alert ProcessorDiverged.
func (r *run) isDivergenceReported(ctx context.Context) bool {
	type problem struct{ Alert string }
	var status struct{ Problems []problem }
	output, err := r.RunCLI(ctx, "status", "--json")
	err = cmp.Or(err, json.Unmarshal(output, &status))
	if err != nil && ctx.Err() == nil {
		log.Printf("  cannot read the status: %v", err)
	}
	return slices.Contains(status.Problems, problem{"ProcessorDiverged"})
}

// runRecover sends the command SIGKILL if it is still running after timeout.
func (r *run) runRecover(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	startedAt := time.Now()
	output, err := r.RunCLI(ctx, append([]string{"recover", "--yes", "--json"}, strings.Fields(r.options.recoverFlags)...)...)
	r.recoverRunCount++
	if err != nil && ctx.Err() != nil {
		r.recoverKillCount++
	}
	outcome := strings.Join(strings.Fields(string(output)), " ")
	if err != nil {
		outcome = err.Error()
	}
	log.Printf("  %5.1f s to run recover: %s", time.Since(startedAt).Seconds(), outcome)
	return err
}
