package relay

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/producers/outbox"
)

const (
	// leaseDuration bounds the time from a leader's last renewal until a standby takes over.
	leaseDuration      = 5 * time.Second
	leaseRenewInterval = time.Second
	// bestEffortTimeout bounds a statement whose failure is ignored.
	bestEffortTimeout = time.Second
)

var errNotLeader = errors.New("another relay holds the lease")

// lease elects the leader. It expires by the database's clock, so a frozen leader blocks no other relay.
type lease struct {
	pool      *pgxpool.Pool
	holderID  string
	renewedAt time.Time
}

// acquireOrRenew takes or renews the lease, or returns errNotLeader. It queries at most once in leaseRenewInterval while it succeeds.
func (l *lease) acquireOrRenew(ctx context.Context) error {
	if time.Since(l.renewedAt) < leaseRenewInterval {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, leaseDuration)
	defer cancel()
	isAcquired, err := outbox.AcquireLease(ctx, l.pool, l.holderID, leaseDuration)
	if err != nil {
		return fmt.Errorf("renew the lease: %w", err)
	} else if !isAcquired {
		return errNotLeader
	}
	l.renewedAt = time.Now()
	return nil
}

// storeError makes the leader's last error visible to status reports. An empty message clears it.
func (l *lease) storeError(ctx context.Context, message string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), bestEffortTimeout)
	defer cancel()
	_ = outbox.SetRelayError(ctx, l.pool, l.holderID, message)
}

// release lets a standby take over at once.
func (l *lease) release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), bestEffortTimeout)
	defer cancel()
	_ = outbox.ReleaseLease(ctx, l.pool, l.holderID)
}
