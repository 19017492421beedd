package doctor_test

import (
	"net/url"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestPostgres_UnsafeServerSettings(t *testing.T) {
	t.Parallel()
	server := testutil.StartPostgres(t, map[string]string{"fsync": "off", "full_page_writes": "off", "wal_level": "replica"})
	s := apptest.New(t, func(config *app.Config) { config.DatabaseURL = server.URL("postgres") })
	durability := []string{"UnsafeSetting postgres fsync", "UnsafeSetting postgres full_page_writes"}
	waitForProblemsInStatus(t, s.App, durability...)

	config := s.Config
	config.Publisher = "debezium"
	waitForProblems(t, s.NewProcess(config), append(durability, "UnsafeSetting postgres wal_level")...)

	testutil.Exec(t, s.Pool, `create database latin encoding 'LATIN1' locale 'C' template template0`)
	config.Publisher, config.DatabaseURL = "relay", server.URL("latin")
	report := waitForProblems(t, s.NewProcess(config), append(durability, "UnsafeSetting postgres encoding")...)
	assertSummaryContains(t, report.Problems, "LATIN1")

	testutil.RequireNoError(t, server.Crash())
	waitForProblems(t, s.App, "ServiceUnreachable postgres connection")
}

func TestPostgres_LaggingSequenceAndUnloggedTable(t *testing.T) {
	t.Parallel()
	s := apptest.NewDurable(t)
	s.Run(app.RoleAPI)
	s.User("ada").AddItem("Navy coat", "coat")
	waitForProblems(t, s.App)

	testutil.Exec(t, s.Pool, `alter sequence outbox.events_id_seq restart; alter table processing.positions set unlogged`)
	report := waitForProblemsInStatus(t, s.App, "SetupRequired postgres sequences", "UnsafeSetting postgres unlogged")
	assertSummaryContains(t, report.Problems, "outbox.events_id_seq", "processing.positions")
	testutil.RequireNoError(t, s.Setup(t.Context()))
	waitForProblems(t, s.App, "UnsafeSetting postgres unlogged")
}

func TestPostgres_ReadOnlyDatabase(t *testing.T) {
	t.Parallel()
	s := apptest.NewDurable(t)
	testutil.PrepareReadOnlySwitch(t, s.Config.DatabaseURL)(true)
	waitForProblemsInStatus(t, s.NewProcess(s.Config), "DatabaseReadOnly postgres read_only")
}

func TestPostgres_RoleWithoutPrivileges(t *testing.T) {
	t.Parallel()
	s := apptest.NewDurable(t)
	role := s.Pool.Config().ConnConfig.Database
	testutil.Exec(t, s.Pool, `create role `+role+` login password 'secret' in role pg_read_all_data`)
	connectAs := func(databaseURL, password string) *app.App {
		parsed, err := url.Parse(databaseURL)
		testutil.RequireNoError(t, err)
		parsed.User = url.UserPassword(role, password)
		config := s.Config
		config.DatabaseURL = parsed.String()
		return s.NewProcess(config)
	}

	report := waitForProblemsInStatus(t, connectAs(s.Config.DatabaseURL, "secret"), "AccessDenied postgres privileges")
	assertSummaryContains(t, report.Problems, "outbox.events", "gaps.announced")
	waitForProblems(t, connectAs(s.Config.DatabaseURL, "wrong"), "AccessDenied postgres connection")
	report = waitForProblems(t, connectAs(testutil.CreateDurableDatabase(t), "secret"), "AccessDenied postgres privileges", "SetupRequired postgres migrations")
	assertSummaryContains(t, report.Problems, "grant create on database")
}
