package wardrobe

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/internal/validate"
	"github.com/outfitguru/outfitguru/schemas"
)

// Restorer restores items. Events show an item's laundry state and not the evidence for it, which is inferred.
var Restorer = producers.Restorer{
	State: (*schemas.Item)(nil), Check: checkEvent, Restore: restoreItem, Repair: publishLaundryState,
	Creation: func(event schemas.Event) schemas.Event {
		state := getState(event)
		state.RetiredAt = nil
		return items.BuildEvent(item{Item: state}, 1)
	},
	View: func(event schemas.Event) any {
		return newItemView(itemRow{Version: event.Meta().AggregateVersion, State: item{Item: getState(event)}})
	},
	Remove: func(tx *producers.TxContext, id schemas.ID) error { return RetireItem(tx, id, nil) },
}

func getState(event schemas.Event) schemas.Item { return *event.State().(*schemas.Item) }

func checkEvent(event schemas.Event) (err error) {
	state := getState(event)
	if state.Metadata != nil {
		_, err = normalizeMetadata(*state.Metadata)
	}
	return cmp.Or(err, validate.CheckAggregateID(event, state.ID), checkItem(state), checkOneOf("laundry", state.Laundry, []string{Clean, Dirty}))
}

// BuildCreation returns the event that would have added a worn item, with its type's defaults for what a wear does not record.
func BuildCreation(wornItem schemas.WornItem, addedAt time.Time) schemas.Event {
	garmentType, isKnown := garment.FindType(wornItem.Type)
	if !isKnown {
		garmentType = garment.CustomType(wornItem.Type, wornItem.Slot)
	}
	created := newDefaultItem(wornItem.ID, wornItem.Name, garmentType, addedAt)
	created.Slot, created.Colors, created.Laundry = wornItem.Slot, wornItem.Colors, Clean
	event := items.BuildEvent(created, 1)
	event.Meta().AggregateID = wornItem.ID
	return event
}

func restoreItem(tx *producers.TxContext, lost producers.LostEvent) error {
	itemCounts.Prefetch(tx, itemCountID)
	before, _ := items.Get(tx, lost.Event.Meta().AggregateID)
	row, applies := items.Restore(tx, lost)
	if !applies {
		return nil
	}
	published, meta := getState(lost.Event), lost.Event.Meta()
	// Only a wash raises the version of a clean item and changes none of its fields.
	if published.Laundry == Clean && !lost.IsRestatement && meta.AggregateVersion > before.Version && isSameState(published, before.State.Item) {
		row.State.WashedAt = maxTime(row.State.WashedAt, meta.OccurredAt)
	}
	row.State.inferEvidence(published.Laundry, meta.OccurredAt)
	items.SaveWithoutEvent(tx, row)
	// MaxItems does not apply: each history was within it, but their union may exceed it.
	count, _ := itemCounts.Get(tx, itemCountID)
	count.State += countLive(row) - countLive(before)
	itemCounts.SaveWithoutEvent(tx, count)
	return nil
}

// isSameState compares as JSON, in which a nil slice is an empty one.
func isSameState(a, b schemas.Item) bool {
	aJSON, aErr := json.Marshal(a)
	bJSON, bErr := json.Marshal(b)
	return aErr == nil && bErr == nil && bytes.Equal(aJSON, bJSON)
}

func maxTime(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }

func countLive(row itemRow) int {
	if row.Version == 0 || row.State.RetiredAt != nil {
		return 0
	}
	return 1
}

// inferEvidence adds the wash, or the user's report that the item is dirty, without which a published state cannot be explained.
// Evidence has times, so it combines with that of writes made after the restore.
func (i *item) inferEvidence(publishedLaundry string, at time.Time) {
	if publishedLaundry == Dirty && !i.isDirtyAt(math.MaxInt64) {
		i.SoiledAt = maxTime(i.SoiledAt, at)
	} else if publishedLaundry == Clean && i.isDirtyAt(at.UnixMicro()) {
		i.WashedAt = maxTime(i.WashedAt, at)
	}
}

// RestoreWear counts a lost wear, or its retraction, against its items. Their laundry state stays as it was last published.
func RestoreWear(tx *producers.TxContext, wear schemas.Wear, lost producers.LostEvent) {
	occurredAt := lost.Event.Meta().OccurredAt
	for _, wornItem := range wear.Items {
		row, found := items.Get(tx, wornItem.ID)
		if !found || row.State.RetiredAt != nil {
			continue
		}
		state, publishedLaundry := &row.State, row.State.Laundry
		if wear.Retracted {
			state.removeWear(wear.WornAt)
		} else {
			state.addWear(wear.WornAt)
		}
		hasOwnEvent := slices.Contains(lost.RequestAggregateIDs, wornItem.ID)
		if lost.IsComplete && !hasOwnEvent && publishedLaundry == Clean && state.isDirtyAt(occurredAt.UnixMicro()) {
			// The wear left the item clean, so a wash came before it. A wash that clears no wear publishes nothing.
			state.recordWash(wear.WornAt.Add(-time.Microsecond))
			state.inferEvidence(Clean, occurredAt)
		}
		state.Laundry = publishedLaundry
		items.SaveWithoutEvent(tx, row)
	}
}

// publishLaundryState emits the laundry state that follows from the evidence, if that is not the published one.
func publishLaundryState(tx *producers.TxContext, id schemas.ID) error {
	row, found := items.Get(tx, id)
	if found && row.State.RetiredAt == nil {
		publishedLaundry := row.State.Laundry
		row.State.recomputeLaundryState()
		saveItem(tx, &row, row.State.Laundry != publishedLaundry)
	}
	return nil
}
