package wardrobe

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

// Reader reads the current state of wardrobes.
type Reader struct{ Pool *pgxpool.Pool }

// Filter selects the items of a list.
type Filter struct {
	// Usable, if set, keeps the items that are usable, or those that are not.
	Usable *bool
	// Slot and Type, if set, must match.
	Slot, Type string
	// Retired lists the retired items instead of the others.
	Retired bool
}

// Get returns an item, even a retired one.
func (r Reader) Get(ctx context.Context, userID string, id schemas.ID) (WardrobeItem, error) {
	found, err := items.Select(ctx, r.Pool, userID, `and id = $2`, id)
	if err != nil {
		return WardrobeItem{}, err
	} else if len(found) == 0 {
		return WardrobeItem{}, newItemNotFoundError(id)
	}
	return newItemView(found[0]), nil
}

// List returns a page of items, in the order of their ids, and the cursor of the next page.
func (r Reader) List(ctx context.Context, userID string, filter Filter, after string, limit int) (page []WardrobeItem, next string, err error) {
	var afterID schemas.ID
	if after != "" && afterID.UnmarshalText([]byte(after)) != nil {
		return nil, "", apierror.InvalidCursor()
	}
	rows, hasMore, err := items.SelectPage(ctx, r.Pool, userID, limit, `
		and id > $2 and live <> $3
		and ($4::boolean is null or $4 = (live and state ->> 'laundry' = 'clean' and state ->> 'availability' = 'available'))
		and ($5 = '' or state ->> 'slot' = $5) and ($6 = '' or state ->> 'type' = $6)
		order by id limit $7`, afterID, filter.Retired, filter.Usable, filter.Slot, filter.Type, limit+1)
	if hasMore {
		next = rows[len(rows)-1].ID.String()
	}
	return newItemViews(rows), next, err
}

// ForEachItem visits every item that is not retired, in the order of their ids, and holds one at a time.
func (r Reader) ForEachItem(ctx context.Context, userID string, visit func(schemas.Item) error) error {
	return items.ForEach(ctx, r.Pool, userID, func(row itemRow) error { return visit(newItemView(row).Item) }, `and live order by id`)
}

// Count returns the number of the user's items, retired ones included.
func (r Reader) Count(ctx context.Context, userID string) (itemCount int64, err error) {
	err = r.Pool.QueryRow(ctx, `select count(*) from `+items.Name+` where user_id = $1`, userID).Scan(&itemCount)
	return itemCount, err
}

func newItemViews(rows []itemRow) []WardrobeItem {
	return column.Extract(rows, func(row *itemRow) WardrobeItem { return newItemView(*row) })
}

// Wearable has the fields of an item that a recommendation needs. It omits the metadata, which may be large.
type Wearable struct {
	ID           schemas.ID        `json:"id"`
	Name         string            `json:"name"`
	Type         string            `json:"type"`
	Slot         string            `json:"slot"`
	Colors       []string          `json:"colors"`
	Formality    garment.Formality `json:"formality"`
	Clo          float64           `json:"clo"`
	Rain         string            `json:"rain"`
	Laundry      string            `json:"laundry"`
	Availability string            `json:"availability"`
}

// IsUsable reports whether it can be worn now.
func (v Wearable) IsUsable() bool { return isUsable(v.Laundry, v.Availability) }

// ListWearables returns every item that is not retired.
func (r Reader) ListWearables(ctx context.Context, userID string) ([]Wearable, error) {
	rows, err := (&producers.Table[Wearable]{Name: items.Name}).Select(ctx, r.Pool, userID, `and live`)
	return column.Extract(rows, func(row *producers.Row[Wearable]) Wearable { return row.State }), err
}
