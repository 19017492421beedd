//go:build kafka

package ops_test

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/status"
)

func TestResetOffsets_WithKafkaToolAppliesNothingTwice(t *testing.T) {
	c := newCounterFixture(t)
	testutil.RunInBackground(t, c.runner.Run)
	c.produceRecords(c.newWearRecords(30, "work")...)
	c.waitUntilConsumed("counter")

	for _, step := range []struct {
		to           string
		lag, applied int
	}{{"--to-latest", 0, 30}, {"--to-earliest", 50, 50}} {
		runAction(c.Ops.Groups.Pause("counter")).requireResult(t)
		c.waitForStatus("the members to leave", func(report status.SystemStatus) bool { return *report.Processors[0].Members == 0 })
		c.produceRecords(c.newWearRecords(10, "work")...)
		if output, err := kafka.NewToolCommand(t.Context(), "org.apache.kafka.tools.consumer.group.ConsumerGroupCommand", "--bootstrap-server", c.Config.KafkaBrokers[0],
			"--group", c.runner.Group(), "--reset-offsets", "--all-topics", step.to, "--execute").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		c.waitForStatus("the reset", func(report status.SystemStatus) bool { return *report.Processors[0].Lag == int64(step.lag) })
		runAction(c.Ops.Groups.Resume("counter", groups.ResumeRequest{})).requireResult(t)
		c.waitForStatus("a member", func(report status.SystemStatus) bool { return *report.Processors[0].Members == 1 })
		c.waitUntilConsumed("counter")
		c.expectCounts(step.applied, 0)
	}
}
