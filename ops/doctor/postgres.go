package doctor

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/outfitguru/outfitguru/internal/postgres"
)

const (
	minServerVersion      = 15_00_00
	insufficientPrivilege = "42501"
)

// checkPostgres stops at the first connection error. setupErr is the result of checking [Config.Requirements].
func (c *Checker) checkPostgres(ctx context.Context, setupErr error) (report Report) {
	checks := []func(context.Context, *Report) error{
		func(context.Context, *Report) error { return setupErr },
		func(ctx context.Context, _ *Report) error { return postgres.CheckWritable(ctx, c.Pool) },
		c.checkServerSettings, c.checkTables, c.checkSequences,
	}
	if errors.Is(setupErr, postgres.ErrNotSetUp) {
		checks = append(checks, func(ctx context.Context, _ *Report) error { return postgres.CheckPrivileges(ctx, c.Pool) })
	}
	for _, check := range checks {
		err := check(ctx, &report)
		if err == nil {
			continue
		}
		finding := explainPostgresError(err)
		report.addFinding(finding)
		if finding.Check == CheckConnection || errors.Is(err, postgres.ErrPooler) {
			break
		}
	}
	return report
}

func explainPostgresError(err error) Finding {
	buildFinding := func(alert, check, advice string) Finding {
		return newFinding(alert, Postgres, check, "Postgres: "+err.Error(), advice)
	}
	switch {
	case errors.Is(err, postgres.ErrPooler):
		return buildFinding(UnsafeSetting, "pooler", "Set default_query_exec_mode in the database URL")
	case errors.Is(err, postgres.ErrEncoding):
		return buildFinding(UnsafeSetting, "encoding", "Use a UTF8 database")
	case errors.Is(err, postgres.ErrNotSetUp):
		return buildFinding(SetupRequired, "migrations", "Run `outfitguru setup`")
	case errors.Is(err, postgres.ErrTooNew):
		return buildFinding(SetupRequired, "migrations", "Deploy the release that last ran `outfitguru setup`")
	case postgres.IsReadOnly(err):
		return buildFinding(DatabaseReadOnly, "read_only", "Point the database URL at the primary, or finish the switchover; writes resume automatically")
	case postgres.IsMisconfiguration(err):
		return buildFinding(AccessDenied, CheckConnection, "Correct the role, password, database name or certificate in the database URL")
	case errors.Is(err, postgres.ErrPrivilege), postgres.Code(err) == insufficientPrivilege:
		return buildFinding(AccessDenied, "privileges", "Grant the privilege, or connect as the role that ran `outfitguru setup`")
	case postgres.IsOutage(err), errors.Is(err, context.DeadlineExceeded):
		return buildFinding(ServiceUnreachable, CheckConnection, "Check the server and the database URL; requests get 503 until it is reachable")
	}
	return buildFinding(SetupRequired, "setup", "Check the settings against those of `outfitguru setup`, and run it again")
}

func (c *Checker) checkServerSettings(ctx context.Context, report *Report) error {
	var settings map[string]string
	var hasStandby bool
	err := c.Pool.QueryRow(ctx, `
		select (select json_object_agg(name, current_setting(name)) from unnest($1::text[]) name),
			exists (select from pg_stat_replication where pid not in (
				select active_pid from pg_replication_slots where slot_type = 'logical' and active))`,
		[]string{
			"server_version_num", "fsync", "full_page_writes", "synchronous_commit", "synchronous_standby_names",
			"wal_level", "max_replication_slots", "max_wal_senders", "max_slot_wal_keep_size",
		}).Scan(&settings, &hasStandby)
	if err != nil {
		return err
	}
	version, _ := strconv.Atoi(settings["server_version_num"])
	const debeziumEffect = "Debezium cannot stream the outbox"
	for _, rule := range []struct {
		applies                     bool
		alert, name, effect, advice string
	}{
		{version < minServerVersion, UnsafeSetting, "server_version_num", "this version is not supported", "Upgrade to Postgres 15 or later"},
		{settings["fsync"] == "off", UnsafeSetting, "fsync", "a power failure can lose acknowledged writes", "Set fsync=on"},
		{settings["full_page_writes"] == "off", UnsafeSetting, "full_page_writes", "a power failure can corrupt pages", "Set full_page_writes=on"},
		{c.Debezium && settings["wal_level"] != "logical", UnsafeSetting, "wal_level", debeziumEffect, "Set wal_level=logical, and restart Postgres"},
		{c.Debezium && settings["max_replication_slots"] == "0", UnsafeSetting, "max_replication_slots", debeziumEffect, "Increase it, and restart Postgres"},
		{c.Debezium && settings["max_wal_senders"] == "0", UnsafeSetting, "max_wal_senders", debeziumEffect, "Increase it, and restart Postgres"},
		{c.Debezium && settings["max_slot_wal_keep_size"] == "-1", noAlert, "max_slot_wal_keep_size", "a stalled connector can fill the disk", "Set a limit"},
		{hasStandby && settings["synchronous_standby_names"] == "", noAlert, "synchronous_standby_names",
			"a failover can lose the latest writes", "Name a synchronous standby, or run `outfitguru recover` after each failover"},
		{settings["synchronous_standby_names"] != "" && settings["synchronous_commit"] == "local", noAlert, "synchronous_commit",
			"a failover can lose the latest writes", "Set synchronous_commit=on, or run `outfitguru recover` after each failover"},
	} {
		if rule.applies {
			summary := fmt.Sprintf("Postgres has %s='%s', so %s", rule.name, settings[rule.name], rule.effect)
			report.addFinding(newFinding(rule.alert, Postgres, rule.name, summary, rule.advice))
		}
	}
	return nil
}

// checkTables finds the tables that the role cannot read and write, and those that a crash would empty.
func (c *Checker) checkTables(ctx context.Context, report *Report) error {
	var schemaNames []string
	for _, module := range c.Modules {
		schemaNames = append(schemaNames, module.Name)
	}
	var denied, unlogged []string
	err := c.Pool.QueryRow(ctx, `
		select array_agg(name order by name) filter (where not granted), array_agg(name order by name) filter (where relpersistence = 'u')
		from pg_class t join pg_namespace n on n.oid = t.relnamespace, format('%I.%I', nspname, relname) name,
		lateral (
			select has_schema_privilege(n.oid, 'usage') and bool_and(has_table_privilege(t.oid, privilege)) as granted
			from unnest(array['select', 'insert', 'update', 'delete']) privilege
		) privileges
		where nspname = any($1) and relkind in ('r', 'p')`, schemaNames).Scan(&denied, &unlogged)
	if len(denied) > 0 {
		report.addFinding(newFinding(AccessDenied, Postgres, "privileges",
			"The Postgres role lacks USAGE on the schema, or SELECT, INSERT, UPDATE or DELETE, for "+strings.Join(denied, ", "),
			"Grant them, or connect as the role that ran `outfitguru setup`"))
	}
	if len(unlogged) > 0 {
		report.addFinding(newFinding(UnsafeSetting, Postgres, "unlogged",
			"A crash would empty the unlogged tables "+strings.Join(unlogged, ", "), "Run `alter table NAME set logged` for each"))
	}
	return err
}

func (c *Checker) checkSequences(ctx context.Context, report *Report) error {
	lagging, err := postgres.FindLaggingSequences(ctx, c.Pool)
	for _, sequence := range lagging {
		report.addFinding(newFinding(SetupRequired, Postgres, "sequences", "Inserts fail because "+sequence.String(), "Run `outfitguru setup`"))
	}
	return err
}
