package api

import (
	"encoding/json"
	"net"
	"net/http"
	"time"

	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

func (s *server) registerLaundryRoutes() {
	registerWrite(s, route{id: "wash-items", tag: tagWardrobe, pattern: "POST /wardrobe/laundry", status: http.StatusOK, summary: "Record a wash", estimateWork: estimateWashBytes}, washItems)
}

// LaundryRequest names the items that were washed.
type LaundryRequest struct {
	ItemIDs  []schemas.ID `json:"itemIds" minItems:"1" maxItems:"1000"`
	WashedAt *time.Time   `json:"washedAt,omitempty" doc:"Default: now. Wears after this time still count towards the next wash"`
}

// LaundryResult lists the items after a wash.
type LaundryResult struct {
	Items []wardrobe.WardrobeItem `json:"items"`
}

func washItems(tx *producers.TxContext, in *createInput[LaundryRequest]) (LaundryResult, error) {
	washedAt, err := wardrobe.ResolvePastTime("washedAt", in.Body.WashedAt, tx.Now)
	if err != nil {
		return LaundryResult{}, err
	}
	items, err := wardrobe.WashItems(tx, in.Body.ItemIDs, washedAt)
	return LaundryResult{items}, err
}

// estimateWashBytes returns 0 for a wash that a shared batch can take, and otherwise its memory if every item has the maximum size.
func estimateWashBytes(body net.Buffers) int64 {
	const maxSharedItemCount, maxItemCount, bytesPerItem = 32, 1000, 160 << 10
	itemCount := min(countCommas(body), maxItemCount)
	if itemCount <= maxSharedItemCount {
		return 0
	}
	return itemCount * bytesPerItem
}

// washSummary has the fields of each washed item that change without an edit of its description.
type washSummary struct {
	Items []itemStatus `json:"items"`
}

type itemStatus struct {
	ID           schemas.ID `json:"id"`
	Version      int64      `json:"version"`
	Laundry      string     `json:"laundry"`
	Availability string     `json:"availability"`
	Usable       bool       `json:"usable"`
	RetiredAt    *time.Time `json:"retiredAt,omitempty"`
}

// Summarize implements [producers.Summarizer].
func (r LaundryResult) Summarize() any {
	return washSummary{column.Extract(r.Items, func(item *wardrobe.WardrobeItem) itemStatus {
		return itemStatus{item.ID, item.Version, item.Laundry, item.Availability, item.Usable, item.RetiredAt}
	})}
}

func (r *LaundryResult) applySummary(data []byte) error {
	var summary washSummary
	err := json.Unmarshal(data, &summary)
	for index, saved := range summary.Items[:min(len(summary.Items), len(r.Items))] {
		item := &r.Items[index]
		item.Version, item.Laundry, item.Availability, item.Usable, item.RetiredAt = saved.Version, saved.Laundry, saved.Availability, saved.Usable, saved.RetiredAt
	}
	return err
}
