package analytics

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// Reader reads the figures. Each read takes a bounded number of rows, however many users, items and wears there are.
type Reader struct{ Pool *pgxpool.Pool }

const (
	selectUsage = `
		select item_id, name, type, retired_at is not null, wears, price::text, currency from analytics.items where user_id = $1`
	selectOwned = selectUsage + ` and added_at is not null and retired_at is null`
)

// GetUserReport returns a user's figures, which are all zero for an unknown user.
func (r Reader) GetUserReport(ctx context.Context, userID string) (UserAnalytics, error) {
	report, found := UserAnalytics{TimeZone: defaultZone}, reportCounters{}
	err := postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error {
		querySums(tx, found, selectUserSums, userID)
		tx.Queue(`select label from analytics.facts where user_id = $1 and kind = $2`, userID, profileKind).
			Query(postgres.ForEach([]any{&report.TimeZone}, func() error { return nil }))
		tx.Queue(selectOwned+` and wears > 0 order by wears desc, item_id desc limit $2`, userID, maxRanked+1).Query(scanUsage(&report.MostWorn))
		tx.Queue(selectOwned+` and wears > 0 order by wears, item_id limit $2`, userID, maxRanked+1).Query(scanUsage(&report.LeastWorn))
		tx.Queue(selectOwned+` and wears < 1 order by wears, item_id limit $2`, userID, maxRanked+1).Query(scanUsage(&report.NeverWorn))
		return nil
	})
	report.WardrobeFigures = found.buildFigures()
	report.MostWorn = truncateList(&report.WardrobeFigures, "mostWorn", report.MostWorn, maxRanked)
	report.LeastWorn = truncateList(&report.WardrobeFigures, "leastWorn", report.LeastWorn, maxRanked)
	report.NeverWorn = truncateList(&report.WardrobeFigures, "neverWorn", report.NeverWorn, maxRanked)
	return report, err
}

// ListItemUsage returns a page of a user's items, retired ones too, in id order, and the next cursor.
func (r Reader) ListItemUsage(ctx context.Context, userID, after string, limit int) (page []ItemUsage, next string, err error) {
	var afterID schemas.ID
	if after != "" && afterID.UnmarshalText([]byte(after)) != nil {
		return nil, "", apierror.InvalidCursor()
	}
	err = postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error {
		tx.Queue(selectUsage+` and item_id > $2 and version > 0 order by item_id limit $3`, userID, afterID, limit+1).Query(scanUsage(&page))
		return nil
	})
	if len(page) > limit {
		page, next = page[:limit], page[limit-1].ItemID.String()
	}
	return page, next, err
}

// GetOverallReport returns the figures of all users together.
func (r Reader) GetOverallReport(ctx context.Context) (OverallAnalytics, error) {
	found := reportCounters{}
	err := postgres.Transact(ctx, r.Pool, func(tx *postgres.Tx) error {
		querySums(tx, found, selectOverallSums)
		return nil
	})
	report := OverallAnalytics{UserCount: found.getTotal(usersCounted), WardrobeFigures: found.buildFigures()}
	report.MostWornTypes = truncateList(&report.WardrobeFigures, "mostWornTypes", found.mostWornTypes(), maxRanked)
	return report, err
}

func scanUsage(destination *[]ItemUsage) func(pgx.Rows) error {
	*destination = []ItemUsage{}
	var usage ItemUsage
	var price decimal.NullDecimal
	var currency string
	return postgres.ForEach([]any{&usage.ItemID, &usage.Name, &usage.Type, &usage.Retired, &usage.Wears, &price, &currency}, func() error {
		if price.Valid {
			usage.Price = &schemas.Money{Amount: formatMoney(price.Decimal), Currency: currency}
			if cost := formatCostPerWear(price.Decimal, usage.Wears); cost != nil {
				usage.CostPerWear = &schemas.Money{Amount: *cost, Currency: currency}
			}
		}
		*destination, usage = append(*destination, usage), ItemUsage{}
		return nil
	})
}
