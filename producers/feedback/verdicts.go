package feedback

import (
	"fmt"
	"slices"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/producers/feedback/commentparser"
	"github.com/outfitguru/outfitguru/schemas"
)

// maxQuoteLength bounds the excerpt of the comment in each verdict, in characters.
const maxQuoteLength = 300

// buildFeedback builds feedback with a verdict for each worn item that the draft mentions. The user's own verdicts override the comment's.
func buildFeedback(id schemas.ID, draft FeedbackDraft, wear schemas.Wear) (schemas.Feedback, error) {
	worn := make([]commentparser.Item, len(wear.Items))
	for index, item := range wear.Items {
		worn[index] = commentparser.Item{Name: item.Name, Type: item.Type, Slot: item.Slot, Colors: item.Colors}
	}
	reading := commentparser.Read(draft.Comment, worn)

	verdicts := make([]schemas.Verdict, len(worn))
	for _, parsed := range reading.Verdicts {
		quote := fmt.Sprintf("%.*s", maxQuoteLength, parsed.Text)
		verdicts[parsed.Item] = schemas.Verdict{ItemID: wear.Items[parsed.Item].ID, Sentiment: parsed.Sentiment, Text: quote, Source: schemas.FromComment}
	}
	for index, given := range draft.Items {
		itemIndex := slices.IndexFunc(wear.Items, func(item schemas.WornItem) bool { return item.ID == given.ItemID })
		if field := fmt.Sprintf("items[%d].itemId", index); itemIndex < 0 {
			return schemas.Feedback{}, apierror.Invalid(field, "%s was not part of this wear", given.ItemID)
		} else if verdicts[itemIndex].Source == schemas.FromStructured {
			return schemas.Feedback{}, apierror.Invalid(field, "%s is named twice", given.ItemID)
		}
		verdicts[itemIndex] = schemas.Verdict{ItemID: given.ItemID, Sentiment: given.Sentiment, Source: schemas.FromStructured}
	}

	return schemas.Feedback{
		ID: id, WearID: wear.ID, Rating: draft.Rating, Comment: draft.Comment, Warmth: reading.Warmth,
		Reading: slices.DeleteFunc(verdicts, func(v schemas.Verdict) bool { return v.Source == "" }),
		WornAt:  wear.WornAt, Occasion: wear.Occasion, Items: wear.Items,
	}, nil
}
