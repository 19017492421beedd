package action

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

var errKeyUsed = errors.New("the idempotency key is already used")

// Attempt identifies who requests an action and, for an idempotent request, the request itself.
type Attempt struct {
	Actor string
	// Key is the actor's idempotency key, or empty. Fingerprint is a digest of the request.
	Key         string
	Fingerprint []byte
}

// FindByKey returns the action that the attempt's key started, if any. It fails if the key was used with another fingerprint.
func (l *Log) FindByKey(ctx context.Context, attempt Attempt) (record Record, found bool, err error) {
	var id schemas.ID
	var isSameRequest bool
	switch err := l.system.Pool.QueryRow(ctx, `select id, fingerprint = $3 from ops.actions where actor = $1 and key = $2`,
		attempt.Actor, attempt.Key, attempt.Fingerprint).Scan(&id, &isSameRequest); {
	case errors.Is(err, pgx.ErrNoRows):
		return record, false, nil
	case err != nil:
		return record, false, err
	case !isSameRequest:
		return record, false, apierror.New(apierror.CodeIdempotencyKeyReused, "", "the Idempotency-Key %q was used for another request", attempt.Key)
	}
	record, err = l.Get(ctx, id)
	return record, err == nil, err
}

// insertRecord stores the action, unless its key is used or it is exclusive and one of its kind is running.
// An advisory lock serializes these checks.
func (a Action[Result]) insertRecord(ctx context.Context, attempt Attempt) (schemas.ID, error) {
	id := schemas.NewID()
	return id, postgres.Transact(ctx, a.log.system.Pool, func(tx *postgres.Tx) error {
		tx.Queue(`select pg_advisory_xact_lock(hashtext('ops.actions'), 0)`)
		tx.Queue(`select from ops.actions where actor = $1 and key = $2`, attempt.Actor, attempt.Key).
			Query(postgres.ForEach(nil, func() error { return errKeyUsed }))
		if a.kind.ExclusiveAs != "" {
			queueExclusivityCheck(tx, a.kind)
		}
		if err := tx.Flush(ctx); err != nil {
			return err
		}
		tx.Queue(`insert into ops.actions (id, actor, name, request, key, fingerprint) values ($1, $2, $3, $4, nullif($5, ''), $6)`,
			id, attempt.Actor, a.kind.Name, a.request, attempt.Key, attempt.Fingerprint)
		return nil
	})
}

// queueExclusivityCheck queues a query that fails if an action of kind, other than a dry run, has a recent heartbeat.
func queueExclusivityCheck(db postgres.Pipeline, kind Kind) {
	var id schemas.ID
	var actor string
	db.Queue(`
		select id, actor from ops.actions where name = $1 and not request @> '{"dryRun": true}'
			and finished_at is null and alive_at >= now() - interval '`+heartbeatTimeout+`'`, kind.Name,
	).Query(postgres.ForEach([]any{&id, &actor}, func() error {
		return apierror.New(apierror.CodeConflict, "",
			"%s is already running %s (action %s): wait for it or, if it was killed, try again in %s", actor, kind.ExclusiveAs, id, heartbeatTimeout)
	}))
}
