package divergence_test

import (
	"context"
	"errors"
	"log"

	"github.com/outfitguru/outfitguru/ops/divergence"
	"github.com/outfitguru/outfitguru/processors"
)

func ExampleDetector_CheckPublishing() {
	var detector *divergence.Detector // the Divergence field of a services.Set

	switch err := detector.CheckPublishing(context.Background()); {
	case errors.Is(err, processors.ErrDiverged):
		log.Print("publishing must wait for a recovery: ", err)
	case err != nil:
		log.Print("the check failed, and can be retried: ", err)
	}
}
