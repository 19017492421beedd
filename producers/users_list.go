package producers

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

// ListUserIDs returns a page of the users who have ever written.
func ListUserIDs(ctx context.Context, pool *pgxpool.Pool, page postgres.UserPage) ([]string, error) {
	return postgres.ListUserIDs(ctx, pool, page, `writes.users`)
}

// CountUsers returns the number of users who have ever written. If onlyID is set, it counts only that user.
func CountUsers(ctx context.Context, pool *pgxpool.Pool, onlyID string) (userCount int64, err error) {
	err = pool.QueryRow(ctx, `select count(*) from writes.users where $1 in ('', user_id)`, onlyID).Scan(&userCount)
	return userCount, err
}
