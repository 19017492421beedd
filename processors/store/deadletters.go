package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// DeadLetter is a record that a processor could not apply.
type DeadLetter struct {
	// ID is the event's id or, for a malformed record, an id derived from the record.
	ID schemas.ID
	// Record is the original record.
	Record   *kgo.Record
	Error    string
	Attempts int
	FailedAt time.Time
}

// DeadLetterMetadata holds the columns by which dead letters are filtered.
type DeadLetterMetadata struct {
	// EventID is nil, and EventType and UserID are empty, if unknown.
	EventID           *schemas.ID
	EventType, UserID string
	// HasInvalidEnvelope means that the event's publisher cannot have reached its generation or version.
	HasInvalidEnvelope bool
}

// DeadLetterColumns are the columns that [ScanDeadLetter] reads.
const DeadLetterColumns = `id, topic, partition, "offset", produced_at, key, value, header_keys, header_values, error, attempts, failed_at`

// DeadLetterBytes is an SQL expression for the uncompressed size of a dead letter's record.
const DeadLetterBytes = `coalesce(length(key), 0) + coalesce(length(value), 0) + length(array_send(header_keys)) + length(array_send(header_values))`

// ScanDeadLetter reads a row of [DeadLetterColumns].
func ScanDeadLetter(row pgx.CollectableRow) (DeadLetter, error) {
	record := &kgo.Record{}
	letter := DeadLetter{Record: record}
	var keys, values [][]byte
	err := row.Scan(&letter.ID, &record.Topic, &record.Partition, &record.Offset, &record.Timestamp, &record.Key, &record.Value,
		&keys, &values, &letter.Error, &letter.Attempts, &letter.FailedAt)
	for i := range keys {
		record.Headers = append(record.Headers, kgo.RecordHeader{Key: string(keys[i]), Value: values[i]})
	}
	return letter, err
}

// QueueUpsertDeadLetter stores letter, with the transaction's time as FailedAt. An existing dead letter keeps its
// record, accumulates the attempts, and is not copied to the dead-letter topic again.
func QueueUpsertDeadLetter(db postgres.Pipeline, consumer string, letter DeadLetter, metadata DeadLetterMetadata) {
	record := letter.Record
	db.Queue(`
		insert into processing.dead_letters as d (consumer, id, event_id, user_id, topic, partition, "offset",
			produced_at, key, value, header_keys, header_values, error, attempts, event_type, invalid_envelope)
		values ($1, $2, $3, nullif($4, ''), $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, left($15, 200), $16)
		on conflict (consumer, id) do update
		set error = excluded.error, invalid_envelope = excluded.invalid_envelope, attempts = d.attempts + excluded.attempts, failed_at = now()`,
		consumer, letter.ID, metadata.EventID, metadata.UserID, record.Topic, record.Partition, record.Offset,
		sanitizeTimestamp(record.Timestamp), record.Key, record.Value,
		column.Extract(record.Headers, func(h *kgo.RecordHeader) []byte { return []byte(h.Key) }),
		column.Extract(record.Headers, func(h *kgo.RecordHeader) []byte { return h.Value }),
		letter.Error, letter.Attempts, metadata.EventType, metadata.HasInvalidEnvelope)
}

// sanitizeTimestamp replaces an out-of-range timestamp, which would fail the insert, with the Unix epoch.
func sanitizeTimestamp(timestamp time.Time) time.Time {
	if timestamp.Year() < 1970 || timestamp.Year() > 9999 {
		return time.Unix(0, 0)
	}
	return timestamp
}

// QueueHasDeadLetters returns whether any consumer has a dead letter.
func QueueHasDeadLetters(db postgres.Pipeline) *bool {
	exists := new(bool)
	db.Queue(`select exists (select from processing.dead_letters)`).QueryRow(func(row pgx.Row) error { return row.Scan(exists) })
	return exists
}

// QueueDeleteDeadLetters deletes dead letters, and leaves their processed-event entries to the caller.
func QueueDeleteDeadLetters(db postgres.Pipeline, consumer string, ids []schemas.ID) {
	if len(ids) > 0 {
		db.Queue(`delete from processing.dead_letters where consumer = $1 and id = any($2)`, consumer, ids)
	}
}

// QueuePurgeDeadLetters deletes dead letters together with their processed-event entries.
func QueuePurgeDeadLetters(db postgres.Pipeline, consumer string, ids [][16]byte) {
	db.Queue(`
		with deleted as (delete from processing.dead_letters where consumer = $1 and id = any($2) returning id)
		delete from processing.processed_events where consumer = $1 and event_id = any(array(select id from deleted))`, consumer, ids)
}

// QueueSkipUserDeadLetters deletes the users' dead letters, and sets their outcomes to [Skipped].
func QueueSkipUserDeadLetters(db postgres.Pipeline, consumer string, userIDs []string) {
	db.Queue(`
		with deleted as (delete from processing.dead_letters where consumer = $1 and user_id = any($2) returning id)
		update processing.processed_events set outcome = 'skipped'
		where consumer = $1 and event_id = any(array(select id from deleted))`, consumer, userIDs)
}

// DiscardDeadLetters deletes dead letters, sets their outcomes to [Discarded], and returns how many existed.
func DiscardDeadLetters(ctx context.Context, pool *pgxpool.Pool, consumer string, ids []schemas.ID) (discardedCount int, err error) {
	err = postgres.Transact(ctx, pool, func(tx *postgres.Tx) error {
		var userIDs []string
		tx.Queue(`select array(select user_id from processing.dead_letters where consumer = $1 and id = any($2) and user_id is not null)`,
			consumer, ids).QueryRow(func(row pgx.Row) error { return row.Scan(&userIDs) })
		if err := tx.Flush(ctx); err != nil {
			return err
		}
		QueueLockUsers(tx, consumer, userIDs) // otherwise a concurrent redrive could insert a dead letter again
		tx.Queue(`
			with deleted as (delete from processing.dead_letters where consumer = $1 and id = any($2) returning id), marked as (
				update processing.processed_events set outcome = 'discarded', processed_at = now()
				where consumer = $1 and event_id = any(array(select id from deleted)))
			select count(*) from deleted`, consumer, ids).QueryRow(func(row pgx.Row) error { return row.Scan(&discardedCount) })
		return nil
	})
	return discardedCount, err
}

// ListUncopiedDeadLetters returns the first page of the dead letters that are not on the dead-letter topic, in offset
// order. A page ends at 100 rows or with the record that reaches maxBytes, so it is empty only if none remain.
func ListUncopiedDeadLetters(ctx context.Context, pool *pgxpool.Pool, consumer string, maxBytes int) ([]DeadLetter, error) {
	rows, _ := pool.Query(ctx, `
		select `+DeadLetterColumns+` from (
			select *, sum(`+DeadLetterBytes+`) over (order by topic, partition, "offset" rows unbounded preceding exclude current row) as bytes_before
			from (select * from processing.dead_letters where consumer = $1 and not copied order by topic, partition, "offset" limit 100) candidates
		) sized where coalesce(bytes_before, 0) < $2 order by topic, partition, "offset"`, consumer, maxBytes)
	return pgx.CollectRows(rows, ScanDeadLetter)
}

// MarkDeadLettersCopied records that letters are on the dead-letter topic.
func MarkDeadLettersCopied(ctx context.Context, pool *pgxpool.Pool, consumer string, letters []DeadLetter) error {
	_, err := postgres.Exec(ctx, pool, `update processing.dead_letters set copied = true where consumer = $1 and id = any($2)`,
		consumer, column.Extract(letters, func(letter *DeadLetter) schemas.ID { return letter.ID }))
	return err
}
