package postgres_test

import (
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

var notesMigrations = fstest.MapFS{"migrations/001_notes.sql": {Data: []byte(`-- +goose Up
create schema notes;
create table notes.notes (id bigint generated always as identity primary key);`)}}

func TestTransact_RaisesSynchronousCommitOnlyFromOff(t *testing.T) {
	t.Parallel()
	databaseURL := testutil.CreateDatabase(t)
	const query = `select current_setting('synchronous_commit')`
	for configured, expected := range map[string]string{
		"off": "on", "false": "on", "local": "local", "remote_write": "remote_write", "on": "on", "remote_apply": "remote_apply",
	} {
		pool := testutil.OpenPool(t, databaseURL+"&synchronous_commit="+configured)
		var inTransact, inExec string
		testutil.RequireNoError(t, postgres.Transact(t.Context(), pool, func(tx *postgres.Tx) error {
			tx.Queue(query).QueryRow(func(row pgx.Row) error { return row.Scan(&inTransact) })
			return nil
		}))
		testutil.RequireNoError(t, postgres.ExecReturning(t.Context(), pool, query).Scan(&inExec))
		if inTransact != expected || inExec != expected {
			t.Errorf("synchronous_commit=%s is %s in Transact and %s in ExecReturning, expected %s", configured, inTransact, inExec, expected)
		}
	}
}

func TestMigrate_SurvivesCrashWithSynchronousCommitOff(t *testing.T) {
	t.Parallel()
	server := testutil.StartAsyncCommitPostgres(t)
	pool := testutil.OpenPool(t, server.URL("postgres"))
	testutil.RequireNoError(t, postgres.Migrate(t.Context(), pool, "notes", notesMigrations))
	server.CrashAndRestart()
	pool.Reset()
	testutil.RequireNoError(t, postgres.CheckMigrations(t.Context(), pool, "notes", notesMigrations))
}

func TestReadSnapshot_HasIdleTimeout(t *testing.T) {
	t.Parallel()
	var actual string
	testutil.RequireNoError(t, postgres.ReadSnapshot(t.Context(), testutil.OpenPool(t, testutil.CreateDatabase(t)), func(tx *postgres.Tx) error {
		tx.Queue(`select concat_ws(', ', current_setting('transaction_isolation'), current_setting('idle_in_transaction_session_timeout'))`).
			QueryRow(func(row pgx.Row) error { return row.Scan(&actual) })
		return nil
	}))
	if expected := "repeatable read, 10s"; actual != expected {
		t.Errorf("settings are %q, expected %q", actual, expected)
	}
}
