package main

import (
	"context"
	"errors"
	"log"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/faults/cluster"
	"github.com/outfitguru/outfitguru/faults/load"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// The test is not parallel, because it redirects the standard logger.
func TestRunRounds_LogsFailedRoundBeforeReturning(t *testing.T) {
	pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
	testutil.Exec(t, pool, `create schema outbox; create table outbox.events (resent boolean)`)
	var output strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&output)
	injectErr := errors.New("injection failed")
	failing := &faultKind{name: "failing", inject: func(context.Context, *run, fault) (func() error, error) { return nil, injectErr }}
	r := &run{Cluster: &cluster.Cluster{DB: pool}, load: &load.Load{}}

	err := r.runRounds(t.Context(), []round{{{faultKind: failing, target: "api"}}})

	if !errors.Is(err, injectErr) {
		t.Errorf("runRounds returned %v, expected %v", err, injectErr)
	}
	if expected := "round 1 failed: failing (api): injection failed"; !strings.Contains(output.String(), expected) {
		t.Errorf("the log is %q, expected it to contain %q", output.String(), expected)
	}
}
