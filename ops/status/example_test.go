package status_test

import (
	"context"
	"fmt"
	"log"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/outfitguru/outfitguru/ops/services"
	"github.com/outfitguru/outfitguru/ops/status"
)

func ExampleReporter_Report() {
	var config services.Config // the installation's database, brokers and processors
	set := services.New(config)
	defer set.Close()

	report, err := set.Status.Report(context.Background())
	if err != nil {
		log.Print(err)
		return
	}
	for _, problem := range report.Problems {
		fmt.Printf("%s: %s. %s.\n", problem.Alert, problem.Summary, problem.Advice)
	}
}

func ExampleGauges() {
	var config services.Config // the installation's database, brokers and processors
	set := services.New(config)
	defer set.Close()

	prometheus.MustRegister(&status.Gauges{Report: set.Status.Report})
}
