package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/schemas"
)

// DeadLetterFilter selects dead letters of one consumer. Every other field is ignored if it is empty.
type DeadLetterFilter struct {
	Consumer string
	// IDs match a dead letter's own id or its event's.
	IDs                        []schemas.ID
	ErrorSubstring, ExactError string
	Topic, UserID, EventType   string
}

// fromFilteredDeadLetters takes $1 to $7 from [DeadLetterFilter.buildArgs].
const fromFilteredDeadLetters = ` from processing.dead_letters where consumer = $1
	and (coalesce(cardinality($2::uuid[]), 0) = 0 or id = any($2) or event_id = any($2))
	and strpos(error, $3) > 0 and $4 in ('', topic) and $5 in ('', user_id) and $6 in ('', event_type) and $7 in ('', error) `

// buildArgs returns the filter's parameters, followed by extraArgs, which start at $8.
func (f DeadLetterFilter) buildArgs(extraArgs ...any) []any {
	return append([]any{f.Consumer, f.IDs, f.ErrorSubstring, f.Topic, f.UserID, f.EventType, f.ExactError}, extraArgs...)
}

// CountDeadLetters returns the number of dead letters that match filter, and the database's time.
func CountDeadLetters(ctx context.Context, pool *pgxpool.Pool, filter DeadLetterFilter) (count int64, countedAt time.Time, err error) {
	err = pool.QueryRow(ctx, `select count(*), now()`+fromFilteredDeadLetters, filter.buildArgs()...).Scan(&count, &countedAt)
	return count, countedAt, err
}

// A page of [ForEachDeadLetterPage] ends at deadLetterPageRows rows, or with the record that reaches deadLetterPageBytes.
const (
	deadLetterPageRows  = 200
	deadLetterPageBytes = 4 << 20
)

// ForEachDeadLetterPage visits, in id order, the dead letters that match filter and last failed at or before maxFailedAt.
// It holds no connection while visit runs.
func ForEachDeadLetterPage(ctx context.Context, pool *pgxpool.Pool, filter DeadLetterFilter, maxFailedAt time.Time, visit func([]DeadLetter) error) error {
	var lastID schemas.ID
	for {
		rows, _ := pool.Query(ctx, `
			select `+DeadLetterColumns+` from (
				select *, sum(`+DeadLetterBytes+`) over (order by id rows between unbounded preceding and 1 preceding) as bytes_before
				from (select *`+fromFilteredDeadLetters+`and id > $8 and failed_at <= $9 order by id limit $10) candidates
			) sized where coalesce(bytes_before, 0) < $11 order by id`, filter.buildArgs(lastID, maxFailedAt, deadLetterPageRows, deadLetterPageBytes)...)
		page, err := pgx.CollectRows(rows, ScanDeadLetter)
		if err != nil || len(page) == 0 {
			return err
		}
		lastID = page[len(page)-1].ID
		if err := visit(page); err != nil {
			return err
		}
	}
}
