package registry

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const createTables = `
CREATE SCHEMA IF NOT EXISTS dev_registry;
CREATE TABLE IF NOT EXISTS dev_registry.schemas (
	id     integer PRIMARY KEY CHECK (id > 0),
	schema text NOT NULL
);
CREATE TABLE IF NOT EXISTS dev_registry.versions (
	subject text    NOT NULL,
	version integer NOT NULL,
	id      integer NOT NULL REFERENCES dev_registry.schemas,
	PRIMARY KEY (subject, version),
	UNIQUE (id, subject)
);
CREATE TABLE IF NOT EXISTS dev_registry.importing (
	subject text PRIMARY KEY
);
CREATE TABLE IF NOT EXISTS dev_registry.levels (
	subject text PRIMARY KEY, -- empty for the global level
	level   text NOT NULL
)`

// store runs the registry's SQL, on a pool or in a transaction.
type store struct {
	db interface {
		Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
		Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
		QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	}
}

// runExclusiveTx runs change in a transaction, one at a time across every registry on the database.
func runExclusiveTx(ctx context.Context, pool *pgxpool.Pool, change func(store) error) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('dev_registry', 0))`); err != nil {
			return err
		}
		return change(store{tx})
	})
}

// queryVersions returns the versions that meet an SQL condition on $1, by subject and oldest first.
func (s store) queryVersions(ctx context.Context, condition string, argument any) ([]version, error) {
	rows, err := s.db.Query(ctx, `
		SELECT subject, version, id, schema FROM dev_registry.versions JOIN dev_registry.schemas USING (id)
		WHERE `+condition+` ORDER BY subject, version`, argument)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowToStructByPos[version])
}

func (s store) listVersionsBySubject(ctx context.Context, subject string) ([]version, error) {
	return s.queryVersions(ctx, `subject = $1`, subject)
}

func (s store) listVersionsByPrefix(ctx context.Context, prefix string) ([]version, error) {
	return s.queryVersions(ctx, `starts_with(subject, $1)`, prefix)
}

func (s store) listVersionsByID(ctx context.Context, id int32) ([]version, error) {
	return s.queryVersions(ctx, `id = $1`, id)
}

// addVersion stores a schema as a subject's given version, and returns the schema's id.
func (s store) addVersion(ctx context.Context, subject string, number int, submitted schema, sequentialIDs bool) (int32, error) {
	id, err := s.chooseID(ctx, subject, submitted, sequentialIDs)
	if err != nil {
		return 0, err
	}
	_, err = s.db.Exec(ctx, `INSERT INTO dev_registry.versions VALUES ($1, $2, $3)`, subject, number, id)
	return id, err
}

// addSchema takes the next id in sequence, or derives one from the text and hashes again while another schema holds it.
// A schema that was imported keeps the id that it came with.
func (s store) addSchema(ctx context.Context, text string, sequentialIDs bool) (int32, error) {
	if existingVersions, err := s.queryVersions(ctx, `schema = $1`, text); err != nil {
		return 0, err
	} else if len(existingVersions) > 0 {
		return existingVersions[0].ID, nil
	}
	if sequentialIDs {
		var id int32
		err := s.db.QueryRow(ctx, `
			INSERT INTO dev_registry.schemas SELECT coalesce(max(id), 0) + 1, $1 FROM dev_registry.schemas RETURNING id`, text).Scan(&id)
		return id, err
	}
	for digest := sha256.Sum256([]byte(text)); ; digest = sha256.Sum256(digest[:]) {
		id := int32(binary.BigEndian.Uint32(digest[:])%math.MaxInt32) + 1
		var storedText string
		err := s.db.QueryRow(ctx, `
			INSERT INTO dev_registry.schemas VALUES ($1, $2)
			ON CONFLICT (id) DO UPDATE SET id = excluded.id RETURNING schema`, id, text).Scan(&storedText)
		if err != nil || storedText == text {
			return id, err
		}
	}
}

// loadLevel returns the compatibility level in force for a subject, and whether it is the subject's own.
func (s store) loadLevel(ctx context.Context, subject string) (name string, isOverride bool, err error) {
	err = s.db.QueryRow(ctx, `
		SELECT level, subject = $1 FROM dev_registry.levels WHERE subject IN ($1, '')
		ORDER BY subject DESC LIMIT 1`, subject).Scan(&name, &isOverride)
	if errors.Is(err, pgx.ErrNoRows) {
		return defaultLevel, subject == "", nil
	}
	return name, isOverride, err
}

func (s store) setLevel(ctx context.Context, subject, name string) error {
	_, err := s.db.Exec(ctx, `
		INSERT INTO dev_registry.levels VALUES ($1, $2)
		ON CONFLICT (subject) DO UPDATE SET level = excluded.level`, subject, name)
	return err
}

func (s store) clearLevel(ctx context.Context, subject string) error {
	_, err := s.db.Exec(ctx, `DELETE FROM dev_registry.levels WHERE subject = $1`, subject)
	return err
}
