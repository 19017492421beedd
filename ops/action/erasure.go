package action

import (
	"context"
	"strconv"
	"time"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
	"github.com/outfitguru/outfitguru/processors/store"
	"github.com/outfitguru/outfitguru/schemas"
)

// erasedUserPlaceholder replaces an erased id, because a request without a userId would mean all users.
const erasedUserPlaceholder = "(erased)"

// erasuresLock is an advisory lock that each erasure holds in shared mode, so acquiring it exclusively waits for those in progress.
const erasuresLock = `hashtext('ops.actions'), 1`

// QueueRemoveUserID queues the removal of userID from the records of actions. Their actors, names and counts remain.
func QueueRemoveUserID(db postgres.Pipeline, userID string) {
	db.Queue(`select pg_advisory_xact_lock_shared(` + erasuresLock + `)`)
	db.Queue(`
		update ops.actions set
			request = case when request ->> 'userId' = $1 then request || jsonb_build_object('userId', $2::text) else request end,
			result = (select jsonb_object_agg(key, case when key like '%Users' and jsonb_typeof(value) = 'array' then value - $1::text else value end)
				from jsonb_each(result)),
			error = replace(error, $3, $2)
		where id = any(array(select id from ops.actions where ops.named_users(request, result) ? $1 order by id for update))`,
		userID, erasedUserPlaceholder, strconv.Quote(userID))
}

// removeConcurrentlyErasedUsers removes from a finished action's record the users who were erased while it ran.
// Those erasures could not clear a result that was not stored yet.
func (l *Log) removeConcurrentlyErasedUsers(ctx context.Context, id schemas.ID) error {
	return ops.RetryContention(ctx, func() error {
		return postgres.Transact(ctx, l.system.Pool, func(tx *postgres.Tx) error {
			var namedUserIDs, erasedUserIDs []string
			var startedAt time.Time
			tx.Queue(`select pg_advisory_xact_lock(` + erasuresLock + `)`)
			tx.Queue(`select array(select jsonb_array_elements_text(ops.named_users(request, result))), started_at from ops.actions where id = $1`, id).
				QueryRow(postgres.ScanInto(&namedUserIDs, &startedAt))
			if err := tx.Flush(ctx); err != nil {
				return err
			}
			store.QueueSelectErasedSince(tx, l.system.ProcessorNames(), namedUserIDs, startedAt, &erasedUserIDs)
			if err := tx.Flush(ctx); err != nil {
				return err
			}
			for _, userID := range erasedUserIDs {
				QueueRemoveUserID(tx, userID)
			}
			return nil
		})
	})
}
