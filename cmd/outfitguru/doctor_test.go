package main

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/doctor"
)

func TestDoctor_ExitsNonZeroOnAProblem(t *testing.T) {
	t.Parallel()
	s := apptest.NewDurable(t)
	startProcess(t, buildEnvironment(s), "doctor").expectExit(true, "No problems found")

	beforeSetup := buildEnvironment(s, "OUTFITGURU_DATABASE_URL="+testutil.CreateDurableDatabase(t), "OUTFITGURU_TOPIC_PREFIX=new"+s.Config.TopicPrefix,
		"OUTFITGURU_REGISTRY_URL=http://"+reserveAddress(t))
	output, exitErr := newCommand(t, beforeSetup, "doctor", "--json").Output()
	var report doctor.Report
	testutil.RequireNoError(t, json.Unmarshal(output, &report))
	var alerts []string
	for _, problem := range report.Problems {
		alerts = append(alerts, problem.Alert)
	}
	if exitErr == nil || report.Healthy || !slices.Equal(alerts, []string{doctor.SetupRequired, doctor.ServiceUnreachable}) {
		t.Errorf("before setup and without a registry, exit error = %v and output = %s", exitErr, output)
	}
}
