package postgres

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// SQLSTATE codes that callers act on.
const (
	UniqueViolation = "23505"
	UndefinedTable  = "42P01"
)

// connectionLostError marks an error after which the connection was closed.
type connectionLostError struct{ error }

func (e connectionLostError) Unwrap() error { return e.error }

// Code returns the SQLSTATE of an error from the server, or "".
func Code(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// IsUniqueViolation reports whether an error is a duplicate key in the named constraint of a table in schema.
func IsUniqueViolation(err error, schema, constraint string) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == UniqueViolation && failure.SchemaName == schema && failure.ConstraintName == constraint
}

// IsContention reports whether a transaction failed on a conflict with another one, and can be retried.
func IsContention(err error) bool {
	const serializationFailure, deadlock, lockTimeout = "40001", "40P01", "55P03"
	return slices.Contains([]string{serializationFailure, deadlock, lockTimeout}, Code(err))
}

// IsOutage reports whether an error is transient: it is not caused by the statement, so a later retry can succeed.
func IsOutage(err error) bool {
	if errors.As(err, new(connectionLostError)) || errors.As(err, new(*pgconn.ConnectError)) || IsContention(err) || IsReadOnly(err) {
		return true
	}
	if code := Code(err); code != "" {
		const connection, resources, operator, system = "08", "53", "57", "58"
		return slices.Contains([]string{connection, resources, operator, system}, code[:2])
	}
	return errors.As(err, new(net.Error)) || errors.Is(err, context.Canceled) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// IsMisconfiguration reports whether the server refused the account, has no such database, or has a certificate that is not trusted.
func IsMisconfiguration(err error) bool {
	const authorization, noSuchDatabase = "28", "3D000"
	return strings.HasPrefix(Code(err), authorization) || Code(err) == noSuchDatabase || errors.As(err, new(*tls.CertificateVerificationError))
}
