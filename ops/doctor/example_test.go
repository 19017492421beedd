package doctor_test

import (
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/ops/doctor"
	"github.com/outfitguru/outfitguru/ops/services"
)

func ExampleChecker_Run() {
	var config services.Config // the installation's database, brokers and processors
	set := services.New(config)
	defer set.Close()

	for _, problem := range set.Status.Checker.Run(context.Background()).Problems {
		fmt.Printf("%s: %s. %s.\n", problem.Alert, problem.Summary, problem.Advice)
	}
}

func ExampleTopic_ReportMissing() {
	finding := doctor.Topic{Name: "outfitguru.wears", Kind: doctor.EventTopic}.ReportMissing()
	fmt.Printf("%s: %s. %s.\n", finding.Alert, finding.Summary, finding.Advice)
	// Output: ProcessorDiverged: The topic outfitguru.wears is missing. Run `outfitguru recover`.
}
