package app_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/ops/recovery"
)

// newStackWithPublishedEvents returns a stack on which no processor has run.
func newStackWithPublishedEvents(t *testing.T) *apptest.Stack {
	s := apptest.New(t)
	stop := s.Run(app.RoleAPI, app.RoleRelay)
	s.User("ann").SubmitNegativeShoeFeedback()
	s.WaitUntilPublished()
	stop()
	return s
}

// moveByLogicalReplication copies the stack's rows to a new database on the same server, and points the stack at that.
func moveByLogicalReplication(t *testing.T, s *apptest.Stack) {
	source, config := s.App, s.Config
	config.DatabaseURL = testutil.CreateDatabase(t)
	source.Pool.Reset()
	overwriteDatabase(t, config.DatabaseURL, source.Config.DatabaseURL)
	s.App = s.NewProcess(config)
	// This leaves what a schema-only dump would.
	testutil.Exec(t, s.Pool, testutil.QueryValue[string](t, s.Pool, `select 'truncate ' || string_agg(relid::regclass::text, ',') || ' restart identity' from pg_stat_user_tables`))

	// Within one server, a subscription cannot create its own slot.
	name := parseURL(t, config.DatabaseURL).Path[1:]
	testutil.Exec(t, source.Pool, `create publication everything for all tables`)
	testutil.Exec(t, source.Pool, `select pg_create_logical_replication_slot($1, 'pgoutput')`, name)
	testutil.Exec(t, s.Pool, fmt.Sprintf(`create subscription %s connection '%s' publication everything with (create_slot = false)`, name, source.Config.DatabaseURL))
	testutil.WaitUntil(t, "every table to be copied", func() bool {
		return testutil.QueryValue[bool](t, s.Pool, `select bool_and(srsubstate in ('s', 'r')) from pg_subscription_rel`)
	})
	testutil.Exec(t, s.Pool, `drop subscription `+name)
}

func TestSequences_RepairedAfterLogicalReplication(t *testing.T) {
	t.Parallel()
	s := newStackWithPublishedEvents(t)
	moveByLogicalReplication(t, s)

	process, logs := newLoggedProcess(t, s.Config)
	s.RunIn(process, app.RoleAPI)
	if reply := postItem(t, s, "bob"); reply.Status != http.StatusInternalServerError || !strings.Contains(logs.String(), "events_pkey") {
		t.Fatalf("status = %d, expected 500 and the constraint in the log", reply.Status)
	}
	testutil.RequireNoError(t, s.Setup(t.Context()))
	if lagging, err := postgres.FindLaggingSequences(t.Context(), s.Pool); err != nil || len(lagging) > 0 {
		t.Fatalf("after setup, FindLaggingSequences = %v, %v", lagging, err)
	}
	if reply := postItem(t, s, "bob"); reply.Status != http.StatusCreated {
		t.Fatalf("after setup, status = %d, expected 201", reply.Status)
	}

	testutil.Exec(t, s.Pool, `alter table outbox.events alter id restart`)
	_, err := s.Ops.Recovery.Recover(recovery.RecoverRequest{}).Run(t.Context(), "test", nil)
	testutil.RequireNoError(t, err)
	s.Run(app.RoleAll)
	expectPipelineToWork(t, s, "cy")
}

func TestSequences_EmittingProcessorRetriesUntilRepaired(t *testing.T) {
	t.Parallel()
	s := newStackWithPublishedEvents(t)
	// Each failed insert advances the sequence, so it must lag by more than the retries can cover.
	testutil.Exec(t, s.Pool, `
		insert into outbox.events (event_id, created_at, topic, user_id, type, correlation_id, traceparent, value)
		select gen_random_uuid(), now(), '', '', '', '', '', '' from generate_series(1, 2000);
		alter table outbox.events alter id restart`)

	s.Run(app.RoleAll)
	testutil.WaitUntil(t, "the processor to report the collision", func() bool {
		if count := testutil.QueryValue[int](t, s.Pool, `select count(*) from processing.dead_letters`); count != 0 {
			t.Fatalf("dead letter count = %d", count)
		}
		return testutil.QueryValue[bool](t, s.Pool, `select trouble like '%events_pkey%' from processing.consumers where name = 'preferences'`)
	})
	testutil.RequireNoError(t, s.Setup(t.Context()))
	expectPipelineToWork(t, s, "bob")
}
