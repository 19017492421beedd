package postgres

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/outfitguru/outfitguru/internal/dev/host"
)

// StartStandby copies the server to dataDirectory, and runs the copy as an asynchronous standby with the same settings.
// The standby connects to primaryAddress, which is [Server.Addr] or a proxy for it. It is streaming on return.
func (s *Server) StartStandby(ctx context.Context, dataDirectory, primaryAddress string) (*Server, error) {
	if err := s.Backup(ctx, dataDirectory); err != nil {
		return nil, err
	}
	// The password goes in a private file, since other accounts can read a command line.
	primary := url.URL{Scheme: "postgres", User: url.UserPassword(superuser, s.config.Password), Host: primaryAddress}
	setting := "primary_conninfo = '" + strings.ReplaceAll(primary.String(), "'", "''") + "'\n"
	if err := errors.Join(
		os.WriteFile(filepath.Join(dataDirectory, "postgresql.auto.conf"), []byte(setting), 0o600),
		os.WriteFile(filepath.Join(dataDirectory, "standby.signal"), nil, 0o600),
	); err != nil {
		return nil, err
	}
	config := s.config
	config.Dir, config.Port = dataDirectory, 0
	standby, err := Start(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := s.WaitForStandby(ctx); err != nil {
		return nil, errors.Join(err, standby.Crash())
	}
	return standby, nil
}

// WaitForStandby returns once a standby has flushed all the WAL that the server had flushed at the call.
func (s *Server) WaitForStandby(ctx context.Context) error {
	return s.withConnection(ctx, "wait for the standby", func(conn *pgx.Conn) error {
		var lsn string
		if err := conn.QueryRow(ctx, `select pg_current_wal_flush_lsn()::text`).Scan(&lsn); err != nil {
			return err
		}
		return waitUntilTrue(ctx, conn, `select exists (select from pg_stat_replication where state = 'streaming' and flush_lsn >= $1::text::pg_lsn)`, lsn)
	})
}

// EnableSynchronousReplication makes commits wait for the standby. On return the standby has every acknowledged commit.
func (s *Server) EnableSynchronousReplication(ctx context.Context) error {
	err := s.withConnection(ctx, "enable synchronous replication", func(conn *pgx.Conn) error {
		for _, statement := range []string{`alter system set synchronous_standby_names = '*'`, `select pg_reload_conf()`} {
			if _, err := conn.Exec(ctx, statement); err != nil {
				return err
			}
		}
		if err := waitUntilTrue(ctx, conn, `select exists (select from pg_stat_replication where sync_state = 'sync')`); err != nil {
			return err
		}
		// Commits start to wait only once the checkpointer has reloaded the setting, which it does before a checkpoint.
		_, err := conn.Exec(ctx, `checkpoint`)
		return err
	})
	if err != nil {
		return err
	}
	return s.WaitForStandby(ctx)
}

// Promote makes a standby replay the WAL that it has received, and returns once it accepts writes.
func (s *Server) Promote(ctx context.Context) error {
	return s.withConnection(ctx, "promote the standby", func(conn *pgx.Conn) error {
		if _, err := conn.Exec(ctx, `select pg_promote(wait => false)`); err != nil {
			return err
		}
		return waitUntilTrue(ctx, conn, `select not pg_is_in_recovery()`)
	})
}

func (s *Server) withConnection(ctx context.Context, operation string, use func(*pgx.Conn) error) error {
	conn, err := pgx.Connect(ctx, s.URL("postgres"))
	if err == nil {
		defer conn.Close(ctx)
		err = use(conn)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", operation, err)
	}
	return nil
}

func waitUntilTrue(ctx context.Context, conn *pgx.Conn, query string, args ...any) error {
	return host.WaitUntil(ctx, func() (result bool, err error) {
		err = conn.QueryRow(ctx, query, args...).Scan(&result)
		return result, err
	})
}
