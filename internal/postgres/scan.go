package postgres

import "github.com/jackc/pgx/v5"

// ScanInto makes the callback of a query for one row, which scans its columns into destinations.
func ScanInto(destinations ...any) func(pgx.Row) error {
	return func(row pgx.Row) error { return row.Scan(destinations...) }
}

// CollectInto makes a query's callback that stores the rows in into, with their columns in the order of Row's fields.
func CollectInto[Row any](into *[]Row) func(pgx.Rows) error {
	return func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Row])
		return err
	}
}

// ForEachValue makes a query's callback that calls visit with each row's only column.
func ForEachValue[Value any](visit func(Value) error) func(pgx.Rows) error {
	var value Value
	return ForEach([]any{&value}, func() error { return visit(value) })
}
