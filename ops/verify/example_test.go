package verify_test

import (
	"context"
	"fmt"
	"log"

	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/ops/verify"
)

func ExampleVerifier_Verify() {
	var config services.Config // the installation's database, brokers and processors
	set := services.New(config)
	defer set.Close()

	verifier := verify.Verifier{System: set.System, Actions: set.Actions}
	verification, err := verifier.Verify().Run(context.Background(), "nightly-audit", nil)
	if err != nil {
		log.Print(err)
		return
	}
	for _, missing := range verification.MissingRanges {
		fmt.Printf("%d events of %s are %s; run `%s`\n", missing.Events, missing.Topic, missing.Summary, missing.Repair)
	}
}
