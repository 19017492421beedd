package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
)

// ErrPrivilege means that the role lacks a privilege that migrations need.
var ErrPrivilege = errors.New("missing privilege")

// CheckPrivileges returns [ErrPrivilege], with the statement that grants it, unless the role may create schemas.
// The role owns what it creates, so it needs no other grant.
func CheckPrivileges(ctx context.Context, pool *pgxpool.Pool) error {
	var granted bool
	var database, role string
	err := pool.QueryRow(ctx, `
		select has_database_privilege(current_database(), 'create'), quote_ident(current_database()), quote_ident(current_user)`,
	).Scan(&granted, &database, &role)
	if err != nil || granted {
		return err
	}
	return fmt.Errorf("%w: role %s cannot create schemas: run `grant create on database %s to %[2]s` as the database's owner", ErrPrivilege, role, database)
}

// ensureVersionSchema gives the version tables a schema if the role cannot create them in public, which is the default
// from Postgres 15 for any role but the database's owner. A schema with the role's name comes first in the default
// search_path, so unqualified names find the tables there, in migrations and in earlier releases too.
func ensureVersionSchema(ctx context.Context, pool *pgxpool.Pool) error {
	var needed bool
	err := pool.QueryRow(ctx, `
		select to_regclass('outfitguru_required_migrations') is null and has_schema_privilege(current_schema(), 'create') is not true`,
	).Scan(&needed)
	if err != nil || !needed {
		return err
	}
	if err := CheckPrivileges(ctx, pool); err != nil {
		return err
	}
	_, err = Exec(ctx, pool, `create schema if not exists authorization current_user`)
	return err
}
