package api

import (
	"context"
	"net/http"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

func (s *server) registerItemRoutes() {
	const tag = tagWardrobe
	registerWrite(s, route{id: "add-item", tag: tag, pattern: "POST /wardrobe/items", status: http.StatusCreated, summary: "Add an item"}, addItem)
	registerRead(s, route{id: "list-items", tag: tag, pattern: "GET /wardrobe/items", summary: "List items"}, s.listItems)
	registerRead(s, route{id: "get-item", tag: tag, pattern: "GET /wardrobe/items/{id}", summary: "Get an item, including a retired one"}, s.getItem)
	registerWrite(s, route{id: "change-item", tag: tag, pattern: "PATCH /wardrobe/items/{id}", status: http.StatusOK, summary: "Update an item; null clears an optional field"}, changeItem)
	registerWrite(s, route{id: "retire-item", tag: tag, pattern: "DELETE /wardrobe/items/{id}", status: http.StatusNoContent, summary: "Retire an item"}, retireItem)
}

func addItem(tx *producers.TxContext, in *createInput[wardrobe.ItemDraft]) (wardrobe.WardrobeItem, error) {
	return wardrobe.AddItem(tx, in.Body)
}

type listItemsInput struct {
	ReadInput
	PageInput
	Usable  string `query:"usable" enum:"true,false" doc:"true: only items that are clean and available. false: only the others"`
	Slot    string `query:"slot" enum:"top,bottom,one_piece,mid_layer,outerwear,footwear,accessory,base_layer"`
	Type    string `query:"type"`
	Retired bool   `query:"retired" doc:"List retired items instead of active ones"`
}

func (s *server) listItems(ctx context.Context, in *listItemsInput) (Page[wardrobe.WardrobeItem], error) {
	if err := text.CheckString("type", in.Type, 60); err != nil {
		return Page[wardrobe.WardrobeItem]{}, err
	}
	filter := wardrobe.Filter{Slot: in.Slot, Type: in.Type, Retired: in.Retired}
	if garmentType, found := garment.FindType(in.Type); found {
		filter.Type = garmentType.Name
	}
	if in.Usable != "" {
		filter.Usable = new(in.Usable == "true")
	}
	return listPage(in.PageInput, func(after string, limit int) ([]wardrobe.WardrobeItem, string, error) {
		return wardrobe.Reader{Pool: s.Reads}.List(ctx, in.UserID, filter, after, limit)
	})
}

func (s *server) getItem(ctx context.Context, in *getInput) (wardrobe.WardrobeItem, error) {
	return wardrobe.Reader{Pool: s.Reads}.Get(ctx, in.UserID, in.ID)
}

type changeItemInput struct {
	WriteInput
	Precondition
	ID   schemas.ID `path:"id"`
	Body wardrobe.ItemPatch
}

func changeItem(tx *producers.TxContext, in *changeItemInput) (wardrobe.WardrobeItem, error) {
	return wardrobe.UpdateItem(tx, in.ID, in.Body, in.parseExpectedVersions())
}

func retireItem(tx *producers.TxContext, in *deleteInput) (noContent, error) {
	return noContent{}, wardrobe.RetireItem(tx, in.ID, in.parseExpectedVersions())
}
