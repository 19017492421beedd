package console

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/ops/groups"
	"github.com/outfitguru/outfitguru/ops/status"
)

// remediationLink links to the page that resolves an alert.
type remediationLink struct{ Label, URL string }

// remediationTitles has the page title of each alert that no single form resolves. Its steps are in remediation.html.
var remediationTitles = map[string]string{
	"ServiceUnreachable": "A service is unreachable",
	"OutboxStuck":        "Events are not reaching Kafka",
	"LagGrowing":         "A processor is behind",
	"ProcessorHeld":      "A processor keeps failing",
	"RetainedWAL":        "A replication slot is not being read",
	"UnsafeSetting":      "A setting can lose or block events",
	"AccessDenied":       "A service denies access",
	"SetupRequired":      "Setup is required",
	"DatabaseReadOnly":   "Postgres is read-only",
	"RegistryReset":      "The registry has lost our schema ids",
}

// RemediationLink returns the link to the form that resolves alert or, if there is none, to its instructions.
func (*overview) RemediationLink(alert status.Alert) remediationLink {
	processor := alert.Processor
	switch alert.Alert {
	case "DeadLetters":
		return remediationLink{"View dead letters", buildURL(basePath+"/dead-letters", "processor", processor)}
	case "LostRange":
		return remediationLink{"Rebuild…", buildURL(basePath+"/repairs", "processor", processor) + "#rebuild"}
	case "ProcessorDiverged":
		return remediationLink{"Recover…", basePath + "/repairs#recover"}
	case "ProcessorPaused":
		return remediationLink{"Resume…", buildURL(basePath+"/repairs", "processor", processor) + "#pause"}
	}
	return remediationLink{"What to do", buildURL(basePath+"/remedies/"+alert.Alert, "processor", processor)}
}

type remediationPage struct {
	Alert, Title string
	// Processor is empty unless the URL names a registered processor.
	Processor string
	// ActiveAlerts are the current instances of this alert.
	ActiveAlerts []status.Alert
	RejectedRows []status.RejectedRow
	// LaggingPartitions lists the processor's partitions with the highest lag.
	LaggingPartitions []groups.GroupOffset
}

const maxPartitionRows = 12

func loadRemediation(rc *requestContext) (any, error) {
	page := &remediationPage{Alert: chi.URLParam(rc.Request, "alert")}
	page.Title = remediationTitles[page.Alert]
	if page.Title == "" {
		return nil, newProblem(http.StatusNotFound, fmt.Sprintf("there are no instructions for the alert %.60q", page.Alert))
	}
	// The name appears in commands that operators copy, so it must never be arbitrary text from the URL.
	for _, processor := range rc.Processors {
		if processor.Name == rc.Form.Get("processor") {
			page.Processor = processor.Name
		}
	}
	var report status.SystemStatus
	if err := rc.getFromAPI("/v1/ops/status", &report); err != nil {
		return page, err
	}
	page.ActiveAlerts = slices.DeleteFunc(report.Problems, func(alert status.Alert) bool { return alert.Alert != page.Alert })
	switch {
	case page.Alert == "OutboxStuck":
		page.RejectedRows = report.Outbox.RejectedRows
	case page.Alert == "LagGrowing" && page.Processor != "" && report.KafkaError == "":
		var offsets groups.GroupOffsets
		err := rc.getFromAPI("/v1/ops/groups/"+page.Processor+"/offsets", &offsets)
		lagging := slices.DeleteFunc(offsets.Items, func(at groups.GroupOffset) bool { return at.Lag == 0 })
		slices.SortStableFunc(lagging, func(a, b groups.GroupOffset) int { return cmp.Compare(b.Lag, a.Lag) })
		page.LaggingPartitions = lagging[:min(len(lagging), maxPartitionRows)]
		return page, err
	}
	return page, nil
}
