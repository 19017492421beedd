// Package wardrobe owns users' clothing items, with their laundry state and availability.
package wardrobe

import (
	"embed"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

var (
	items = &producers.Table[item]{
		Name:        "wardrobe.items",
		IsTombstone: func(i item) bool { return i.RetiredAt != nil },
		BuildEvent: func(i item, version int64) schemas.Event {
			switch state := (schemas.ItemEvent{Item: i.Item}); {
			case i.RetiredAt != nil:
				return &schemas.ClothingItemRetired{ItemEvent: state}
			case version == 1:
				return &schemas.ClothingItemAdded{ItemEvent: state}
			default:
				return &schemas.ClothingItemUpdated{ItemEvent: state}
			}
		},
	}
	// itemCounts has one row for each user, under itemCountID: the number of items that are not retired.
	itemCounts  = &producers.Table[int]{Name: "wardrobe.sizes"}
	itemCountID schemas.ID
)

// Module describes the wardrobe's tables.
var Module = producers.WriteModule{
	Module: module.Module{
		Name: "wardrobe", Migrations: migrations, Tables: []string{items.Name, itemCounts.Name},
		Topics: []schemas.Topic{schemas.WardrobeTopic}, Snapshot: items.Snapshot,
	},
	Restorers: producers.Restorers{Restorer},
}

type itemRow = producers.Row[item]

// WardrobeItem is an item as the API returns it.
type WardrobeItem struct {
	schemas.Item
	producers.Versioned
	Usable bool `json:"usable" doc:"Clean, available and not retired"`
}

// Identity returns the id.
func (i WardrobeItem) Identity() schemas.ID { return i.ID }

func newItemView(row itemRow) WardrobeItem {
	i := row.State.Item
	return WardrobeItem{i, row.Versioned(), isUsable(i.Laundry, i.Availability) && i.RetiredAt == nil}
}

func isUsable(laundry, availability string) bool {
	return laundry == Clean && availability == Available
}

// AddItem adds an item to the wardrobe.
func AddItem(tx *producers.TxContext, draft ItemDraft) (WardrobeItem, error) {
	itemCounts.Prefetch(tx, itemCountID)
	row, err := items.New(tx, draft.ID)
	if err != nil {
		return WardrobeItem{}, err
	}
	row.State, err = newItem(row.ID, draft, tx.Now)
	if err != nil {
		return WardrobeItem{}, err
	}
	items.Save(tx, &row)
	return newItemView(row), adjustItemCount(tx, +1)
}

func adjustItemCount(tx *producers.TxContext, delta int) error {
	count, _ := itemCounts.Get(tx, itemCountID)
	count.State += delta
	if delta > 0 && count.State > MaxItems {
		return apierror.Invalid("", "a wardrobe holds at most %d items, and this would make %d", MaxItems, count.State)
	}
	itemCounts.SaveWithoutEvent(tx, count)
	return nil
}

// UpdateItem edits an item that is at one of expectedVersions.
func UpdateItem(tx *producers.TxContext, id schemas.ID, patch ItemPatch, expectedVersions []int64) (WardrobeItem, error) {
	row, err := getItem(tx, id, expectedVersions)
	if err != nil {
		return WardrobeItem{}, err
	}
	if row.State.RetiredAt != nil {
		return WardrobeItem{}, apierror.New(apierror.CodeConflict, "", "the item is retired")
	}
	before := row.State
	if err := row.State.applyPatch(patch, tx.Now); err != nil {
		return WardrobeItem{}, err
	}
	saveItem(tx, &row, !reflect.DeepEqual(before.Item, row.State.Item) || row.State.hasClearedWears(before))
	return newItemView(row), nil
}

// RetireItem removes an item from the wardrobe. Its history is kept.
func RetireItem(tx *producers.TxContext, id schemas.ID, expectedVersions []int64) error {
	itemCounts.Prefetch(tx, itemCountID)
	row, err := getItem(tx, id, expectedVersions)
	if err != nil || row.State.RetiredAt != nil {
		return err
	}
	row.State.RetiredAt = &tx.Now
	items.Save(tx, &row)
	return adjustItemCount(tx, -1)
}

// WashItems records that items were washed at a time. Wears dated after it still count.
func WashItems(tx *producers.TxContext, ids []schemas.ID, at time.Time) ([]WardrobeItem, error) {
	return updateLaundryState(tx, ids, func(i *item) { i.recordWash(at) })
}

// AddWear counts a wear against each item. It accepts an item that is dirty, lent or retired, since the wear has happened.
func AddWear(tx *producers.TxContext, ids []schemas.ID, at time.Time) ([]WardrobeItem, error) {
	return updateLaundryState(tx, ids, func(i *item) { i.addWear(at) })
}

// RemoveWear undoes [AddWear].
func RemoveWear(tx *producers.TxContext, ids []schemas.ID, at time.Time) error {
	_, err := updateLaundryState(tx, ids, func(i *item) { i.removeWear(at) })
	return err
}

// PrefetchItems is [producers.Table.Prefetch] for items.
func PrefetchItems(tx *producers.TxContext, ids []schemas.ID) { items.Prefetch(tx, ids...) }

// updateLaundryState applies update to each item that is not retired. A repeated id counts once.
func updateLaundryState(tx *producers.TxContext, ids []schemas.ID, update func(*item)) (views []WardrobeItem, err error) {
	items.Prefetch(tx, ids...)
	seenIDs := make(map[schemas.ID]bool, len(ids))
	for index, id := range ids {
		if seenIDs[id] {
			continue
		}
		seenIDs[id] = true
		row, found := items.Get(tx, id)
		if !found {
			return nil, apierror.Invalid(fmt.Sprintf("itemIds[%d]", index), "the user has no item %s", id)
		}
		if before := row.State; before.RetiredAt == nil {
			row.State.WornAt = slices.Clone(before.WornAt)
			update(&row.State)
			if !row.State.WashedAt.Equal(before.WashedAt) || !slices.Equal(row.State.WornAt, before.WornAt) {
				saveItem(tx, &row, row.State.Laundry != before.Laundry || row.State.hasClearedWears(before))
			}
		}
		views = append(views, newItemView(row))
	}
	return views, nil
}

func getItem(tx *producers.TxContext, id schemas.ID, expectedVersions []int64) (itemRow, error) {
	row, found := items.Get(tx, id)
	if !found {
		return row, newItemNotFoundError(id)
	}
	return row, row.CheckVersion(expectedVersions)
}

func newItemNotFoundError(id schemas.ID) error {
	return apierror.NotFound("the user has no item %s", id)
}

// saveItem saves a row. needsEvent is true only for a change that subscribers can see, or that a recovery could not infer.
func saveItem(tx *producers.TxContext, row *itemRow, needsEvent bool) {
	if needsEvent {
		items.Save(tx, row)
	} else {
		items.SaveWithoutEvent(tx, *row)
	}
}
