package postgres_test

import (
	"maps"
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func newNotesPool(t *testing.T) *pgxpool.Pool {
	t.Parallel()
	pool := testutil.OpenPool(t, testutil.CreateDatabase(t))
	testutil.RequireNoError(t, postgres.Migrate(t.Context(), pool, "notes", notesMigrations))
	return pool
}

func TestRepairSequences_RaisesOnlyOwnLaggingSequences(t *testing.T) {
	pool := newNotesPool(t)
	testutil.Exec(t, pool, `
		insert into notes.notes overriding system value values (1);
		create table notes.ahead (id serial); insert into notes.ahead values (5); select setval('notes.ahead_id_seq', 100);
		create table notes.empty (id serial);
		create table other_application (id serial); insert into other_application values (5)`)
	lagging, err := postgres.FindLaggingSequences(t.Context(), pool)
	if err != nil || len(lagging) != 1 || lagging[0].String() != "sequence notes.notes_id_seq is at 0, below the highest id in notes.notes (1)" {
		t.Fatalf("FindLaggingSequences = %v, %v", lagging, err)
	}
	testutil.RequireNoError(t, postgres.RepairSequences(t.Context(), pool))
	for table, expected := range map[string]int{"notes.notes": 2, "notes.ahead": 101, "notes.empty": 1, "other_application": 1} {
		actual := testutil.QueryValue[int](t, pool, `select nextval($1::text::regclass)`, table+"_id_seq")
		if actual != expected {
			t.Errorf("the next id of %s is %d, expected %d", table, actual, expected)
		}
	}
}

func TestRepairSequences_DoesNotLowerConcurrentlyAdvancedSequence(t *testing.T) {
	pool := newNotesPool(t)
	testutil.Exec(t, pool, `insert into notes.notes overriding system value values (5)`)
	writer := testutil.BeginTransaction(t, pool, `insert into notes.notes default values`)
	repaired := make(chan error, 1)
	go func() { repaired <- postgres.RepairSequences(t.Context(), pool) }()
	testutil.WaitUntil(t, "the repair to wait for the writer", func() bool {
		return testutil.QueryValue[bool](t, pool, `select exists (select from pg_stat_activity where datname = current_database() and wait_event = 'relation')`)
	})
	_, err := writer.Exec(t.Context(), `insert into notes.notes select from generate_series(1, 10) on conflict do nothing`)
	testutil.RequireNoError(t, err)
	testutil.RequireNoError(t, writer.Commit(t.Context()))
	testutil.RequireNoError(t, <-repaired)
	id := testutil.QueryValue[int](t, pool, `insert into notes.notes default values returning id`)
	if id != 12 {
		t.Errorf("the next id is %d, expected 12", id)
	}
}

func TestMigrate_VersionTableSequenceLags(t *testing.T) {
	pool := newNotesPool(t)
	testutil.Exec(t, pool, `alter table `+postgres.VersionTable("notes")+` alter id restart`)
	nextRelease := maps.Clone(notesMigrations)
	nextRelease["migrations/002_title.sql"] = &fstest.MapFile{Data: []byte("-- +goose Up\nalter table notes.notes add title text;")}
	testutil.RequireNoError(t, postgres.Migrate(t.Context(), pool, "notes", nextRelease))
	testutil.RequireNoError(t, postgres.CheckMigrations(t.Context(), pool, "notes", nextRelease))
}
