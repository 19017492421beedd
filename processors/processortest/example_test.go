package processortest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/processors/processortest"
	"github.com/outfitguru/outfitguru/schemas"
)

func ExampleHarness() {
	var t *testing.T                   // the argument of your test function
	var processor processors.Processor // the processor under test

	harness := processortest.New(t, processor)
	event := &schemas.OutfitWorn{}
	event.UserID = "ada"
	harness.Apply(event)
	rows := harness.Rows()

	harness.Apply(event) // a duplicate
	if actual := harness.Rows(); !slices.Equal(actual, rows) {
		t.Errorf("a duplicate changed the rows from %q to %q", rows, actual)
	}
}

func ExampleHistory() {
	events := processortest.History(rand.New(rand.NewPCG(1, 0)), []string{"ada"}, 100)
	fmt.Printf("%T of %s, version %d\n", events[0], events[0].Meta().UserID, events[0].Meta().AggregateVersion)
	// Output: *schemas.ClothingItemAdded of ada, version 1
}
