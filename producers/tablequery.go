package producers

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Select reads a user's rows outside any unit of work. clause follows "where user_id = $1".
func (t *Table[State]) Select(ctx context.Context, pool *pgxpool.Pool, userID, clause string, args ...any) ([]Row[State], error) {
	var rows []Row[State]
	err := t.ForEach(ctx, pool, userID, func(row Row[State]) error {
		rows = append(rows, row)
		return nil
	}, clause, args...)
	return rows, err
}

// SelectPage is Select for a clause that selects limit+1 rows. See [postgres.CollectPage].
func (t *Table[State]) SelectPage(ctx context.Context, pool *pgxpool.Pool, userID string, limit int, clause string, args ...any) (page []Row[State], hasMore bool, err error) {
	return postgres.CollectPage(t.queryRows(ctx, pool, userID, clause, args), limit, scanRow[State])
}

// ForEach is Select with one row in memory at a time. It holds a connection until the last visit returns.
func (t *Table[State]) ForEach(ctx context.Context, pool *pgxpool.Pool, userID string, visit func(Row[State]) error, clause string, args ...any) error {
	rows := t.queryRows(ctx, pool, userID, clause, args)
	return postgres.ForEach([]any{nil, nil, nil}, func() error {
		row, err := scanRow[State](rows)
		if err != nil {
			return err
		}
		return visit(row)
	})(rows)
}

// queryRows defers a query's error to the result's Err method.
func (t *Table[State]) queryRows(ctx context.Context, pool *pgxpool.Pool, userID, clause string, args []any) pgx.Rows {
	rows, _ := pool.Query(ctx, `select id, version, state from `+t.Name+` where user_id = $1 `+clause, append([]any{userID}, args...)...)
	return rows
}

func scanRow[State any](source pgx.CollectableRow) (row Row[State], err error) {
	var state pgtype.DriverBytes
	if err := source.Scan((*[16]byte)(&row.ID), &row.Version, &state); err != nil {
		return row, err
	}
	err = decodeState(state, &row.State)
	return row, err
}

// Snapshot visits an event for each of the users' rows, tombstones included.
func (t *Table[State]) Snapshot(ctx context.Context, db postgres.Pipeline, userIDs []string, visit module.SnapshotVisitor) error {
	scanEvent := func(source pgx.CollectableRow) (schemas.Event, error) {
		var userID string
		var row Row[State]
		var state pgtype.DriverBytes
		if err := source.Scan(&userID, (*[16]byte)(&row.ID), &row.Version, &state); err != nil {
			return nil, err
		}
		err := decodeState(state, &row.State)
		return t.buildRowEvent(userID, row), err
	}
	sql := `select user_id, id, version, state from ` + t.Name + ` where user_id = any($1) order by user_id, id`
	return postgres.ForEachPage(ctx, db, sql, []any{userIDs}, scanEvent, visit)
}
