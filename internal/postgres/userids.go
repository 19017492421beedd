package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// UserPage selects up to Limit user ids above AfterID in byte order or, if OnlyID is set, that id alone.
type UserPage struct {
	AfterID, OnlyID string
	Limit           int
}

// ListUserIDs returns a page of the distinct user_id values of source, in byte order.
// source is a table or a subquery. Its parameters, sourceArgs, start at $3.
func ListUserIDs(ctx context.Context, pool *pgxpool.Pool, page UserPage, source string, sourceArgs ...any) ([]string, error) {
	operator, userID := ">", page.AfterID
	if page.OnlyID != "" {
		operator, userID = "=", page.OnlyID
	}
	rows, _ := pool.Query(ctx, `select distinct user_id collate "C" from `+source+` source where user_id collate "C" `+operator+` $1 order by 1 limit $2`,
		append([]any{userID, page.Limit}, sourceArgs...)...)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
