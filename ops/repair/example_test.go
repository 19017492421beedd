package repair_test

import (
	"context"
	"fmt"
	"log"

	"github.com/outfitguru/outfitguru/ops/repair"
)

// A dry run finds the users whose derived state is wrong, and changes nothing.
func ExampleRepairer_Rebuild() {
	var repairer *repair.Repairer // the Repair field of a services.Set

	rebuild, err := repairer.Rebuild("history", repair.RebuildRequest{DryRun: true})
	if err != nil {
		log.Fatal(err) // the request is invalid, and no action was recorded
	}
	result, err := rebuild.Run(context.Background(), "operator@example.com", func(done, total int64) { log.Printf("%d of %d users", done, total) })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.ChangedUsers)
}
