// Package userbatch processes many users in batches of bounded size, for repairs and recovery.
package userbatch

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/internal/bisect"
	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/ops"
)

const (
	// maxConcurrentBatches is how many transactions a repair runs at once.
	maxConcurrentBatches = 4
	// A batch ends at maxBatchUsers users or maxBatchRows rows. A user who has more rows gets a batch of their own.
	maxBatchUsers = 200
	maxBatchRows  = 3000
	userPageSize  = 2000
)

type userSize struct {
	ID       string
	RowCount int
}

// ForEach visits a population in batches, maxConcurrentBatches at a time. If onlyID is set, it visits only that user.
// The size of a batch is bounded by its users' rows in the tables of owners.
func ForEach(ctx context.Context, pool *pgxpool.Pool, users Population, onlyID string, owners []module.Module, visit func(context.Context, []string) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxConcurrentBatches + 1) // one goroutine lists the users
	group.Go(func() error {
		page := postgres.UserPage{OnlyID: onlyID, Limit: userPageSize}
		for {
			userIDs, err := users.listUserIDs(ctx, pool, page)
			if err != nil {
				return err
			}
			sizes, err := countRows(ctx, pool, userIDs, owners)
			if err != nil {
				return err
			}
			for _, batch := range splitIntoBatches(sizes) {
				group.Go(func() error { return visit(ctx, batch) })
			}
			if len(userIDs) < page.Limit {
				return nil
			}
			page.AfterID = userIDs[len(userIDs)-1]
		}
	})
	return group.Wait()
}

// countRows returns each user's number of rows in the tables of owners, in the order of userIDs.
func countRows(ctx context.Context, pool *pgxpool.Pool, userIDs []string, owners []module.Module) ([]userSize, error) {
	rowCountSQL := "0"
	for _, owner := range owners {
		for _, table := range owner.Tables {
			rowCountSQL += ` + (select count(*) from ` + table + ` where user_id = page.id)`
		}
	}
	rows, _ := pool.Query(ctx, `select id, `+rowCountSQL+` from unnest($1::text[]) with ordinality page (id, index) order by index`, userIDs)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[userSize])
}

func splitIntoBatches(users []userSize) (batches [][]string) {
	rowCount := 0
	for _, user := range users {
		rowCount += user.RowCount
		if batches == nil || rowCount > maxBatchRows || len(batches[len(batches)-1]) == maxBatchUsers {
			batches, rowCount = append(batches, nil), user.RowCount
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], user.ID)
	}
	return batches
}

// Bisect calls transact with all items. If that fails other than by an outage, it retries them in halves, so that one
// locked or failing user does not block the others. onItemError returns nil to continue after a single item has failed.
func Bisect[Item any](ctx context.Context, items []Item, transact func([]Item) error, onItemError func(Item, error) error) error {
	return bisect.Run(items, func(batch []Item) (failed []Item, err error) {
		if len(batch) == 1 {
			if err := ops.RetryContention(ctx, func() error { return transact(batch) }); err != nil {
				return nil, onItemError(batch[0], err)
			}
			return nil, nil
		}
		if err := transact(batch); err == nil || postgres.IsOutage(err) && !postgres.IsContention(err) {
			return nil, err
		}
		return batch, nil
	})
}

// TransactBisecting is [Bisect] with a transaction for each attempt. It returns the sum of the counts of those that commit.
func TransactBisecting[Item any](ctx context.Context, pool *pgxpool.Pool, items []Item, work func(*postgres.Tx, []Item) (int64, error)) (total int64, err error) {
	if len(items) == 0 {
		return 0, nil
	}
	err = Bisect(ctx, items, func(items []Item) error {
		var count int64
		err := postgres.Transact(ctx, pool, func(tx *postgres.Tx) (err error) {
			count, err = work(tx, items)
			return err
		})
		if err == nil {
			total += count
		}
		return err
	}, func(_ Item, err error) error { return err })
	return total, err
}

// TruncateUserIDs sorts ids in place, and returns the first maxListedUsers.
func TruncateUserIDs(ids []string) []string {
	slices.Sort(ids)
	return ids[:min(len(ids), maxListedUsers)]
}

// maxListedUsers bounds a list of users in a result.
const maxListedUsers = 1000
