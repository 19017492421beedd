package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/outfitguru/outfitguru/internal/backoff"
)

// Errors for a release that cannot use a database.
var (
	ErrNotSetUp = errors.New("the database is not set up for this release: run `outfitguru setup`")
	ErrTooNew   = errors.New("the database is too new for this release")
)

// VersionTable names the table that records which of a module's migrations have run.
func VersionTable(moduleName string) string { return "outfitguru_migrations_" + moduleName }

// A migration that would break earlier releases inserts its module (the column "part") and the oldest migration that a release must know.
const createRequiredMigrationsSQL = `create table if not exists outfitguru_required_migrations (part text not null, version bigint not null)`

// Migrate runs the goose files in the directory "migrations" that have not run yet. Concurrent calls are serialized.
func Migrate(ctx context.Context, pool *pgxpool.Pool, moduleName string, files fs.FS) error {
	directory, err := fs.Sub(files, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(pool), directory,
		goose.WithTableName(VersionTable(moduleName)), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return fmt.Errorf("read the migrations of %s: %w", moduleName, err)
	}
	defer provider.Close()

	if err := CheckEncoding(ctx, pool); err != nil {
		return err
	}
	lockConn, err := acquireMigrationLock(ctx, pool)
	if err != nil {
		return fmt.Errorf("migrate %s: %w", moduleName, err)
	}
	defer lockConn.Close(ctx)
	if err := CheckMigrations(ctx, pool, moduleName, files); !errors.Is(err, ErrNotSetUp) {
		return err
	}
	err = applyMigrations(ctx, pool, provider)
	if err == nil {
		// goose commits at the session's synchronous_commit. A later durable write flushes its commits too,
		// and this connection would not have survived a crash in between.
		_, err = lockConn.Exec(ctx, durableCommit+`; update `+VersionTable(moduleName)+` set tstamp = tstamp where version_id = 0; commit`)
	}
	if err != nil {
		return fmt.Errorf("migrate %s: %w", moduleName, err)
	}
	return nil
}

func applyMigrations(ctx context.Context, pool *pgxpool.Pool, provider *goose.Provider) error {
	if err := ensureVersionSchema(ctx, pool); err != nil {
		return err
	}
	if _, err := Exec(ctx, pool, createRequiredMigrationsSQL); err != nil {
		return err
	}
	// goose's version table has an identity column, and a migration may insert into another table that has one.
	if err := RepairSequences(ctx, pool); err != nil {
		return err
	}
	_, err := provider.Up(ctx)
	return err
}

// acquireMigrationLock returns a connection that blocks other migrations until it is closed. The lock is transaction-level:
// goose's own is session-level, and behind a pooler it would pass to the session's next client.
func acquireMigrationLock(ctx context.Context, pool *pgxpool.Pool) (*pgx.Conn, error) {
	pooled, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	conn := pooled.Hijack()
	_, err = conn.Exec(ctx, `begin isolation level read committed; set local idle_in_transaction_session_timeout = 0`)
	// Waiting inside a statement would hold a snapshot, which blocks a concurrent index build.
	for retryBackoff := (backoff.Backoff{Min: 10 * time.Millisecond, Max: time.Second}); err == nil; {
		var acquired bool
		err = conn.QueryRow(ctx, `select pg_try_advisory_xact_lock(hashtextextended('outfitguru_migrations', 0))`, pgx.QueryExecModeSimpleProtocol).Scan(&acquired)
		if acquired {
			return conn, nil
		} else if err == nil {
			err = retryBackoff.Wait(ctx)
		}
	}
	_ = conn.Close(ctx)
	return nil, err
}

// CheckMigrations returns [ErrNotSetUp] if one of a module's migrations has not run, and [ErrTooNew] if the database is
// marked as needing one that is not among the files. Other migrations of later releases are additive, and compatible.
func CheckMigrations(ctx context.Context, pool *pgxpool.Pool, moduleName string, files fs.FS) error {
	names, err := fs.Glob(files, "migrations/*.sql")
	if err != nil {
		return err
	}
	var latestKnown int64
	for _, name := range names {
		version, _ := goose.NumericComponent(path.Base(name)) // goose also ignores a file without a number
		latestKnown = max(latestKnown, version)
	}

	var applied, required int64
	err = pool.QueryRow(ctx, `
		select (select coalesce(max(version_id), 0) from `+VersionTable(moduleName)+`),
			(select coalesce(max(version), 0) from outfitguru_required_migrations where part = $1)`, moduleName).Scan(&applied, &required)
	switch {
	case Code(err) == UndefinedTable:
		return ErrNotSetUp
	case err != nil:
		return err
	case required > latestKnown:
		return fmt.Errorf("%w: it needs a release that has migration %d of %s, and this one stops at %d", ErrTooNew, required, moduleName, latestKnown)
	case applied < latestKnown:
		return fmt.Errorf("migration %d of %s has not run, so %w", applied+1, moduleName, ErrNotSetUp)
	}
	return nil
}
