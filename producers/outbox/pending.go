package outbox

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// EventsTable and SelectPendingEvents configure a change data capture tool that publishes in place of the relay.
const (
	EventsTable = "outbox.events"
	// SelectPendingEvents selects the unpublished rows of EventsTable, in id order.
	SelectPendingEvents = `select e.* from outbox.events e join outbox.pending using (id) order by id`
)

// PendingQuery selects unpublished rows.
type PendingQuery struct {
	// FirstIDs and LastIDs are the inclusive bounds of the id ranges to search, which must be ascending and disjoint.
	FirstIDs, LastIDs []int64
	// ExcludedUserIDs are the users whose rows are skipped, or nil.
	ExcludedUserIDs []string
	// MaxRowCount and MaxBytes limit the result. The row whose value reaches MaxBytes is included.
	MaxRowCount, MaxBytes int
	// ExpectedRowCount is the capacity with which the result is allocated.
	ExpectedRowCount int
}

// PendingPage is the result of [ReadPending].
type PendingPage struct {
	// Rows have no CorrelationID, which is not part of a record.
	Rows []Row
	// HasMore means that a limit was reached.
	HasMore bool
	// OldestRunningXID is read before Rows, so every transaction below it had ended by then.
	OldestRunningXID uint64
	// LastID is the value of [LastID].
	LastID int64
	// IsRestoreChecked is false if Rows may come from a database that lacks events which Kafka holds.
	IsRestoreChecked bool
	// RestoreCheckVersion changes with each comparison with Kafka that follows a restart, a failover or a restore.
	RestoreCheckVersion uint32
}

const recordColumns = `id, event_id, created_at, topic, user_id, type, traceparent, idempotency`

// One statement has one snapshot, so it never shows a user's row without their earlier ones.
// Pending ids are mostly consecutive, and a range scan costs half as much as a lookup of each row.
const selectPendingSQL = `
	with selected as (
		select found.id from unnest($1::bigint[], $2::bigint[]) bounds (first, last), lateral (
			select id from outbox.pending p
			where id between bounds.first and bounds.last
				and ($3::text[] is null or (select user_id from outbox.events where id = p.id) <> all($3))
			order by id limit $4
		) found
		limit $4
	)
	select ` + recordColumns + `, ` + valueWithCurrentIDSQL + ` from (
		select e.*, sum(length(value)) over (rows unbounded preceding) - length(value) as bytes_before
		from unnest((select range_agg(int8range(id, id + 1)) from selected)) run, lateral (
			select ` + recordColumns + `, value from outbox.events where id >= lower(run) and id < upper(run) order by id
		) e
	) sized where bytes_before < $5`

// ReadPending returns the first pending rows that match query, in id order, in one round trip.
func ReadPending(ctx context.Context, pool *pgxpool.Pool, query PendingQuery) (PendingPage, error) {
	page := PendingPage{Rows: make([]Row, 0, query.ExpectedRowCount)}
	var row Row
	var previousID int64
	byteCount := 0
	appendRow := func() error {
		// The statement's joins keep the order, but SQL does not guarantee that.
		if row.ID < previousID {
			return fmt.Errorf("row %d was returned after row %d", row.ID, previousID)
		}
		page.Rows, previousID, byteCount = append(page.Rows, row), row.ID, byteCount+len(row.Value)
		return nil
	}
	err := postgres.Transact(ctx, pool, func(tx *postgres.Tx) error {
		tx.Queue(`select pg_snapshot_xmin(pg_current_snapshot()), (` + LastID + `), (` + IsRestoreChecked + `), (select xmin from outbox.restore_check)`).
			QueryRow(postgres.ScanInto(&page.OldestRunningXID, &page.LastID, &page.IsRestoreChecked, &page.RestoreCheckVersion))
		tx.Queue(selectPendingSQL, query.FirstIDs, query.LastIDs, query.ExcludedUserIDs, query.MaxRowCount, query.MaxBytes).
			Query(postgres.ForEach([]any{&row.ID, (*[16]byte)(&row.EventID), &row.CreatedAt, &row.Topic, &row.UserID, &row.Type, &row.Traceparent, &row.Idempotency, &row.Value}, appendRow))
		return nil
	})
	if err != nil {
		return PendingPage{}, fmt.Errorf("read pending outbox rows: %w", err)
	}
	page.HasMore = len(page.Rows) == query.MaxRowCount || byteCount >= query.MaxBytes
	return page, nil
}

