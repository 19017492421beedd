package recovery_test

import (
	"context"
	"fmt"
	"log"

	"github.com/outfitguru/outfitguru/ops/recovery"
)

// A dry run reports what a restore has lost, and changes nothing.
func ExampleRecoverer_Recover() {
	var recoverer *recovery.Recoverer // the Recovery field of a services.Set

	result, err := recoverer.Recover(recovery.RecoverRequest{DryRun: true}).Run(context.Background(), "operator@example.com", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Kafka holds %d events that the database lacks; damaged topics: %v\n", result.LaterEvents, result.DamagedTopics)
}
