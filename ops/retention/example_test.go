package retention_test

import (
	"fmt"
	"time"

	"github.com/outfitguru/outfitguru/ops/retention"
)

func ExampleWindows_Check() {
	fmt.Println(retention.Windows{KeepOutbox: 48 * time.Hour}.Check())
	fmt.Println(retention.Windows{KeepOutbox: time.Minute}.Check())
	// Output:
	// <nil>
	// --keep-outbox must be at least 1h, got 1m0s
}
