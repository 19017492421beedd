package wardrobe

import (
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

// itemSummaries reads only what an import reports of an existing item, since a small file can name a whole wardrobe of large ones.
var itemSummaries = &producers.Table[item]{Name: `(
	select user_id, id, version, json_build_object('price', state -> 'price', 'retiredAt', state -> 'retiredAt') as state
	from ` + items.Name + `) summaries`}

// ImportResult is the outcome of one draft of an import.
type ImportResult struct {
	// Item has only its price and time of retirement if it existed before the import.
	Item WardrobeItem
	// Existed means that the wardrobe already had the draft's id, perhaps retired, so that nothing was added.
	Existed bool
	// Err is the validation error of a draft that was not added.
	Err error
}

// ImportItems adds each valid draft whose id is new. Every draft must have an id, and the request must set [producers.Request.DedicatedTx].
func ImportItems(tx *producers.TxContext, drafts []ItemDraft) ([]ImportResult, error) {
	itemCounts.Prefetch(tx, itemCountID)
	for _, draft := range drafts {
		itemSummaries.Prefetch(tx, *draft.ID)
	}
	results := make([]ImportResult, len(drafts))
	addedRows := map[schemas.ID]itemRow{} // itemSummaries is a query, so it does not show this request's saves to items
	for index, draft := range drafts {
		row, existed := addedRows[*draft.ID]
		if !existed {
			row, existed = itemSummaries.Get(tx, *draft.ID)
		}
		if !existed {
			row.State, results[index].Err = newItem(row.ID, draft, tx.Now)
			if results[index].Err != nil {
				continue
			}
			if normalized := row.State.Metadata; normalized != nil && *normalized == *draft.Metadata {
				row.State.Metadata = draft.Metadata // one copy in memory instead of two
			}
			items.Save(tx, &row)
			addedRows[row.ID] = row
		}
		results[index] = ImportResult{Item: newItemView(row), Existed: existed}
	}
	return results, adjustItemCount(tx, len(addedRows))
}
