package main

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestRepairCommands_FailWhenIncomplete(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Run("api", "relay")
	testutil.Exec(t, s.Pool, `alter table history.wears add constraint fault check (false)`)
	user := s.User("ada")
	user.LogWear("office", 1, user.AddItem("Navy coat", "coat"))
	s.WaitUntilPublished()
	runCommand := func(args ...string) *process { return startProcess(t, buildEnvironment(s), args...) }

	runCommand("replay", "history", "--from", "start").expectExit(false, "Applied 0, skipped 0, failed 1.")
	runCommand("dlq", "redrive", "history", "--all", "--json").expectExit(false, `{"applied":0,"skipped":0,"dead":1}`)
	testutil.Exec(t, s.Pool, `alter table history.wears drop constraint fault`)
	runCommand("dlq", "redrive", "history", "--all").expectExit(true, "Applied 1, skipped 0, failed 0.")

	testutil.Exec(t, s.Pool, `update outbox.events set created_at = created_at - interval '10 days'`)
	_, err := s.NewPruner().PruneOnce(t.Context())
	testutil.RequireNoError(t, err)
	runCommand("republish", "--from", "300h").expectExit(false, "have been pruned")
	runCommand("republish", "--from", "start").expectExit(true, "have been pruned")
}
