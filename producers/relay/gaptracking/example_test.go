package gaptracking_test

import (
	"fmt"

	"github.com/outfitguru/outfitguru/producers/relay/gaptracking"
)

// This is the worked example of the package comment.
func ExampleCursor() {
	var cursor gaptracking.Cursor
	for _, scan := range []gaptracking.Scan{
		{IDs: []int64{1, 2, 5}, OldestRunningXID: 100, FenceXID: 103},
		{OldestRunningXID: 100},
		{IDs: []int64{3}, OldestRunningXID: 100},
		{OldestRunningXID: 104},
	} {
		cursor.Advance(scan)
		ranges := cursor.Ranges()
		fmt.Println("gaps", ranges[:len(ranges)-1], "and ids above", cursor.HighestID())
	}
	// Output:
	// gaps [{3 4}] and ids above 5
	// gaps [{3 4}] and ids above 5
	// gaps [{4 4}] and ids above 5
	// gaps [] and ids above 5
}
