package postgres

import (
	"archive/tar"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"
)

// Backup writes a base backup of the running server to dataDirectory, which must not exist. [Start] restores it, given
// the same password. It uses the replication protocol, because the downloaded build has no pg_basebackup.
//
// If a checkpoint can occur meanwhile, the setting wal_keep_size must cover the WAL that is written during the backup.
func (s *Server) Backup(ctx context.Context, dataDirectory string) error {
	stagingDirectory := dataDirectory + ".partial"
	defer os.RemoveAll(stagingDirectory)
	if err := s.copyDataDirectory(ctx, stagingDirectory); err != nil {
		return fmt.Errorf("back up Postgres to %s: %w", dataDirectory, err)
	}
	return os.Rename(stagingDirectory, dataDirectory)
}

func (s *Server) copyDataDirectory(ctx context.Context, outputDirectory string) error {
	if err := os.MkdirAll(outputDirectory, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(outputDirectory)
	if err != nil {
		return err
	}
	defer root.Close()
	conn, err := pgconn.Connect(ctx, s.URL("postgres")+"&replication=true")
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	conn.Frontend().Send(&pgproto3.Query{String: "BASE_BACKUP (CHECKPOINT 'fast', WAL true, WAIT false)"})
	if err := conn.Frontend().Flush(); err != nil {
		return err
	}

	stream := &backupStream{ctx: ctx, conn: conn}
	if err := extractArchive(ctx, tar.NewReader(stream), root); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, stream) // The server can still report an error after the archive.
	return err
}

// backupStream reads the tar archive in a reply to BASE_BACKUP. A server without tablespaces sends exactly one.
type backupStream struct {
	ctx    context.Context
	conn   *pgconn.PgConn
	unread []byte
	ended  bool
}

func (b *backupStream) Read(buffer []byte) (int, error) {
	const archiveDataTag = 'd'
	for len(b.unread) == 0 {
		if b.ended {
			return 0, io.EOF
		}
		message, err := b.conn.ReceiveMessage(b.ctx)
		if err != nil {
			return 0, err
		}
		switch message := message.(type) {
		case *pgproto3.CopyData:
			if message.Data[0] == archiveDataTag {
				b.unread = message.Data[1:]
			}
		case *pgproto3.ErrorResponse:
			return 0, pgconn.ErrorResponseToPgError(message)
		case *pgproto3.ReadyForQuery:
			b.ended = true
		}
	}
	byteCount := copy(buffer, b.unread)
	b.unread = b.unread[byteCount:]
	return byteCount, nil
}
