package wears_test

import (
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/wears"
	"github.com/outfitguru/outfitguru/schemas"
)

func Example() {
	var unitOfWork *producers.UnitOfWork // from producers.Start
	var coatID, bootsID schemas.ID       // items of the user

	response, err := unitOfWork.Do(context.Background(), producers.Request{UserID: "ann", Run: func(tx *producers.TxContext) (producers.Result, error) {
		wear, err := wears.LogWear(tx, wears.WearDraft{ItemIDs: []schemas.ID{coatID, bootsID}, Occasion: "office"})
		return producers.Result{Body: wear, Version: wear.Version}, err
	}})
	fmt.Println(string(response.Body), err)
}
