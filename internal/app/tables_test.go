package app_test

import (
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestSetup_RejectsUserTableThatErasureMisses(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	testutil.Exec(t, s.Pool, `create table unrelated (user_id text)`)
	for _, table := range []string{"wardrobe.notes", "gaps.notes"} {
		testutil.Exec(t, s.Pool, `create table `+table+` (user_id text)`)
		if err := s.Setup(t.Context()); err == nil || !strings.Contains(err.Error(), table) {
			t.Errorf("with %s, Setup returned %v", table, err)
		}
		testutil.Exec(t, s.Pool, `drop table `+table)
	}
	testutil.RequireNoError(t, s.Setup(t.Context()))
}
