package main

import (
	"net/http"
	"syscall"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestUpgrade_LaterDatabaseWorksUntilMigrationIsRequired(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	testutil.Exec(t, s.Pool, `
		do $$ declare name regclass; begin
			for name in select relid from pg_stat_user_tables join pg_class on oid = relid where schemaname <> 'public' and not relispartition loop
				execute format('alter table %s add column later text not null default %L', name, '');
			end loop;
		end $$;
		insert into `+postgres.VersionTable("wardrobe")+` (version_id, is_applied) values (900, true)`)
	startProcess(t, buildEnvironment(s), "setup").expectExit(true, "up to date")
	older := startServer(t, s, "all", reserveAddress(t))
	s.API = older.api
	ann := s.User("ann")
	ann.SubmitNegativeShoeFeedback()
	if open := apptest.List[any](ann, "/gaps?status=open"); len(open) != 1 {
		t.Errorf("the open gaps are %v", open)
	}
	for _, path := range []string{"/export", "/history", "/preferences", "/analytics", "/wardrobe/items"} {
		ann.Do(http.MethodGet, path, nil, nil)
	}
	older.sendSignal(syscall.SIGTERM)
	older.expectExit(true, "")

	testutil.Exec(t, s.Pool, `insert into outfitguru_required_migrations values ('wardrobe', 900)`)
	for _, args := range [][]string{{"setup"}, {"run", "relay"}, {"status"}} {
		startProcess(t, buildEnvironment(s), args...).expectExit(false, "too new for this release: it needs a release that has migration 900 of wardrobe")
	}
}

func TestRun_RequiresSetupWhileMigrationIsMissing(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	startProcess(t, buildEnvironment(s, "OUTFITGURU_DATABASE_URL="+testutil.CreateDatabase(t)), "run", "relay").expectExit(false, "run `outfitguru setup`")

	testutil.Exec(t, s.Pool, `drop schema history cascade; delete from `+postgres.VersionTable("history")+` where version_id > 0`)
	relay := startProcess(t, buildEnvironment(s), "run", "relay")
	relay.expectExit(false, "migration 1 of history has not run")
	relay.expectExit(false, "run `outfitguru setup`")
	startProcess(t, buildEnvironment(s), "setup").expectExit(true, "")
	startServer(t, s, "api", reserveAddress(t))
}
