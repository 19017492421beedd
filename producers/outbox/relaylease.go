package outbox

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// AcquireLease takes the relay's lease if it has expired, or renews it for its holder. It expires by the database's clock.
func AcquireLease(ctx context.Context, pool *pgxpool.Pool, holderID string, duration time.Duration) (isAcquired bool, err error) {
	tag, err := postgres.Exec(ctx, pool, `
		update outbox.relay set leader = $1, expires_at = now() + $2, trouble = case leader when $1 then trouble else '' end
		where leader = $1 or expires_at < now()`, holderID, duration)
	return tag.RowsAffected() > 0, err
}

// ReleaseLease ends the lease, if holderID holds it.
func ReleaseLease(ctx context.Context, pool *pgxpool.Pool, holderID string) error {
	_, err := postgres.Exec(ctx, pool, `update outbox.relay set expires_at = now() where leader = $1`, holderID)
	return err
}

// SetRelayError stores the leader's last error for status reports, if holderID holds the lease. An empty message clears it.
func SetRelayError(ctx context.Context, pool *pgxpool.Pool, holderID, message string) error {
	_, err := postgres.Exec(ctx, pool, `update outbox.relay set trouble = $2 where leader = $1`, holderID, message)
	return err
}

// ClearRelayError queues the removal of the relay's last error.
func ClearRelayError(db postgres.Queuer) { db.Queue(`update outbox.relay set trouble = ''`) }
