package ops_test

import (
	"fmt"
	"time"

	"github.com/outfitguru/outfitguru/ops"
)

func ExampleParsePosition() {
	now := time.Date(2026, 3, 5, 12, 0, 0, 0, time.UTC)
	byTime, _ := ops.ParsePosition("from", "2h", now)
	byOffset, _ := ops.ParsePosition("from", "wears:0:12, wears:3:7", now)
	fmt.Println(byTime.Time)
	fmt.Println(byOffset.Offsets)
	// Output:
	// 2026-03-05 10:00:00 +0000 UTC
	// [wears:0:12 wears:3:7]
}
