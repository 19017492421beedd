package commentparser_test

import (
	"fmt"

	"github.com/outfitguru/outfitguru/producers/feedback/commentparser"
)

func ExampleRead() {
	worn := []commentparser.Item{
		{Name: "Wool coat", Type: "coat", Slot: "outerwear"},
		{Name: "Black oxfords", Type: "dress_shoes", Slot: "footwear"},
	}
	for _, verdict := range commentparser.Read("The coat worked, but I hated these shoes", worn).Verdicts {
		fmt.Printf("%s: %+.2f %q\n", worn[verdict.Item].Name, verdict.Sentiment, verdict.Text)
	}
	// Output:
	// Wool coat: +0.60 "The coat worked"
	// Black oxfords: -0.95 "I hated these shoes"
}
