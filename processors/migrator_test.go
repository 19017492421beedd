package processors_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMigrate_RefusesUserTableThatErasureMisses(t *testing.T) {
	t.Parallel()
	pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
	testutil.Exec(t, pool, `create table unrelated (user_id text); create table commented (user_id text)`)
	processor := newCounter("team")
	processor.Tables = []string{"listed"}
	processor.Migrations = fstest.MapFS{"migrations/001_tables.sql": {Data: []byte(`-- +goose Up
		-- create table commented (user_id text);
		create table listed (user_id text primary key) partition by hash (user_id);
		create table listed_0 partition of listed for values with (modulus 1, remainder 0);
		create table cascading (user_id text not null references listed on delete cascade);
		create table lookup (word text);
		create index on unrelated (user_id);
		CREATE TABLE IF NOT EXISTS "Notes" (user_id text);
		create table draft (id integer);
		alter table draft rename to renamed;
		alter table renamed add column user_id text;
		create schema team;
		select * into team.copied from listed;`)}}
	migrate := func() error {
		runner, err := processors.New(processor, processors.Config{DB: pool, Schemas: schemas.NewDecoder(schemas.DefaultCatalog)})
		testutil.RequireNoError(t, err)
		return runner.Migrator.Migrate(t.Context())
	}

	for range 2 { // the second time, the migration has already run
		if err := migrate(); err == nil || !strings.Contains(err.Error(), `: "Notes", renamed, team.copied;`) {
			t.Fatalf("unexpected error: %v", err)
		}
	}
	processor.Tables, processor.PreservedTables = []string{"listed", `"Notes"`}, []string{"public.renamed", "team.copied"}
	testutil.RequireNoError(t, migrate())
}
