//go:build kafka

package examples_test

import (
	"path/filepath"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/kafka"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/repair"
	"github.com/outfitguru/outfitguru/schemas"
)

// It follows the procedure in docs/schemas.md.
func TestPythonExample_CatchesUpAfterSchemaIDsAreReplaced(t *testing.T) {
	t.Parallel()
	python := filepath.Join(installPython(t), "venv", "bin", "python")
	s := apptest.New(t)
	stop := s.Run(app.RoleAPI, app.RoleRelay)
	s.User("ann").AddItem("Published", "coat")
	s.WaitUntilPublished()
	stop()

	s.Config.RegistryURL = testutil.StartRegistryWithoutImport(t)
	result, err := s.NewProcess(s.Config).RestoreSchemas(t.Context(), func(string) error { return nil })
	testutil.RequireNoError(t, err)
	s.Run(app.RoleAPI, app.RoleRelay)
	s.User("ann").AddItem("New", "coat")
	s.WaitUntilPublished()

	group, database := s.Config.TopicPrefix+".python", filepath.Join(t.TempDir(), "events.db")
	reset := kafka.NewToolCommand(t.Context(), "org.apache.kafka.tools.consumer.group.ConsumerGroupCommand",
		"--bootstrap-server", s.Config.KafkaBrokers[0], "--group", group, "--topic", schemas.WardrobeTopic.WithPrefix(s.Config.TopicPrefix),
		"--reset-offsets", "--to-datetime", result.ReplacedAt.UTC().Format("2006-01-02T15:04:05.000Z"), "--execute")
	reset.Stderr = t.Output()
	runCommand(t, reset)
	republishAll(t, s)
	backfill, err := s.Ops.Repair.Backfill(repair.BackfillRequest{})
	testutil.RequireNoError(t, err)
	runAction(t, backfill)
	s.WaitUntilPublished()

	runCommand(t, newCommand(t, s, python, "python/subscriber.py", database, "--no-follow", "--group", group))
	const script = "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute('select (select count(*) from items), (select count(*) from changes)').fetchone())"
	if counts := runCommand(t, newCommand(t, s, python, "-c", script, database)); counts != "2 2" {
		t.Errorf("Python has %s items and changes, expected 2 of each", counts)
	}
}
