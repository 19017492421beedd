package postgres

import (
	"context"
	"fmt"
	"hash/crc64"

	"github.com/jackc/pgx/v5"
)

const (
	// pageRowCount times the largest row, an event of 256 KiB, bounds a page.
	pageRowCount = 64
	// rowOverheadBytes is added to the size of each row's values, so that tiny rows count too.
	rowOverheadBytes = 100
)

// ForEachPage reads a query's rows through a cursor, and calls visit with each page and its uncompressed size.
// db must be in a transaction. visit may use db, and the query does not see what it changes.
func ForEachPage[Row any](ctx context.Context, db Pipeline, sql string, args []any, scan pgx.RowToFunc[Row], visit func(page []Row, byteCount int) error) error {
	// pgx caches result columns by statement text, so each query needs its own cursor name, declared before the first fetch is prepared.
	cursor := fmt.Sprintf("pages_%x", crc64.Checksum([]byte(sql), crc64.MakeTable(crc64.ISO)))
	db.Queue(`declare `+cursor+` no scroll cursor for `+sql, args...)
	if err := db.Flush(ctx); err != nil {
		return err
	}
	for {
		var page []Row
		var byteCount int
		db.Queue(fmt.Sprintf(`fetch %d from %s`, pageRowCount, cursor)).Query(func(rows pgx.Rows) (err error) {
			page, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (Row, error) {
				byteCount += GetRowSize(row)
				return scan(row)
			})
			return err
		})
		if err := db.Flush(ctx); err != nil {
			return err
		}
		if len(page) > 0 {
			if err := visit(page, byteCount); err != nil {
				return err
			}
		}
		if len(page) < pageRowCount {
			db.Queue(`close ` + cursor)
			return nil
		}
	}
}

// GetRowSize estimates the bytes of memory that the current row takes once it is scanned.
func GetRowSize(row pgx.CollectableRow) int {
	byteCount := rowOverheadBytes
	for _, value := range row.RawValues() {
		byteCount += len(value)
	}
	return byteCount
}