// AllocateXID returns a new transaction id, which is above that of every transaction that has allocated an outbox id so far.
// A snapshot's xmax is not: a running transaction may have an id above it.
func AllocateXID(ctx context.Context, pool *pgxpool.Pool) (xid uint64, err error) {
	if err := pool.QueryRow(ctx, `select pg_current_xact_id()`).Scan(&xid); err != nil {
		return 0, fmt.Errorf("allocate a transaction id: %w", err)
	}
	return xid, nil
}

// FindOldestPendingTime returns the earliest creation time among the first rowLimit pending rows, or now if there are none.
func FindOldestPendingTime(ctx context.Context, pool *pgxpool.Pool, rowLimit int) (createdAt time.Time, err error) {
	err = pool.QueryRow(ctx, `
		select coalesce(min(created_at), now() at time zone 'UTC') from outbox.events
		where id = any(array(select id from outbox.pending order by id limit $1))`, rowLimit).Scan(&createdAt)
	return createdAt, err
}

// DeletePending records that Kafka holds the rows. The commit is asynchronous: losing it in a crash only causes duplicates.
func DeletePending(ctx context.Context, pool *pgxpool.Pool, ids []int64) error {
	return postgres.Transact(ctx, pool, func(tx *postgres.Tx) error {
		tx.Queue(`set local synchronous_commit = off`)
		tx.Queue(`delete from outbox.pending where id = any($1)`, ids)
		return nil
	})
}

// DeletePendingByRecord is [DeletePending] for records that were read from Kafka, given as parallel slices. A record confirms
// its event's first row, and the copies that repairs had made by its timestamp. It returns the events that had such a row pending.
func DeletePendingByRecord(ctx context.Context, pool *pgxpool.Pool, eventIDs [][16]byte, timestamps []time.Time) (map[schemas.ID]bool, error) {
	rows, _ := pool.Query(ctx, `
		with matched as (
			select e.id, e.event_id from unnest($1::uuid[], $2::timestamp[]) observed (event_id, produced_at), lateral (
				select id, event_id from outbox.events
				where event_id = observed.event_id and (not resent or created_at < observed.produced_at + interval '1 millisecond') offset 0
			) e
		), deleted as (
			delete from outbox.pending where id = any(array(select id from matched)) returning id
		)
		select event_id from matched where id in (select id from deleted)`, eventIDs, timestamps)
	var eventID [16]byte
	confirmedIDs := make(map[schemas.ID]bool, len(eventIDs))
	_, err := pgx.ForEachRow(rows, []any{&eventID}, func() error {
		confirmedIDs[eventID] = true
		return nil
	})
	return confirmedIDs, err
}

// MarkRejected stores the broker's error for a pending row, and reports whether it differs from the stored one.
func MarkRejected(ctx context.Context, pool *pgxpool.Pool, id int64, reason string) (isNew bool, err error) {
	tag, err := postgres.Exec(ctx, pool, `update outbox.pending set refusal = $2 where id = $1 and refusal is distinct from $2`, id, reason)
	return tag.RowsAffected() > 0, err
}

// MarkStalled stores why pending rows are not being sent, in one round trip. A row that already has a reason keeps it.
func MarkStalled(ctx context.Context, pool *pgxpool.Pool, idsByReason map[string][]int64) error {
	return postgres.Transact(ctx, pool, func(tx *postgres.Tx) error {
		for reason, ids := range idsByReason {
			tx.Queue(`update outbox.pending set refusal = $2 where id = any($1) and refusal is null`, ids, reason)
		}
		return nil
	})
}
