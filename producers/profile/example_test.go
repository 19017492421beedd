package profile_test

import (
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/profile"
)

func Example() {
	var unitOfWork *producers.UnitOfWork // from producers.Start

	response, err := unitOfWork.Do(context.Background(), producers.Request{UserID: "ann", Run: func(tx *producers.TxContext) (producers.Result, error) {
		updated, err := profile.SetProfile(tx, profile.ProfileDraft{TimeZone: "Europe/Lisbon", Likes: []string{"navy", "skirts"}}, nil)
		return producers.Result{Body: updated, Version: updated.Version}, err
	}})
	fmt.Println(string(response.Body), err)
}
