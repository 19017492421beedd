package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
)

const requiredEncoding = "UTF8"

// ErrEncoding means that the database or the session would reject or corrupt some text.
var ErrEncoding = errors.New("unsupported encoding")

// CheckEncoding returns [ErrEncoding], with the encoding's name, unless the database and the session both use UTF8.
func CheckEncoding(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	session := conn.Conn().PgConn()
	if encoding := session.ParameterStatus("server_encoding"); encoding != requiredEncoding {
		return fmt.Errorf("%w: the database's encoding is %s and must be UTF8: create one with `create database NAME encoding 'UTF8' template template0`", ErrEncoding, encoding)
	}
	if encoding := session.ParameterStatus("client_encoding"); encoding != requiredEncoding {
		return fmt.Errorf("%w: client_encoding is %s and must be UTF8: add client_encoding=UTF8 to the database URL", ErrEncoding, encoding)
	}
	return nil
}
