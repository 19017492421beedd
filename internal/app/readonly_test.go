package app_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
)

func getReadinessStatus(t *testing.T, s *apptest.Stack) int {
	t.Helper()
	reply, err := s.API.Send(t.Context(), http.MethodGet, "/readyz", nil, nil)
	testutil.RequireNoError(t, err)
	return reply.Status
}

// expectWritesToResume runs every role on a stack whose sessions are read-only, and then calls makeWritable.
// The stack's user "ann" must have one item.
func expectWritesToResume(t *testing.T, s *apptest.Stack, config app.Config, newUserID string, makeWritable func()) {
	process, logs := newLoggedProcess(t, config)
	stop := s.RunIn(process, app.RoleAll)
	defer stop()
	if reply := postItem(t, s, "writer"); reply.Status != http.StatusServiceUnavailable || reply.Header.Get("Retry-After") == "" {
		t.Errorf("write status = %d with headers %v, expected 503 with Retry-After", reply.Status, reply.Header)
	}
	if status := getReadinessStatus(t, s); status != http.StatusServiceUnavailable {
		t.Errorf("/readyz status = %d, expected 503", status)
	}
	if items := apptest.List[any](s.User("ann"), "/wardrobe/items"); len(items) != 1 {
		t.Errorf("items = %v, expected 1", items)
	}
	waitForLog := func(message string) {
		testutil.WaitUntil(t, message, func() bool { return strings.Contains(logs.String(), message) })
	}
	waitForLog("writes fail until Postgres is writable")
	waitForLog("publishing is suspended")

	makeWritable()
	waitForLog("Postgres is writable again")
	if reply, readiness := postItem(t, s, "writer"), getReadinessStatus(t, s); reply.Status != http.StatusCreated || readiness != http.StatusOK {
		t.Fatalf("write status = %d and /readyz status = %d, expected 201 and 200", reply.Status, readiness)
	}
	expectPipelineToWork(t, s, newUserID)
}

func newStackWithOneItem(t *testing.T, changes ...func(*app.Config)) *apptest.Stack {
	s := apptest.New(t, changes...)
	stop := s.Run(app.RoleAPI)
	defer stop()
	s.User("ann").AddItem("Cap", "hat")
	return s
}

func TestReadOnly_WritesResumeAfterDefaultTransactionReadOnly(t *testing.T) {
	t.Parallel()
	s := newStackWithOneItem(t)
	setReadOnly := testutil.PrepareReadOnlySwitch(t, s.Config.DatabaseURL)
	setReadOnly(true)
	expectWritesToResume(t, s, s.Config, "bob", func() { setReadOnly(false) })
}

func TestReadOnly_WritesResumeAfterConnectingToStandby(t *testing.T) {
	t.Parallel()
	primary := testutil.StartPostgres(t, nil)
	s := newStackWithOneItem(t, withDatabaseURL(primary.URL("postgres")))
	standby, err := primary.StartStandby(t.Context(), primary.Config.Dir+"-standby", primary.Addr())
	testutil.RequireNoError(t, err)
	t.Cleanup(func() { _ = standby.Crash() })
	configWithHosts := func(hosts string) app.Config {
		config := s.Config
		config.DatabaseURL = strings.Replace(config.DatabaseURL, primary.Addr(), hosts, 1)
		return config
	}

	// The address moves to the primary, and the connections to the standby stay open.
	address := testutil.NewProxy(t, standby.Addr())
	expectWritesToResume(t, s, configWithHosts(address.Addr()), "bob", func() { address.SetTarget(primary.Addr()) })

	// The first of two hosts is the standby, and the second starts to answer.
	secondHost := testutil.NewProxy(t, primary.Addr())
	secondHost.Cut()
	expectWritesToResume(t, s, configWithHosts(standby.Addr()+","+secondHost.Addr()), "cy", secondHost.Restore)

	// A lagging standby is behind the groups' offsets, which must not count as a restore.
	testutil.Exec(t, testutil.OpenPool(t, standby.URL("postgres")), `select pg_wal_replay_pause()`)
	s.Run(app.RoleAll)
	expectPipelineToWork(t, s, "dee")
	onStandby, kafka := s.NewProcess(configWithHosts(standby.Addr())), testutil.NewKafkaClient(t, s.Config.KafkaBrokers)
	if err := onStandby.Runners[0].Offsets.CheckDivergence(t.Context(), kafka); !postgres.IsReadOnly(err) || errors.Is(err, processors.ErrDiverged) {
		t.Errorf("CheckHistory on a standby returned %v, expected a read-only error and no divergence", err)
	}
}
