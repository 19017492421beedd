package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/outfitguru/outfitguru/faults/check"
)

func (r *run) printReport(out io.Writer, result check.Result) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nFAULT\tTIMED FROM\tALONE\tMEDIAN\tMAX\tOVERLAPPING\tMEDIAN\tMAX")
	faults := 0
	for _, k := range faultKinds {
		alone, overlapping, from := r.recoveryTimes[recoveryKey{k, true}], r.recoveryTimes[recoveryKey{k, false}], "end"
		if k.isTolerated {
			from = "start"
		}
		if n := len(alone) + len(overlapping); n > 0 {
			faults += n
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", k.name, from, formatDurations(alone), formatDurations(overlapping))
		}
	}
	table.Flush()

	fmt.Fprintf(out, "\nSeed %d: %d faults in %s.\n", r.options.seed, faults, r.duration.Round(time.Second))
	fmt.Fprintf(out, "%d writes acknowledged and %d rejected, for %d users, with %d erasures. %d retries, and %d idempotent replays.\n",
		result.Acknowledged, result.Rejected, result.Users, result.Erasures, r.load.Retries.Load(), r.load.Replays.Load())
	fmt.Fprintf(out, "%d events in Kafka, %d redeliveries, and %d dead letters.\n", result.Events, result.Duplicates, result.DeadLetters)
	if len(r.rollbacks) > 0 {
		counts := result.RolledBack
		fmt.Fprintf(out, "%d rollbacks of Postgres, and %d runs of recover, of which %d were killed.\n", len(r.rollbacks), r.recoverRunCount, r.recoverKillCount)
		fmt.Fprintf(out, "%d writes rolled back, with %d erasures: %d acknowledged and published, %d published and retried before recover, %d acknowledged and never published.\n",
			counts.Writes, counts.Erasures, counts.Restored, counts.Reexecuted, counts.Lost)
		fmt.Fprintf(out, "%d retries got a restored reply. %d writes were rejected for referring to rolled-back data.\n", counts.Replayed, counts.DependentRejections)
	}
	fmt.Fprintln(out)
	for _, p := range result.Properties {
		if p.Violations == 0 {
			fmt.Fprintf(out, "PASS  %s.\n", p.Description)
			continue
		}
		fmt.Fprintf(out, "FAIL  %s. Violations: %d.\n", p.Description, p.Violations)
		for _, example := range p.Examples {
			fmt.Fprintf(out, "      %s\n", example)
		}
	}
}

func formatDurations(times []time.Duration) string {
	if len(times) == 0 {
		return "0\t-\t-"
	}
	slices.Sort(times)
	n := len(times)
	return fmt.Sprintf("%d\t%.1f s\t%.1f s", n, (times[(n-1)/2]+times[n/2]).Seconds()/2, times[n-1].Seconds())
}
