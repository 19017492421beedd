package doctor_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/doctor"
	"github.com/outfitguru/outfitguru/ops/status"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// listKeys describes each finding as "ALERT SERVICE CHECK", in sorted order.
func listKeys(findings []doctor.Finding) (keys []string) {
	for _, finding := range findings {
		keys = append(keys, strings.TrimSpace(finding.Alert+" "+finding.Service+" "+finding.Check))
	}
	slices.Sort(keys)
	return keys
}

// waitForProblems waits until the doctor reports exactly the expected keys, and returns the report.
func waitForProblems(t *testing.T, process *app.App, expected ...string) (report doctor.Report) {
	t.Helper()
	slices.Sort(expected)
	defer func() {
		if t.Failed() {
			t.Logf("last report: %+v", report)
		}
	}()
	testutil.WaitUntil(t, "the problems "+strings.Join(expected, ", "), func() bool {
		report = process.Ops.Status.Doctor(t.Context())
		return slices.Equal(listKeys(report.Problems), expected) && report.Healthy == (len(expected) == 0)
	})
	return report
}

// waitForProblemsInStatus is [waitForProblems], and then waits until the status lists the same findings.
func waitForProblemsInStatus(t *testing.T, process *app.App, expected ...string) doctor.Report {
	t.Helper()
	report := waitForProblems(t, process, expected...)
	testutil.WaitUntil(t, "the status to list the same findings", func() bool {
		systemStatus, err := process.Ops.Status.Report(t.Context())
		testutil.RequireNoError(t, err)
		return !systemStatus.Healthy && !slices.ContainsFunc(report.Problems, func(finding doctor.Finding) bool {
			return !slices.ContainsFunc(systemStatus.Problems, func(alert status.Alert) bool {
				alert.Summary = finding.Summary // it may quote whichever of several concurrent requests failed first
				return alert == status.Alert(finding)
			})
		})
	})
	return report
}

func assertSummaryContains(t *testing.T, findings []doctor.Finding, expected ...string) {
	t.Helper()
	for _, text := range expected {
		if !slices.ContainsFunc(findings, func(finding doctor.Finding) bool { return strings.Contains(finding.Summary, text) }) {
			t.Errorf("no summary contains %q: %+v", text, findings)
		}
	}
}
