package module

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
)

const sqlName = `((?:(?:"[^"]+"|[\pL_][\pL\d_$]*)\.)?(?:"[^"]+"|[\pL_][\pL\d_$]*))`

var (
	downSection   = regexp.MustCompile(`(?is)--\s*\+goose\s+down.*`)
	sqlComment    = regexp.MustCompile(`(?s)--[^\n]*|/\*.*?\*/`)
	createdSchema = regexp.MustCompile(`(?i)\bcreate\s+schema\s+` + sqlName + `\s*;`)
	createdTable  = regexp.MustCompile(`(?i)\b(?:create\s+(?:unlogged\s+)?table(?:\s+if\s+not\s+exists)?|rename\s+to)\s+` + sqlName)
)

// A delete from a listed table also reaches its partitions, and the tables whose foreign keys cascade from it.
const selectUnlistedTables = `
	with recursive erased (oid) as (
		select to_regclass(name)::oid from unnest($1::text[]) name
		union
		select conrelid from pg_constraint, erased where contype = 'f' and confdeltype = 'c' and confrelid = erased.oid)
	select array(
		select c.oid::regclass::text from pg_class c join pg_attribute on attrelid = c.oid and attname = 'user_id'
		where relkind in ('r', 'p') and not relispartition and not exists (select from erased where oid = c.oid) and (
			c.oid in (select to_regclass(name)::oid from unnest($2::text[]) name)
			or relnamespace in (select to_regnamespace(name)::oid from unnest($3::text[]) name))
		order by 1)`

// CheckTables returns an error if the module has a table with a user_id column that erasing Tables does not reach.
// A table belongs to the module if its migrations create it, or the schema that it is in. Other tables in the database are ignored.
// Ownership is read from the migrations' text, so the check also covers those that have already run.
func (m Module) CheckTables(ctx context.Context, pool *pgxpool.Pool) error {
	sql, err := readUpMigrations(m.Migrations)
	if err != nil {
		return err
	}
	var unlisted []string
	err = pool.QueryRow(ctx, selectUnlistedTables, m.Tables, findNames(createdTable, sql), findNames(createdSchema, sql)).Scan(&unlisted)
	if err != nil {
		return fmt.Errorf("check the tables of %s: %w", m.Name, err)
	}
	if len(unlisted) > 0 {
		return fmt.Errorf("%s has tables with a user_id column that erasing a user would not clear: %s; add them to its Tables",
			m.Name, strings.Join(unlisted, ", "))
	}
	return nil
}

// readUpMigrations returns the statements that the goose files run when migrating up, without comments.
func readUpMigrations(migrations fs.FS) (string, error) {
	paths, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return "", err
	}
	var sql strings.Builder
	for _, path := range paths {
		content, err := fs.ReadFile(migrations, path)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(&sql, sqlComment.ReplaceAllString(downSection.ReplaceAllString(string(content), ""), " "))
	}
	return sql.String(), nil
}

func findNames(pattern *regexp.Regexp, sql string) (names []string) {
	for _, match := range pattern.FindAllStringSubmatch(sql, -1) {
		names = append(names, match[1])
	}
	return names
}
