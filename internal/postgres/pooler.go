package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// ErrPooler means that prepared statements may not last from one transaction to the next.
var ErrPooler = errors.New("the database URL leads to a connection pooler, which may lose prepared statements: " +
	"add default_query_exec_mode=cache_describe to it, or default_query_exec_mode=cache_statement if the pooler keeps them " +
	"(session mode, or PgBouncer 1.21 and later with max_prepared_statements)")

// IsPooled reports whether a connection leads to a pooler, which is detected by its synthetic process id.
func IsPooled(ctx context.Context, conn *pgx.Conn) (bool, error) {
	var pid uint32
	err := conn.QueryRow(ctx, `select pg_backend_pid()`, pgx.QueryExecModeSimpleProtocol).Scan(&pid)
	return err == nil && pid != conn.PgConn().PID(), err
}

// RejectPooler returns [ErrPooler] for a connection that leads to one.
func RejectPooler(ctx context.Context, conn *pgx.Conn) error {
	pooled, err := IsPooled(ctx, conn)
	if pooled {
		return ErrPooler
	}
	return err
}
