package feedback_test

import (
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/producers/feedback"
	"github.com/outfitguru/outfitguru/schemas"
)

func Example() {
	var unitOfWork *producers.UnitOfWork // from producers.Start
	var wearID schemas.ID                // a wear of the user

	response, err := unitOfWork.Do(context.Background(), producers.Request{UserID: "ann", Run: func(tx *producers.TxContext) (producers.Result, error) {
		submitted, err := feedback.SubmitFeedback(tx, feedback.FeedbackDraft{WearID: wearID, Rating: 2, Comment: "I hated these boots"})
		return producers.Result{Body: submitted, Version: submitted.Version}, err
	}})
	fmt.Println(string(response.Body), err)
}
