package postgres

import "github.com/jackc/pgx/v5"

// maxPageBytes ends a page before its row limit. The row that reaches it is included, so a page is never empty.
const maxPageBytes = 1 << 20

// CollectPage scans rows until it has limit of them or maxPageBytes, and reports whether more follow.
// The query must select limit+1 rows.
func CollectPage[Item any](rows pgx.Rows, limit int, scan pgx.RowToFunc[Item]) (page []Item, hasMore bool, err error) {
	defer rows.Close()
	page = []Item{}
	for byteCount := 0; rows.Next(); {
		if len(page) == limit || byteCount >= maxPageBytes {
			return page, true, nil
		}
		for _, value := range rows.RawValues() {
			byteCount += len(value)
		}
		item, err := scan(rows)
		if err != nil {
			return nil, false, err
		}
		page = append(page, item)
	}
	return page, false, rows.Err()
}
