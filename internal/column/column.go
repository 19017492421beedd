// Package column converts rows to columns, the form in which a batch is passed to Postgres's unnest.
package column

// Extract returns one field of each row.
func Extract[Row, Field any](rows []Row, field func(*Row) Field) []Field {
	column := make([]Field, len(rows))
	for i := range rows {
		column[i] = field(&rows[i])
	}
	return column
}
