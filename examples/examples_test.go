//go:build kafka

// Package examples_test runs each example as another team would, against the whole product.
package examples_test

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/action"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// newCommand prepares a command that has only a subscriber's settings.
func newCommand(t *testing.T, s *apptest.Stack, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr, cmd.Env = t.Output(), append(os.Environ(),
		"OUTFITGURU_KAFKA_BROKERS="+strings.Join(s.Config.KafkaBrokers, ","),
		"OUTFITGURU_REGISTRY_URL="+s.Config.RegistryURL,
		"OUTFITGURU_TOPIC_PREFIX="+s.Config.TopicPrefix)
	return cmd
}

func runCommand(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	stdout, err := cmd.Output()
	testutil.RequireNoError(t, err)
	return strings.TrimSpace(string(stdout))
}

func runAction[Result any](t *testing.T, action action.Action[Result]) {
	t.Helper()
	_, err := action.Run(t.Context(), "test", nil)
	testutil.RequireNoError(t, err)
}

func republishAll(t *testing.T, s *apptest.Stack) {
	t.Helper()
	action, err := s.Ops.Repair.Republish(t.Context(), repair.RepublishRequest{From: "start"})
	testutil.RequireNoError(t, err)
	runAction(t, action)
}

// waitUntilCaughtUp waits until Kafka has every event, and the processors have caught up.
// One report is not enough, since it reads Postgres and Kafka at different moments.
func waitUntilCaughtUp(t *testing.T, s *apptest.Stack) {
	t.Helper()
	idleReportCount := 0
	testutil.WaitUntil(t, "the relay and the processors to catch up", func() bool {
		status, err := s.Ops.Status.Report(t.Context())
		testutil.RequireNoError(t, err)
		backlog := status.Outbox.Pending
		for _, processor := range status.Processors {
			if processor.Lag == nil {
				return false
			}
			backlog += *processor.Lag
		}
		idleReportCount++
		if backlog > 0 {
			idleReportCount = 0
		}
		return idleReportCount == 3
	})
}

func TestKcat_ListsAndReadsTopics(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	added := s.User("ann").Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Navy coat", "type": "coat"}, nil)
	waitUntilCaughtUp(t, s)
	kcat := func(args ...string) string {
		return runCommand(t, newCommand(t, s, "kcat", append([]string{"-b", s.Config.KafkaBrokers[0]}, args...)...))
	}
	listed := kcat("-L")
	for _, topic := range s.Ops.Topics() {
		if !strings.Contains(listed, `topic "`+topic+`"`) {
			t.Errorf("%s is not listed", topic)
		}
	}
	actual := kcat("-C", "-e", "-q", "-t", schemas.WardrobeTopic.WithPrefix(s.Config.TopicPrefix), "-f", `%k %h %s\n`)
	if !strings.HasPrefix(actual, "ann id="+added.Header.Get("Event-Id")+",type=ClothingItemAdded,") || !strings.Contains(actual, "Navy coat") {
		t.Errorf("kcat read %q", actual)
	}
}
