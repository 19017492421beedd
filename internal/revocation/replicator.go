// Package revocation keeps a copy of API key revocations in Kafka, so that a Postgres restore cannot revive a key.
//
// Invariants:
//   - Revocations are a grow-only set, with replicas in auth.keys, on the topic and in each process's memory.
//     Reconciliation is their union, so order, duplicates and concurrent runs do not matter.
//   - A record holds a key's id and the time, and no secret, hash or name.
//   - No request waits for Kafka.
package revocation

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/backoff"
)

const (
	reconcileInterval = 2 * time.Second
	// kafkaTimeout bounds one read of the topic, and one write to it.
	kafkaTimeout = 10 * time.Second
	// databaseTimeout bounds one reconciliation with auth.keys.
	databaseTimeout = 10 * time.Second
)

// Replicator reconciles the revocations in Postgres with those on a topic.
type Replicator struct {
	Keys           *auth.Keys
	Topic          string
	NewKafkaClient func(...kgo.Opt) (*kgo.Client, error)
	Logger         *slog.Logger
}

// Reconcile runs one reconciliation in both directions, and returns the ids of the keys that were active in the
// database and have been revoked again. With dryRun it returns the same ids, and writes to neither side.
func (r Replicator) Reconcile(ctx context.Context, dryRun bool) (reactivatedIDs []string, err error) {
	topic := &topicClient{name: r.Topic, newKafkaClient: r.NewKafkaClient}
	defer topic.Close()
	return r.reconcileReplicas(ctx, topic, dryRun, func() {})
}

// Run reconciles every reconcileInterval until ctx ends. It calls afterRead after each attempt to read the topic,
// successful or not, at which point Keys rejects every key that was read.
func (r Replicator) Run(ctx context.Context, afterRead func()) {
	topic := &topicClient{name: r.Topic, newKafkaClient: r.NewKafkaClient}
	defer topic.Close()
	for isFailing := false; ctx.Err() == nil; {
		_, err := r.reconcileReplicas(ctx, topic, false, afterRead)
		if err != nil && !isFailing && ctx.Err() == nil {
			r.Logger.Warn("reconciliation of key revocations is failing", "topic", r.Topic, "error", err)
		} else if err == nil && isFailing {
			r.Logger.Info("reconciliation of key revocations has resumed", "topic", r.Topic)
		}
		isFailing = err != nil
		_ = backoff.Sleep(ctx, reconcileInterval)
	}
}

// reconcileReplicas updates each side even if the other fails.
func (r Replicator) reconcileReplicas(ctx context.Context, topic *topicClient, dryRun bool, afterRead func()) ([]string, error) {
	published, kafkaErr := topic.readRevocations(ctx)
	r.Keys.RememberRevocations(published)
	afterRead()

	databaseCtx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	reactivatedIDs, databaseErr := r.Keys.ReconcileRevocations(databaseCtx, dryRun)
	if dryRun && errors.Is(kafkaErr, errTopicMissing) {
		kafkaErr = nil // the caller may be about to create it
	}
	if !dryRun && len(reactivatedIDs) > 0 {
		r.Logger.Warn("revoked keys again that were active in the database, which may have been restored", "keyIds", reactivatedIDs)
	}
	if !dryRun && kafkaErr == nil {
		unpublished := r.Keys.ListKnownRevocations()
		maps.DeleteFunc(unpublished, func(id string, _ time.Time) bool {
			_, isPublished := published[id]
			return isPublished
		})
		kafkaErr = topic.publishRevocations(ctx, unpublished)
	}
	if kafkaErr != nil {
		return reactivatedIDs, fmt.Errorf("reconcile key revocations with %s: %w", r.Topic, kafkaErr)
	}
	if databaseErr != nil {
		return nil, fmt.Errorf("reconcile key revocations with Postgres: %w", databaseErr)
	}
	return reactivatedIDs, nil
}
