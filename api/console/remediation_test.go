package console

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/status"
)

func TestRemediation_CoversEveryRunbookAlert(t *testing.T) {
	t.Parallel()
	runbook, err := os.ReadFile("../../docs/runbook.md")
	testutil.RequireNoError(t, err)
	alerts := regexp.MustCompile(`(?m)^## (\w+)$`).FindAllStringSubmatch(string(runbook), -1)
	if len(alerts) < len(remediationTitles) {
		t.Fatalf("the runbook has only %q", alerts)
	}
	for _, heading := range alerts {
		alert := heading[1]
		linkURL := new(overview).RemediationLink(status.Alert{Alert: alert, Processor: "gaps", Summary: "history is gone"}).URL
		expected := "?processor=gaps"
		if alert == "ProcessorDiverged" { // a recovery is of all processors
			expected = "/repairs#recover"
		}
		if !strings.Contains(linkURL, expected) {
			t.Errorf("%s leads to %s", alert, linkURL)
		}
		if !strings.HasPrefix(linkURL, basePath+"/remedies/") {
			continue
		}
		var html strings.Builder
		testutil.RequireNoError(t, getTemplates()["remediation"].ExecuteTemplate(&html, "content", templateData{Data: &remediationPage{Alert: alert, Processor: "gaps"}}))
		if remediationTitles[alert] == "" || strings.Count(html.String(), "<li>") < 2 {
			t.Errorf("%s has no steps of its own", alert)
		}
	}
}
