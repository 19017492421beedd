package outbox

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// ErrDatabaseChanged means that the result of a comparison may no longer be valid.
var ErrDatabaseChanged = errors.New("Postgres restarted, failed over or was restored while it was being compared with Kafka") //nolint:staticcheck // Postgres is a name

const (
	isCheckedSQL = `coalesce(server_started_at = pg_postmaster_start_time() and xmin = written_by, false)`
	// instanceSQL changes whenever isCheckedSQL may have become false.
	instanceSQL = `(extract(epoch from pg_postmaster_start_time()) || ' ' || xmin)`

	// IsRestoreChecked selects whether the database has been compared with Kafka since it could last have been restored.
	IsRestoreChecked = `select ` + isCheckedSQL + ` from outbox.restore_check`
	// MayLackEvents selects whether Kafka could still turn out to hold an event that the database lacks.
	MayLackEvents = `select not ` + isCheckedSQL + ` or recheck_until > now() from outbox.restore_check`
)

// RestoreCheck is the state of the comparison between the outbox and Kafka.
type RestoreCheck struct {
	// IsChecked is the value of [IsRestoreChecked].
	IsChecked bool
	// IsInvalidated means that it was true, until a restart, a failover or a restore.
	IsInvalidated bool
	// IsCopy means that the rows were loaded from a dump, or by logical replication, since the last comparison.
	IsCopy bool
	// IsRecheckDue means that the last comparison is recent, so that the publisher of a replaced primary may still be sending.
	IsRecheckDue bool
	// Instance identifies the server and the copy of the data.
	Instance    string
	Checkpoints []Checkpoint
	// PrunedThrough is the time up to which an event may lack its row because of pruning.
	PrunedThrough time.Time
	// LastPublishedAt is the time of the last row before the first pending one, or else PrunedThrough.
	LastPublishedAt time.Time
}

// ReadRestoreCheck returns the current state. It fails on a standby, which may lag.
func ReadRestoreCheck(ctx context.Context, pool *pgxpool.Pool) (check RestoreCheck, err error) {
	err = postgres.Transact(ctx, pool, func(tx *postgres.Tx) error {
		postgres.RequirePrimary(tx)
		tx.Queue(`
			select ` + isCheckedSQL + `, written_by is not null and not ` + isCheckedSQL + `, coalesce(not xmin = written_by, false),
				recheck_until > now(), ` + instanceSQL + `
			from outbox.restore_check`,
		).QueryRow(func(row pgx.Row) error {
			return row.Scan(&check.IsChecked, &check.IsInvalidated, &check.IsCopy, &check.IsRecheckDue, &check.Instance)
		})
		tx.Queue(`
			select pruned_through, coalesce((
				select created_at from outbox.events
				where not exists (select from outbox.checkpoints) and id < (select coalesce(min(id), 9223372036854775807) from outbox.pending)
				order by id desc limit 1), pruned_through)
			from outbox.settings`,
		).QueryRow(func(row pgx.Row) error { return row.Scan(&check.PrunedThrough, &check.LastPublishedAt) })
		tx.Queue(`select topic, partition, next_offset from outbox.checkpoints`).Query(func(rows pgx.Rows) (err error) {
			check.Checkpoints, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Checkpoint])
			return err
		})
		return nil
	})
	return check, err
}

// ConfirmInstance returns [ErrDatabaseChanged] if the transaction is not on the database that the check was read from.
// A comparison that another process has finished meanwhile is accepted.
func (c RestoreCheck) ConfirmInstance(ctx context.Context, db postgres.Pipeline) error {
	var isSame bool
	db.Queue(`select `+instanceSQL+` = $1 or `+isCheckedSQL+` from outbox.restore_check`, c.Instance).QueryRow(func(row pgx.Row) error { return row.Scan(&isSame) })
	if err := db.Flush(ctx); err != nil || isSame {
		return err
	}
	return ErrDatabaseChanged
}

// MarkChecked queues the record that Kafka holds no event which this database lacks. Unless it is the first such record,
// a recheck is due for recheckDuration.
func MarkChecked(db postgres.Pipeline, recheckDuration time.Duration) {
	db.Queue(`
		update outbox.restore_check set server_started_at = pg_postmaster_start_time(), written_by = pg_current_xact_id()::xid,
			recheck_until = case when written_by is null then 'epoch' else now() + $1 end
		where not `+isCheckedSQL, recheckDuration)
}

// MarkUnchecked queues the invalidation of the record of [MarkChecked].
func MarkUnchecked(db postgres.Pipeline) {
	db.Queue(`update outbox.restore_check set server_started_at = null, written_by = pg_current_xact_id()::xid where ` + isCheckedSQL)
}

// LoadIsRestoreChecked returns [RestoreCheck.IsChecked] alone, in one round trip.
func LoadIsRestoreChecked(ctx context.Context, pool *pgxpool.Pool) (isRestoreChecked bool, err error) {
	err = pool.QueryRow(ctx, IsRestoreChecked).Scan(&isRestoreChecked)
	return isRestoreChecked, err
}
