package wardrobe_test

import (
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
)

func Example() {
	var unitOfWork *producers.UnitOfWork // from producers.Start

	response, err := unitOfWork.Do(context.Background(), producers.Request{UserID: "ann", Run: func(tx *producers.TxContext) (producers.Result, error) {
		item, err := wardrobe.AddItem(tx, wardrobe.ItemDraft{Name: "Navy coat", Type: "coat"})
		return producers.Result{Body: item, Version: item.Version}, err
	}})
	fmt.Println(string(response.Body), err)
}
