package doctor

// The services that are checked.
const (
	Postgres = "postgres"
	Kafka    = "kafka"
	Registry = "registry"
)

// Alerts, each a heading in the runbook.
const (
	ServiceUnreachable = "ServiceUnreachable"
	UnsafeSetting      = "UnsafeSetting"
	AccessDenied       = "AccessDenied"
	SetupRequired      = "SetupRequired"
	DatabaseReadOnly   = "DatabaseReadOnly"
	RegistryReset      = "RegistryReset"
)

// AlertServices lists, for each alert that only these checks raise, the services that it can be about.
var AlertServices = map[string][]string{
	UnsafeSetting:    {Postgres, Kafka, Registry},
	AccessDenied:     {Postgres, Kafka, Registry},
	SetupRequired:    {Postgres, Kafka},
	DatabaseReadOnly: {Postgres},
	RegistryReset:    {Registry},
}

// CheckConnection is the check that a service responds and accepts the credentials.
const CheckConnection = "connection"

// Finding is a problem or a notice for an operator, with its remediation.
type Finding struct {
	Alert     string `json:"alert" doc:"Its heading in the runbook. Empty for a notice"`
	Processor string `json:"processor,omitempty" doc:"The affected processor, if any"`
	Summary   string `json:"summary"`
	Advice    string `json:"advice" doc:"The remediation, with commands in backquotes"`
	Service   string `json:"service,omitempty" enum:"postgres,kafka,registry" doc:"Set if the doctor command reports it too"`
	Check     string `json:"check,omitempty" doc:"The setting or check of that service, such as cleanup.policy"`
}

// Report is the result of the checks.
type Report struct {
	// Healthy is true if there are no problems.
	Healthy bool `json:"healthy"`
	// Problems break a guarantee, or stop a role.
	Problems []Finding `json:"problems"`
	// Notices are limits of the installation, and checks that could not be made.
	Notices []Finding `json:"notices"`
}

// addFinding records a problem, or a notice if finding has no alert.
func (r *Report) addFinding(finding Finding) {
	if finding.Alert == "" {
		r.Notices = append(r.Notices, finding)
	} else {
		r.Problems = append(r.Problems, finding)
	}
}

// noAlert is the alert of a finding that does not fail the checks.
const noAlert = ""

func newFinding(alert, service, check, summary, advice string) Finding {
	return Finding{Alert: alert, Service: service, Check: check, Summary: summary, Advice: advice}
}
