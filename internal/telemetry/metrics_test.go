package telemetry_test

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

const deployDirectory = "../../deploy/"

func TestMain(m *testing.M) { testutil.Main(m) }

func scrapeMetrics(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url + "/metrics")
	testutil.RequireNoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	testutil.RequireNoError(t, err)
	return string(body)
}

func TestMetrics_NamedInDashboardAlertsAndDocsExist(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t)
	testutil.Exec(t, stack.Pool, `select pg_create_physical_replication_slot(current_database(), true, true)`)
	stack.Run(app.RoleAll)
	stack.User("ada").AddItem("Navy coat", "coat")
	var metrics string
	testutil.WaitUntil(t, "the relay's and Kafka's metrics", func() bool {
		metrics = scrapeMetrics(t, stack.API.URL)
		return strings.Contains(metrics, "outfitguru_relay_published_total") && strings.Contains(metrics, `outfitguru_service_up{service="kafka"} 1`)
	})

	for _, file := range []string{"grafana/dashboard.json", "prometheus/alerts.yml", "../docs/monitoring.md"} {
		text, err := os.ReadFile(deployDirectory + file)
		testutil.RequireNoError(t, err)
		names := regexp.MustCompile(`outfitguru_[a-z_]+`).FindAllString(string(text), -1)
		if len(names) == 0 {
			t.Errorf("%s names no metric", file)
		}
		for _, name := range names {
			if !regexp.MustCompile(`(?m)^(# TYPE )?` + name + `[ {]`).MatchString(metrics) {
				t.Errorf("%s names %s, which /metrics lacks", file, name)
			}
		}
	}
}

func TestGauges_ReportAStoppedProcessor(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t)
	stack.Run(app.RoleAPI, app.RoleRelay)
	stack.User("ada").AddItem("Navy coat", "coat")
	stack.WaitUntilPublished()
	testutil.WaitUntil(t, "the lag of analytics", func() bool {
		metrics := scrapeMetrics(t, stack.API.URL)
		return strings.Contains(metrics, `outfitguru_processor_lag{processor="analytics"} 1`) &&
			strings.Contains(metrics, `outfitguru_processor_members{processor="analytics"} 0`)
	})
}

func TestGauges_ReportTheDoctorsFindings(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t)
	config := stack.Config
	config.RegistryURL = testutil.StartRegistry(t) // an empty one
	stack.RunIn(stack.NewProcess(config), app.RoleAPI)
	testutil.WaitUntil(t, "the finding, and a zero for the others", func() bool {
		metrics := scrapeMetrics(t, stack.API.URL)
		return strings.Contains(metrics, `outfitguru_doctor_findings{alert="RegistryReset",service="registry"} 1`) &&
			strings.Contains(metrics, `outfitguru_doctor_findings{alert="UnsafeSetting",service="kafka"} 0`) &&
			strings.Contains(metrics, `outfitguru_service_up{service="registry"} 1`)
	})
}
