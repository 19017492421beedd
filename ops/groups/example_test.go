package groups_test

import (
	"context"
	"fmt"
	"log"

	"github.com/outfitguru/outfitguru/ops/groups"
)

func ExampleController_PlanReset() {
	var controller *groups.Controller // the Groups field of a services.Set

	plan, err := controller.PlanReset(context.Background(), "history", groups.ResetRequest{To: "2h"})
	if err != nil {
		log.Fatal(err)
	}
	skipped, repeated := plan.CountMovedOffsets()
	fmt.Printf("the reset would skip %d offsets and consume %d again\n", skipped, repeated)
}
